// The order in which runs start, with an engine in this process and a test that plays the worker's slots.
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { inject, onTestFinished } from "vitest";
import { CUSTOMER, KeyMissing, settingsSchema } from "#core";
import { Engine, runOf } from "#engine";
import { createClient } from "../../../packages/engine/dist/redis/connection/clients.js";
import { claimInOrder } from "../dist/process/claim-in-order.js";
import { Slots } from "../dist/process/slots.js";

const retrySignal = new AbortController().signal;
const POOLS = [{ name: "default" }, { name: "other" }];

interface Launch {
  tenant?: string;
  customer?: string;
  priority?: number;
  pool?: string;
}

async function deploy() {
  const prefix = `test-${randomUUID().slice(0, 8)}`;
  const redisUrl = inject("redisUrl");
  const settings = settingsSchema.parse({ prefix });
  const engine = await Engine.connect({ redisUrl, settings, logger: pino({ level: "silent" }) });
  const redis = createClient(redisUrl, {});
  const consumers = new Map(POOLS.map((pool) => [pool.name, engine.forWorker.jobConsumer(pool)]));
  onTestFinished(async () => {
    await Promise.all([...consumers.values()].map((consumer) => consumer.close()));
    await engine.close();
    redis.disconnect();
  });
  const config: { maxConcurrency?: number } = {};
  const agents = Object.assign(new Map(POOLS.map((pool) => [pool.name, { name: pool.name, pool }])), {
    customers: config,
  });

  async function launch({ tenant = "t", customer, priority, pool = "default" }: Launch = {}) {
    const ref = { tenant, threadId: randomUUID(), runId: randomUUID() };
    const create = { metadata: customer ? { [CUSTOMER]: customer } : {} };
    await engine.threads.submit({ ...ref, ...runOf(agents.get(pool), {}), priority, input: {}, create });
    return ref;
  }

  const fetchJob = (pool = "default") =>
    vi.waitUntil(async () => (await consumers.get(pool).next(1))[0], { interval: 1, timeout: 30_000 });
  const claimRun = (job, token: string) => engine.attempts.claim(job, "w", token, retrySignal);

  /** Fills a slot, and waits for a job if there is none. */
  async function start(pool = "default", tryToClaim = claimRun) {
    for (;;) {
      const job = await fetchJob(pool);
      const slot = { workerId: "w", token: randomUUID() };
      const claimed = await claimInOrder(job, {
        ...slot,
        engine,
        pool,
        retrySignal,
        defaultCap: config.maxConcurrency,
        isDraining: () => false,
        replaceToken: () => (slot.token = randomUUID()),
        claim: (each) => tryToClaim(each, slot.token),
      });
      if (!claimed) continue;
      const { claim, releasePermit } = claimed;
      return {
        threadId: claim.threadId,
        owner: claim.tenant + (claim.thread.customer ? `/${claim.thread.customer}` : ""),
        async end(exit = { outcome: "success", result: null, structuredResult: null }) {
          await engine.attempts.leave(claim, 0, exit, retrySignal);
          await releasePermit?.();
        },
      };
    }
  }

  /** Does runs in a pool of one slot. */
  async function work(count: number) {
    const runs = [];
    while (runs.length < count) {
      runs.push(await start());
      await runs.at(-1).end();
    }
    return runs;
  }

  return {
    engine,
    redis,
    prefix,
    config,
    launch,
    claimRun,
    fetchJob,
    slots: new Slots({ engine, agents, workerId: "w", retrySignal }),
    start,
    work,
    launchMany: (count: number, each?: Launch) =>
      Promise.all(Array.from({ length: count }, () => launch(each))),
    owners: async (count: number) => (await work(count)).map(({ owner }) => owner),
    runnable: async (pool = "default") => (await engine.fleet.demand(POOLS)).pools[pool].runnable,
    maintain: () => engine.maintenanceOnce(agents, () => ({}), 1000),
    lineKeys: async () =>
      (await redis.keys(`${prefix}:*`)).filter((key) =>
        /:(line|turns|open-jobs|startable|permits?|in-line|queued)\b/.test(key),
      ),
  };
}

const countOf = (owners: string[], owner: string) => owners.filter((each) => each === owner).length;

