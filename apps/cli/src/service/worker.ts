import { checkAgents, loadHosting, withoutSecrets } from "#agents";
import { startWorker } from "#worker";
import { linkToDev } from "../dev/link.js";
import type { HealthFlags, WorkerFlags } from "../flags.js";
import { apiOnDemand } from "./api-on-demand.js";
import { readEnvironment } from "./environment.js";
import { serveHealth } from "./health.js";
import { limitHeapGrowth } from "./heap-growth.js";
import { Service } from "./service.js";

/** After the grace period a worker still has to abort its runs and hand them back. */
const HAND_BACK_SECONDS = 10;

/** `EX_TEMPFAIL`. A platform takes 0 from `--until-drained` to mean that the build needs no more workers. */
const NOT_DRAINED = 75;

/** A platform's clock starts with the process, so loading counts against `--max-seconds`. */
function secondsLeft(maxSeconds: number): number {
  const left = maxSeconds - process.uptime();
  if (left > 0) return left;
  throw new Error(`Starting took all of --max-seconds ${maxSeconds}. Give the worker more time.`);
}

export async function runWorker({
  config,
  concurrency,
  graceSeconds,
  pool,
  idleSeconds,
  maxSeconds,
  untilDrained,
  ...flags
}: WorkerFlags & HealthFlags): Promise<never> {
  const standBy = linkToDev();
  const environment = await readEnvironment(config);
  const service = new Service(environment);
  const { logger, lifecycle } = service;
  if (untilDrained) lifecycle.exitCode = () => NOT_DRAINED;

  return lifecycle.run(async () => {
    const health = await serveHealth(service, flags);
    const agents = await service.loadAgents();
    await checkAgents(agents);
    const { auth } = await loadHosting(environment.project);
    const engine = await service.connect("worker");
    await standBy();
    lifecycle.stopping.throwIfAborted();
    // A throw in one graph's timer or event handler must not end the runs that share its process.
    process.on("uncaughtException", (err) =>
      logger.error({ err: withoutSecrets(err) }, "uncaught exception"),
    );
    limitHeapGrowth();
    const worker = await startWorker({
      engine,
      agents,
      ...apiOnDemand({ engine, agents, logger }, lifecycle, auth),
      concurrency,
      pools: pool,
      graceSeconds,
      idleSeconds,
      untilDrained,
      maxSeconds: maxSeconds && secondsLeft(maxSeconds),
      killWhenStuck: true,
      logger,
    });
    lifecycle.onStop("the worker", graceSeconds + HAND_BACK_SECONDS, () => worker.stop());
    if (untilDrained) lifecycle.exitCode = () => (worker.hasDrained() ? 0 : NOT_DRAINED);
    health?.watch(worker, engine);
    void worker.stopped.then(() => lifecycle.stop());
    await worker.guarded;
    logger.info({ worker_id: worker.id, concurrency }, "worker ready");
  });
}
