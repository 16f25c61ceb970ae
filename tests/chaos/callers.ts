import { setTimeout as sleep } from "node:timers/promises";
import { type ErrandClient, ErrandClientError } from "#client";
import { abridge, filler } from "./filler.js";
import { type Random, randomStream } from "./random.js";
import type { ChaosStorage } from "./storage.js";

/** A task that has not ended this long after its launch is stuck. */
export const STUCK_SECONDS = 120;

const CUSTOMER_CAP = 2;

type Action = "interrupt" | "enqueue" | "cancel";

/** What callers do to a task after launching it. */
const PLANS: Action[][] = [
  ...Array(4).fill([]),
  ["interrupt"],
  ["enqueue"],
  ["enqueue", "interrupt"],
  ["interrupt", "enqueue"],
  ["cancel"],
  ["enqueue", "cancel", "enqueue"],
];

/** What the API promised a caller about one task. */
export interface Errand {
  id?: string;
  /** The messages that were accepted, in order and abridged. */
  messages: string[];
  actions: (Action | "follow-up")[];
  /** The status that it must end with, or `deleted`. */
  expected: string;
  hasLargeValues?: boolean;
  /** Its messages read differently once it was archived. */
  isChanged?: boolean;
  /** Why the caller could not follow it to its end. */
  failure?: string;
}

/** A message that has the model make one to three turns of tool calls, some of them in parallel. */
function script(name: string, random: Random) {
  const call = () => `work:${random.between(20, 400)}`;
  const turn = () => (random.between(0, 3) === 0 ? `${call()} ${call()}` : call());
  return `${name} ${Array.from({ length: random.between(1, 3) }, turn).join(" | ")}`;
}

/** One task in ten has a value that goes to storage by itself. One in a hundred is too bulky to restore in one step. */
function largeEnding(name: string, random: Random) {
  const draw = random.between(1, 100);
  const fetching = (...kilobytes: number[]) =>
    kilobytes.map((each, i) => `fetch:${each},${name}.${i}`).join(" ");
  if (draw <= 3) return filler(`270,${name}`);
  if (draw <= 10) return fetching(random.between(270, 400));
  return draw === 11 ? fetching(200, 200, 200, 200) : undefined;
}

async function update(
  client: ErrandClient,
  errand: Errand,
  key: string,
  random: Random,
  mode: "interrupt" | "enqueue",
) {
  const message = script(key, random);
  const signal = AbortSignal.timeout(STUCK_SECONDS * 1000);
  await client.update(errand.id, { message, mode }, { idempotencyKey: key, signal });
  errand.messages.push(message);
  errand.expected = "success";
}

/** Launches a task, does what its plan says, and waits for its end unless it is to be deleted. */
export async function drive(
  client: ErrandClient,
  name: string,
  random: Random,
  webhook: string | undefined,
  { mayBeLarge = false, isDoomed = false, customer = undefined } = {},
) {
  const errand: Errand = { messages: [], actions: [], expected: "success" };
  const signal = AbortSignal.timeout(STUCK_SECONDS * 1000);
  try {
    const plain = { agent: random.pick(["declared", "nested"]), description: script(name, random) };
    const ending = mayBeLarge && largeEnding(name, random);
    // A declared agent would summarise so long a history, or move the results to files.
    const large = ending && { agent: "nested", description: `${plain.description} ${ending}` };
    const launch = { ...plain, ...large, webhook, customer };
    const id = (await client.launch(launch, { idempotencyKey: name, signal })).task_id;
    errand.id = id;
    errand.hasLargeValues = Boolean(large);
    errand.messages.push(abridge(launch.description));
    for (const [index, action] of random.pick(PLANS).entries()) {
      await sleep(random.between(0, 500));
      if (action === "cancel") {
        // A task that had ended keeps its outcome.
        const { status } = await client.cancel(id, { signal });
        errand.expected = status === "success" ? status : "cancelled";
      } else await update(client, errand, `${name}.${index}`, random, action);
      errand.actions.push(action);
    }
    if (!isDoomed) await client.wait(id, { signal });
  } catch (error) {
    errand.failure = String(error);
  }
  return errand;
}