test.each([
  ["tenant", {}, { tenant: "new" }, "new"],
  ["tenant", { customer: "big", priority: 100 }, { tenant: "new", priority: -100 }, "new"],
  ["customer", { customer: "big" }, { customer: "new" }, "t/new"],
  ["customer", {}, { customer: "new" }, "t/new"],
  ["task with no customer", { customer: "big" }, {}, "t"],
])("a new %s starts behind at most one of a backlog of %o", async (_, backlog, newcomer, owner) => {
  const { launchMany, launch, owners } = await deploy();
  await launchMany(100, backlog);
  await owners(2);
  await launch(newcomer);
  expect(await owners(2)).toContain(owner);
});

test.each(["tenant", "customer"])(
  "a new %s passes many backlogs, and a stream of new ones starves none",
  async (kind) => {
    const { launchMany, launch, owners } = await deploy();
    const backlogs = ["a", "b", "c", "d"];
    for (const name of backlogs) await launchMany(5, { [kind]: name });
    await owners(8);
    const order = [];
    for (let i = 0; i < 8; i++) {
      await launch({ [kind]: `new${i}` });
      order.push((await owners(1))[0].replace("t/", ""));
    }
    expect(order.filter((_, i) => i % 2 === 0)).toEqual(["new0", "new1", "new2", "new3"]);
    expect(order.filter((_, i) => i % 2 === 1).sort()).toEqual(backlogs);
  },
);

test("tenants get equal turns however many customers they have, and no customer counts as one", async () => {
  const { launchMany, owners } = await deploy();
  await launchMany(70, { tenant: "plain" });
  await launchMany(15, { tenant: "one", customer: "a" });
  for (const customer of ["a", "b", undefined]) await launchMany(15, { customer });
  const order = await owners(36);
  const counts = ["plain", "one/a", "t/a", "t/b", "t"].map((owner) => countOf(order, owner));
  expect(counts).toEqual([12, 12, 4, 4, 4]);
});

test("priority comes before customers' turns, and a customer's tasks keep their order", async () => {
  const { launch, work, lineKeys } = await deploy();
  const ids = [];
  for (const each of [
    { customer: "a" },
    { customer: "a" },
    { customer: "a" },
    { priority: -1 },
    { customer: "b", priority: 5 },
    { customer: "b", priority: 5 },
    { priority: 9 },
  ]) {
    ids.push((await launch(each)).threadId);
    // Age is in whole ms.
    for (const at = Date.now(); Date.now() === at; );
  }
  expect((await work(7)).map(({ threadId }) => ids.indexOf(threadId))).toEqual([6, 4, 5, 0, 1, 2, 3]);
  expect(await lineKeys()).toEqual([]);
});

test("a pool that one tenant has to itself uses no lines, and does so again once others have left", async () => {
  const { launchMany, launch, owners, lineKeys, redis, prefix } = await deploy();
  await launchMany(2);
  expect(await lineKeys()).toEqual([]);
  await launch({ customer: "a" });
  await owners(3);
  await launch();
  expect(await lineKeys()).not.toEqual([]);
  await redis.hset(`${prefix}:{shared}:rotation:default`, "shared_until", 0);
  await owners(1);
  await launch();
  expect(await lineKeys()).toEqual([]);
});

test("a tenant has a pool to itself again though it has a backlog, or a run has left its entry behind", async () => {
  const { engine, launchMany, launch, owners, lineKeys, redis, prefix } = await deploy();
  await launch({ customer: "a" });
  await owners(1);
  const [gone] = await launchMany(5);
  vi.spyOn(engine.turns, "leave").mockResolvedValueOnce();
  await engine.threads.cancel(gone);
  await redis.hset(`${prefix}:{shared}:rotation:default`, "shared_until", 0);
  await owners(1);
  expect(await lineKeys()).toEqual([]);
  expect(await owners(3)).toEqual(["t", "t", "t"]);
});

test("a run whose claim was lost is back in its line before its permit goes", async () => {
  const { engine, launch, owners } = await deploy();
  await launch({ customer: "a" });
  const taker = { pool: "default", workerId: "w", token: "k", defaultCap: undefined };
  const turn = await engine.turns.take({ pool: "default", openJob: 0 }, taker, retrySignal);
  engine.redis.backAt = performance.now();
  // The worker dies after its next command.
  const run = engine.redis.run.bind(engine.redis);
  vi.spyOn(engine.redis, "run").mockImplementationOnce(async (...args) => {
    await run(...args);
    throw new Error("died");
  });
  await expect(turn.releasePermit()).rejects.toThrow("died");
  await engine.turns.reclaimPermits("w");
  expect(await engine.customers.read("t", "a")).toMatchObject({ running: 0, queued: 1 });
  expect(await owners(1)).toEqual(["t/a"]);
});

