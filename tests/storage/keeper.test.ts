import { randomUUID } from "node:crypto";
import { rename } from "node:fs/promises";
import { Keys, readSettings } from "#core";
import { Engine } from "#engine";
import { ownStack } from "../support/stack.js";
import { makeFolder } from "../support/storage.js";
import { config, logger, storageOf } from "./rig.js";

/** A keeper in this process, whose clock the test can move on, and one partition for it to archive. */
async function ownKeeper() {
  const folder = await makeFolder();
  onTestFinished(folder.stop);
  const stack = await ownStack({ config, env: { ERRAND_STORAGE_URL: folder.url }, workers: 0 });
  const keys = new Keys(stack.prefix, 16);
  await vi.waitUntil(() => stack.redis.hget(keys.shared("storageScan"), "all"), { timeout: 60_000 });
  const env = { ...stack.env, ERRAND_ARCHIVE_AFTER_SECONDS: "0" };
  const engine = await Engine.connect({ redisUrl: env.REDIS_URL, settings: readSettings(env), env, logger });
  onTestFinished(() => engine.close());
  const keeper = engine.storage.keeper();
  const partition = keys.partition(0);
  onTestFinished(() => void vi.restoreAllMocks());

  return {
    keeper,
    isArchived: storageOf(stack).isArchived,
    unmount: () => rename(folder.path, `${folder.path}-away`),
    mount: () => rename(`${folder.path}-away`, folder.path),
    work() {
      keeper.wake(partition);
      return keeper.idle();
    },
    skip(ms: number) {
      const now = performance.now.bind(performance);
      vi.spyOn(performance, "now").mockImplementation(() => now() + ms);
    },
    async addThread() {
      let threadId = randomUUID();
      while (keys.partitionFor(threadId) !== partition) threadId = randomUUID();
      const { updated_at } = await stack.sdk.threads.create({ threadId });
      // A thread is due once it has rested for a ms.
      await vi.waitUntil(() => Date.now() > Date.parse(updated_at) + 1, { interval: 1 });
      return threadId;
    },
  };
}

test("a new outage brings a short pause, also when a backlog has kept the keeper busy since the last", async () => {
  const { keeper, isArchived, unmount, mount, work, skip, addThread } = await ownKeeper();
  const first = await addThread();
  await unmount();
  await work();
  await mount();
  expect(await isArchived(first)).toBe(false);
  skip(120_000);

  const { deployment } = keeper.objects;
  const startRound = deployment.forDeleting.bind(deployment);
  let second: string | undefined;
  vi.spyOn(deployment, "forDeleting").mockImplementation(async () => {
    if (await isArchived(first)) {
      second = await addThread();
      await unmount();
    }
    return startRound();
  });
  await work();
  await mount();

  expect([await isArchived(first), await isArchived(second)]).toEqual([true, false]);
  expect(keeper.pausedMs).toBeLessThanOrEqual(1000);
});

test("a keeper starts no archive after its turn has passed to another", async () => {
  const { keeper, isArchived, work, skip, addThread } = await ownKeeper();
  const threads = await Promise.all(Array.from({ length: 20 }, addThread));
  const put = keeper.objects.put.bind(keeper.objects);
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const puts = vi.spyOn(keeper.objects, "put").mockImplementation(async (...args) => {
    await released;
    return put(...args);
  });

  void work();
  await expect.poll(() => puts.mock.calls.length).toBe(16);
  skip(6000);
  // So that it does not take the next turn itself.
  const stopped = keeper.stop();
  release();
  await stopped;

  expect((await Promise.all(threads.map(isArchived))).filter(Boolean)).toHaveLength(16);
});

test("a keeper archives something also when its turn has gone by before the first archive", async () => {
  const { keeper, isArchived, work, skip, addThread } = await ownKeeper();
  const thread = await addThread();
  const { deployment } = keeper.objects;
  const forWriting = deployment.forWriting.bind(deployment);
  const run = keeper.redis.run.bind(keeper.redis);
  let stopped: Promise<void>;
  vi.spyOn(keeper.redis, "run").mockImplementation(async (...args) => {
    const reply = await run(...args);
    // This call follows the turn's deletes.
    if (reply.outcome === "yours")
      vi.spyOn(deployment, "forWriting").mockImplementationOnce(() => {
        skip(6000);
        stopped = keeper.stop();
        return forWriting();
      });
    return reply;
  });

  await work();
  await stopped;

  expect(await isArchived(thread)).toBe(true);
});
