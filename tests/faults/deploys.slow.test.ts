import { heldTask, heldTasks, statusesOf, test } from "./rig.js";

const HANDED_OVER = ["pending", "running", "pending", "running", "success"];

test("SIGTERM hands runs back at a step boundary: nothing repeats, and no final status shows", async ({
  rig,
  expect,
}) => {
  const stack = await rig.stack();
  const [old] = stack.workers;
  const tasks = await heldTasks(stack);
  const [sibling, nested] = [stack.gate().open(), stack.gate()];
  const shared = await stack.launch(`gate:${sibling} nest:${nested}`, { agent: "classic" });
  await Promise.all([sibling.reached(), nested.reached()]);
  const successor = await stack.startWorker();

  old.signal("SIGTERM");
  await old.logged("stopping");
  for (const { held } of tasks) held.open();
  nested.open();

  expect((await old.exited).code).toBe(0);
  // One task runs both of these calls, so the nested graph is let finish.
  expect((await stack.client.wait(shared)).status).toBe("success");
  expect([sibling.visits.length, nested.visits.length]).toEqual([1, 2]);
  for (const task of tasks) {
    expect(await task.outcome()).toEqual(task.whole(1));
    expect(task.after.visits[0].pid).toBe(successor.pid);
    expect(await statusesOf(stack, task.id)).toEqual(HANDED_OVER);
  }
});

test("a step that outlasts the grace period is aborted and handed back", async ({ rig, expect }) => {
  const stack = await rig.stack({ workerArgs: ["--grace-seconds", "1"] });
  const tasks = await heldTasks(stack);

  expect((await stack.workers[0].stop()).code).toBe(0);

  for (const { id } of tasks) expect((await stack.client.get(id)).status).toBe("pending");
  await stack.startWorker();
  for (const task of tasks) {
    task.held.open();
    expect(await task.outcome()).toEqual(task.whole(2));
    expect(await statusesOf(stack, task.id)).toEqual(HANDED_OVER);
  }
  expect(stack.api.lines.join()).not.toContain("dead worker");
});

test("a run of a new agent waits for a worker that has it", async ({ rig, expect }) => {
  const stack = await rig.stack({ workers: 0, env: { EXTRA_AGENT: "new" } });
  await stack.startWorker({ env: { EXTRA_AGENT: "" } });

  const id = await stack.launch("hello", { agent: "new" });

  // The old worker takes jobs in order, so it has seen that one.
  expect((await stack.client.wait(await stack.launch("behind it"))).status).toBe("success");
  expect((await stack.client.get(id)).status).toBe("pending");
  await stack.startWorker();
  expect(await statusesOf(stack, id)).toEqual(["pending", "running", "success"]);
});

test("the tasks of a renamed agent can be read and cancelled, and its runs fail clearly", async ({
  rig,
  expect,
}) => {
  const stack = await rig.stack({ env: { EXTRA_AGENT: "old" } });
  const done = await stack.launch("hello", { agent: "old" });
  await stack.client.wait(done);
  const delayed = await stack.launch("later", { agent: "old", delay_seconds: 3600 });
  const running = await heldTask(stack, { agent: "old" });

  const env = { EXTRA_AGENT: "new" };
  const [{ client }] = await Promise.all([
    stack.startApi({ env }),
    stack.api.kill(),
    stack.workers[0].kill(),
    stack.startWorker({ env }),
  ]);

  expect(await client.get(done)).toMatchObject({ agent: "old", result: "done: hello" });
  expect(await client.messages(done)).toHaveLength(2);
  expect((await client.cancel(delayed)).status).toBe("cancelled");
  expect(await client.wait(running.id)).toMatchObject({
    status: "error",
    error: { code: "agent_not_found", message: expect.stringContaining('"old"') },
  });
});

test("a worker that cannot load the API says so and exits, and its run moves on", async ({ rig, expect }) => {
  const stack = await rig.stack({ workers: 0, workerArgs: ["--grace-seconds", "1"] });
  const NODE_OPTIONS = `--import ${new URL("removed-api.mjs", import.meta.url)}`;
  const broken = await stack.startWorker({ env: { NODE_OPTIONS } });

  const id = await stack.launch("count:threads");

  expect((await broken.logged("could not be loaded")).err.message).toContain("removed-api.js");
  expect((await broken.exited).code).toBe(1);
  await stack.startWorker();
  expect(await statusesOf(stack, id)).toEqual(HANDED_OVER);
  expect(await stack.transcript(id)).toContain("tool: 1 thread");
});