test("a cap spans pools, holds no one else up, and changes at once", async () => {
  const { engine, launch, launchMany, start, runnable, owners } = await deploy();
  await engine.customers.set("t", "a", { maxConcurrency: 2 });
  await launchMany(6, { customer: "a" });
  await launch({ customer: "a", pool: "other" });
  expect([await runnable(), await runnable("other")]).toEqual([2, 1]);

  const running = [await start(), await start("other")];
  expect(await runnable()).toBe(0);
  expect(await engine.customers.read("t", "a")).toMatchObject({ running: 2, queued: 5 });
  await launch({ tenant: "u", customer: "a" });
  expect(await owners(1)).toEqual(["u/a"]);

  await engine.customers.set("t", "a", { maxConcurrency: 1 });
  await running[0].end();
  expect(await runnable()).toBe(0);
  await running[1].end();
  expect(await runnable()).toBe(1);
  await engine.customers.set("t", "a", { maxConcurrency: null });
  expect(await runnable()).toBe(5);
});

test("the default cap applies to those who have none, and follows the config", async () => {
  const { engine, config, launchMany, runnable, maintain, start } = await deploy();
  await engine.customers.set("t", "own", { maxConcurrency: 3 });
  for (const customer of ["own", "a", undefined]) await launchMany(4, { customer });
  config.maxConcurrency = 1;
  // A worker keeps to its own config before maintenance has applied it.
  const started = [];
  while (started.length < 8) started.push((await start()).owner);
  expect(["t/own", "t/a", "t"].map((owner) => countOf(started, owner))).toEqual([3, 1, 4]);
  expect(await runnable()).toBe(0);
  config.maxConcurrency = 3;
  await maintain();
  expect(await runnable()).toBe(2);
});

test("a paused customer's runs have no jobs, and leave nothing behind when they are cancelled", async () => {
  const { engine, launchMany, runnable, maintain, owners, lineKeys, redis, prefix } = await deploy();
  const refs = await launchMany(5, { customer: "a" });
  await engine.customers.set("t", "a", { paused: true });
  await maintain();
  expect([await runnable(), engine.activity.hasJobs]).toEqual([0, false]);
  expect(await redis.llen(`${prefix}:{queue.default}:default:wait`)).toBe(0);

  await Promise.all(refs.slice(1).map((ref) => engine.threads.cancel(ref)));
  expect(await engine.customers.read("t", "a")).toMatchObject({ queued: 1 });
  await engine.customers.set("t", "a", { paused: false });
  expect(await owners(1)).toEqual(["t/a"]);
  expect(await lineKeys()).toEqual([]);
});

test("a customer's run that was handed back goes before the rest of its tenant's", async () => {
  const { launch, launchMany, start } = await deploy();
  await launch({ customer: "a" });
  const first = await start();
  await launchMany(3, { customer: "b", priority: 100 });
  await first.end({ outcome: "released" });
  expect((await start()).threadId).toBe(first.threadId);
});

test("a customer's run starts though its entry, its job or the worker that took its turn is lost", async () => {
  const { engine, launch, maintain, owners, redis, prefix, runnable, lineKeys } = await deploy();
  const makeDue = async (key: string) => redis.zadd(key, 0, (await redis.zrange(key, "0", "0"))[0]);

  vi.spyOn(engine.turns, "enter").mockResolvedValueOnce();
  await launch({ customer: "a" });
  expect(await runnable()).toBe(0);
  const [timers] = await redis.keys(`${prefix}:*:agenda`);
  await makeDue(timers);
  await maintain();
  expect([await runnable(), await redis.exists(timers)]).toEqual([1, 0]);

  const taker = { pool: "default", workerId: "gone", token: "k", defaultCap: undefined };
  const take = () => engine.turns.take({ pool: "default", openJob: 0 }, taker, retrySignal);
  // The second is a repeat after a lost reply.
  expect((await take()).job).toEqual((await take()).job);
  expect(await engine.customers.read("t", "a")).toMatchObject({ running: 1, queued: 0 });
  await engine.turns.reclaimPermits("gone");

  await redis.del(await redis.keys(`${prefix}:{queue.default}:default:[wo]*`));
  await makeDue(`${prefix}:{shared}:open-jobs:default`);
  await maintain();
  expect(await owners(1)).toEqual(["t/a"]);
  expect(await lineKeys()).toEqual([]);
});

