import { setTimeout as sleep } from "node:timers/promises";
import { plan, supervise, task, toolResultsOf, untilParked } from "../delegation/delegation.js";
import { DOCUMENTED_RULES } from "../support/redis-acl.js";
import { type RedisNode, startCluster, startNode, until } from "../support/redis-cluster.js";
import type { Stack } from "../support/stack.js";
import { makeCertificates } from "./certificates.js";
import {
  denialsOn,
  deploy,
  familyWhere,
  faultsOf,
  grant,
  LOGIN,
  logOf,
  partitionOf,
  readiness,
  refusalOf,
  succeeds,
} from "./deployment.js";
import { startSentinels } from "./sentinels.js";

const certificates = await makeCertificates();
const settings = { ...certificates.settings, "repl-diskless-sync-delay": "0" };
afterAll(certificates.remove);
vi.setConfig({ testTimeout: 180_000 });

/** WAIT covers the writes up to its own connection's last, so this makes one, in a slot that the node has. */
async function replicated({ admin }: RedisNode) {
  await admin.set(`{${/\{(.*?)\}/.exec(await admin.randomkey())?.[1]}}:mark`, 1);
  expect(await admin.wait(1, 30_000)).toBe(1);
}

async function expectRecovered(stack: Stack, nodes: RedisNode[]) {
  await succeeds(stack, await stack.launch("after the failover", { agent: "worker" }));
  expect([stack.api, ...stack.workers].map((each) => each.isAlive())).toEqual([true, true]);
  expect(await denialsOn(nodes)).toEqual([]);
  expect(logOf(stack)).not.toContain("hunter2");
}

test("running, queued, parked and asking tasks that had reached the replica survive a Sentinel failover", async () => {
  const master = await startNode(settings);
  const replica = await startNode(settings);
  for (const { stop } of [master, replica]) onTestFinished(stop);
  await grant([master, replica], DOCUMENTED_RULES.server);
  await replica.admin.replicaof("127.0.0.1", master.publicPort);
  await until("the replica is in step", async () => (await master.admin.info()).includes("state=online"));
  const sentinels = await startSentinels(master.publicPort, certificates.settings);
  for (const { stop } of sentinels) onTestFinished(stop);

  const hosts = sentinels.map(({ publicPort }) => `127.0.0.1:${publicPort}`).join();
  const bare = `rediss+sentinel://${LOGIN}@${hosts}/main/2?${certificates.query()}`;
  const url = `${bare}&sentinel_username=watcher&sentinel_password=hunter2-too`;
  expect(await refusalOf(bare)).toMatch(/take sentinel_username and sentinel_password/);
  expect(await refusalOf(url.replace("/main/", "/other/"))).toMatch(/no master by that name/);
  expect(await refusalOf(`redis://:among-sentinels@127.0.0.1:${sentinels[0].admin.options.port}`)).toMatch(
    /is a sentinel/,
  );
  expect(await faultsOf(url)).toEqual([]);

  const stack = await deploy(url, ["--concurrency", "2"]);
  onTestFinished(stack.stop);
  const [done, held] = [stack.gate().open(), stack.gate()];
  const launch = (script: string) => stack.launch(script, { agent: "worker" });
  const asking = await launch("ask:why");
  await stack.client.wait(asking);
  const parked = await supervise(stack, plan([task(`gate:${held}`)]));
  await untilParked(stack, parked);
  const running = await launch(`gate:${done} | gate:${held}`);
  await held.reached(2);
  const queued = await Promise.all(Array.from({ length: 20 }, (_, i) => launch(`queued ${i}`)));
  expect(await stack.client.get(queued[0])).toMatchObject({ status: "pending" });
  await master.admin.select(2);
  await replicated(master);

  // The sentinel that the processes asked first goes too.
  await Promise.all([master.kill(), sentinels[0].stop()]);
  await readiness(stack).toBe(503);
  held.open();
  await readiness(stack).toBe(200);

  expect(await replica.admin.info("replication")).toContain("role:master");
  await stack.client.resume(asking, { answer: "because" });
  for (const id of [asking, parked, running, ...queued]) await succeeds(stack, id);
  expect(await toolResultsOf(stack, parked)).toEqual([`done: gate:${held}`]);
  expect(done.visits).toHaveLength(1);
  await expectRecovered(stack, [replica, ...sentinels.slice(1)]);
});

test.each(["errand:{shared}:", "errand:{queue.default}"])(
  "parents and children survive the failover of the Cluster's master that has %s",
  async (key) => {
    const cluster = await startCluster(
      { ...settings, "tls-cluster": "yes", "cluster-node-timeout": "3000" },
      { hasReplicas: true },
    );
    onTestFinished(cluster.stop);
    await grant(cluster.nodes, DOCUMENTED_RULES.cluster);
    const stack = await deploy(`rediss+cluster://${LOGIN}@${cluster.seeds}?${certificates.query()}`);
    onTestFinished(stack.stop);

    const victim = await cluster.masterOf(key);
    const isOnVictim = async (id: string) => (await cluster.masterOf(partitionOf(id))) === victim;
    const gate = stack.gate();
    const brief = plan([task(`gate:${gate}`)]);
    const families = [
      await familyWhere(stack, brief, async (a, b) => (await isOnVictim(a)) && !(await isOnVictim(b))),
      await familyWhere(stack, brief, async (a, b) => !(await isOnVictim(a)) && (await isOnVictim(b))),
    ];
    await replicated(victim);

    await victim.kill();
    await readiness(stack).toBe(503);
    gate.open();
    await readiness(stack).toBe(200);
    for (const { parent } of families) {
      await succeeds(stack, parent);
      expect(await toolResultsOf(stack, parent)).toEqual([`done: gate:${gate}`]);
    }
    await expectRecovered(
      stack,
      cluster.nodes.filter((node) => node !== victim),
    );
  },
);

test("a worker takes runs again after the Cluster was down for longer than a fetch of a job lasts", async () => {
  const cluster = await startCluster({ "cluster-node-timeout": "1000" });
  onTestFinished(cluster.stop);
  const stack = await deploy(`redis+cluster://${cluster.seeds}`);
  onTestFinished(stack.stop);
  const victim = await cluster.masterOf("errand:{queue.default}");
  await until("the worker waits for a job", async () =>
    (await victim.admin.client("LIST")).includes("cmd=bzpopmin"),
  );

  // BullMQ gives up on the fetch after 6 s, and then connects anew.
  victim.signal("SIGSTOP");
  await sleep(20_000);
  victim.signal("SIGCONT");

  await readiness(stack).toBe(200);
  await expectRecovered(stack, cluster.nodes);
});
