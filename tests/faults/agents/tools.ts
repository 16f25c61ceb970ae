import { randomBytes } from "node:crypto";
import { getHeapStatistics } from "node:v8";
import { Client } from "@langchain/langgraph-sdk";
import { idempotencyKey } from "errand";
import { passGate } from "../../support/agents/gate.js";
import { steps } from "../../support/agents/graphs.js";
import { scriptTool, tools as usual } from "../../support/agents/tools.js";
import { prose } from "./prose.js";

const blockFor = (seconds: number) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, seconds * 1000);

export const tools = [
  // Runs a graph of its own, which passes a gate twice.
  scriptTool("nest", async (name, config) =>
    (await steps.invoke({ gates: [name, name] }, config)).passed.join(),
  ),
  ...usual,
  // Shows its idempotency key to the gate.
  scriptTool("keyed", (name, config) => passGate(name, config.signal, idempotencyKey(config))),
  // Blocks the event loop for as many seconds as the gate is opened with.
  scriptTool("block", async (name, { signal }) => {
    const seconds = await passGate(name, signal);
    blockFor(Number(seconds));
    return `blocked for ${seconds} s`;
  }),
  // Returns an image of so many kB, unlike any other.
  scriptTool("image", (kB) => [
    {
      type: "image_url",
      image_url: { url: `data:image/png;base64,${randomBytes(750 * Number(kB)).toString("base64")}` },
    },
  ]),
  // Asks its own deployment's API.
  scriptTool("count", async () => `${await new Client().threads.count()} thread`),
  scriptTool("prose", (lines) => prose(Number(lines))),
  // Holds three quarters of the heap at a gate. With `--expose-gc`, none of that is garbage.
  scriptTool("hog", async (name, { signal }) => {
    const held: number[][] = [];
    const heap = () => getHeapStatistics();
    while (heap().used_heap_size < 0.75 * heap().heap_size_limit) {
      held.push(new Array(1_000_000).fill(0.5));
      globalThis.gc?.();
    }
    await passGate(name, signal);
    return `held ${held.length}`;
  }),
  scriptTool("die", () => process.kill(process.pid, "SIGKILL")),
  scriptTool("leak", (text) => {
    void Promise.reject(new Error(text));
    setImmediate(() => {
      throw new Error(text);
    });
    return "leaked";
  }),
];