test("a job that a dead worker had fetched is removed with the next one", async () => {
  const { redis, prefix, launchMany, work } = await deploy();
  const queue = `${prefix}:{queue.default}:default`;
  await launchMany(2);
  await redis.rpoplpush(`${queue}:wait`, `${queue}:active`);
  await work(1);
  await expect.poll(() => redis.keys(`${queue}:*-1`)).toEqual([]);
  expect(await redis.llen(`${queue}:active`)).toBe(0);
});

test("a job that a worker of the first release has locked is left to it", async () => {
  const { redis, prefix, launchMany, work } = await deploy();
  const queue = `${prefix}:{queue.default}:default`;
  await launchMany(2);
  const locked = await redis.rpoplpush(`${queue}:wait`, `${queue}:active`);
  await redis.set(`${queue}:${locked}:lock`, "its token");
  await work(1);
  await expect.poll(() => redis.keys(`${queue}:*-1`)).toEqual([`${queue}:${locked}`]);
  expect(await redis.lrange(`${queue}:active`, 0, -1)).toEqual([locked]);
});

test("a slot that gave a run back, and has its turn again, claims it with another token and can end it", async () => {
  const { engine, launch, claimRun, start } = await deploy();
  const ref = await launch({ customer: "c" });
  const tokens: string[] = [];
  const run = await start("default", async (job, token) => {
    const claim = await claimRun(job, token);
    if (tokens.push(token) > 1) return claim;
    // As when storage does not give the run's input.
    await engine.attempts.leave(claim, 0, { outcome: "released" }, retrySignal);
  });
  await run.end();

  expect(new Set(tokens).size).toBe(2);
  expect((await engine.threads.read(ref)).run.status).toBe("success");
});

test("a run can be handed back after a late copy of a claim has taken it again", async () => {
  const { engine, launch, claimRun, start, work } = await deploy();
  const { threadId } = await launch({ customer: "c" });
  let claimAgain: () => ReturnType<typeof claimRun>;
  const run = await start("default", (job, token) => {
    claimAgain = () => claimRun(job, token);
    return claimAgain();
  });
  await run.end({ outcome: "released" });

  await engine.attempts.leave(await claimAgain(), 0, { outcome: "released" }, retrySignal);

  expect(await engine.attempts.heldBy("w")).toEqual([]);
  expect(await work(1)).toMatchObject([{ threadId }]);
});

test("a worker that finds itself without a key leaves the run whose turn it has taken to others", async () => {
  const { engine, redis, prefix, launch, fetchJob, slots, maintain, work } = await deploy();
  const { threadId } = await launch({ customer: "c" });
  // Until then, maintenance would enter the run in its line once more.
  await expect.poll(() => maintain().then(() => redis.keys(`${prefix}:*:agenda`))).toEqual([]);
  const job = await fetchJob();

  engine.format.passed = engine.redis.missingKey = new KeyMissing(["id"]);
  await slots.take(job, "default");
  engine.format.passed = engine.redis.missingKey = undefined;

  await expect
    .poll(() => maintain().then(() => engine.customers.read("t", "c")))
    .toMatchObject({ queued: 1 });
  expect(await work(1)).toMatchObject([{ threadId }]);
});

test("a slot that could not claim a suspect run does not keep others from claiming one", async () => {
  const { engine, launch, fetchJob, slots } = await deploy();
  await launch();
  const job = await fetchJob();
  const [gone, other] = ["gone", "other"].map((runId) => ({ ...job, runId, history: "suspect" }));
  const claims = vi.spyOn(engine.attempts, "claim");
  vi.spyOn(engine.turns, "take")
    .mockResolvedValueOnce({ job: gone })
    .mockImplementationOnce(async () => void (await slots.take(other, "default")))
    .mockResolvedValueOnce({ job: other });

  await slots.take(job, "default");

  expect(claims.mock.calls.map(([{ runId }]) => runId)).toEqual(["gone", "other"]);
});