/** The client never repeats a delete, so this does. */
export async function deleteTask(
  client: ErrandClient,
  id: string,
  signal = AbortSignal.timeout(STUCK_SECONDS * 1000),
) {
  for (; ; await sleep(250)) {
    try {
      return await client.delete(id, { signal });
    } catch (error) {
      if (!(error instanceof ErrandClientError && [0, 404, 503].includes(error.status))) throw error;
      if (error.status === 404) return;
    }
  }
}

interface Scene {
  client: ErrandClient;
  webhook: string;
  storage?: ChaosStorage;
}

/** What callers do to a task later, where there is storage. */
const SEQUELS = {
  async "follow up"({ client, storage }: Scene, errand: Errand, name: string, random: Random) {
    const signal = () => AbortSignal.timeout(STUCK_SECONDS * 1000);
    const read = async () => JSON.stringify(await client.messages(errand.id, { signal: signal() }));
    const before = await read();
    await storage.untilArchived(errand.id, signal());
    errand.isChanged = (await read()) !== before;
    await update(client, errand, `${name}.later`, random, "enqueue");
    errand.actions.push("follow-up");
    await client.wait(errand.id, { signal: signal() });
  },
  /** While it runs, while it is being archived, or after that. */
  async delete({ client }: Scene, errand: Errand, _name: string, random: Random) {
    await sleep(random.between(0, 3000));
    await deleteTask(client, errand.id);
    errand.expected = "deleted";
  },
};

const SEQUEL_ODDS: (keyof typeof SEQUELS | undefined)[] = [...Array(7), "follow up", "follow up", "delete"];

/** Fewer for a short run, so that it lasts for a whole round of faults. */
export const callersFor = (tasks: number) => Math.min(60, Math.ceil(tasks / 12));

export interface Load {
  seed: number;
  tasks: number;
  callers: number;
  /** Called after every thousand tasks, and for each that its caller gives up on. */
  onProgress?: (text: string) => void;
}

/** Each caller follows one task to its end, and then starts the next. A sequel does not hold it up. */
export async function driveTasks(scene: Scene, { seed, tasks, callers, onProgress }: Load) {
  const { client, webhook, storage } = scene;
  const errands: Errand[] = [];
  const sequels: Promise<unknown>[] = [];
  // A permit that a crash keeps from coming back would leave a customer's tasks stuck.
  const customers = Array.from({ length: Math.ceil(callers / 6) }, (_, i) => `customer-${i}`);
  for (const id of customers) await client.setCustomer(id, { max_concurrency: CUSTOMER_CAP });
  let started = 0;
  async function caller() {
    while (started < tasks) {
      const name = `task-${started++}`;
      const random = randomStream(seed, name);
      const sequel = storage && random.pick(SEQUEL_ODDS);
      // A delete takes the log along, and with it the list of webhooks to expect.
      const isDoomed = sequel === "delete";
      const errand = await drive(client, name, random, isDoomed ? undefined : webhook, {
        mayBeLarge: Boolean(storage),
        isDoomed,
        customer: random.between(0, 2) === 0 ? random.pick(customers) : undefined,
      });
      if (errands.push(errand) % 1000 === 0) {
        onProgress?.(
          `${errands.length} tasks driven, ${errands.filter((each) => each.failure).length} given up on`,
        );
      }
      const giveUp = (why: string) => {
        errand.failure = why;
        onProgress?.(`Gave up on ${name}, ${errand.id}: ${why}`);
      };
      if (errand.failure) giveUp(errand.failure);
      else if (sequel)
        sequels.push(
          SEQUELS[sequel](scene, errand, name, random).catch((error) => giveUp(`${sequel}: ${error}`)),
        );
    }
  }
  await Promise.all(Array.from({ length: callers }, caller));
  await Promise.all(sequels);
  return errands;
}
