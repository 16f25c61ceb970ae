import { setTimeout as sleep } from "node:timers/promises";
import { levels } from "pino";
import { checkAgents } from "#agents";
import { type Demand, demandOn, poolsOf, type WorkerInfo } from "#core";
import { choosePools } from "#worker";
import { Child, childLogLevel, workerArguments } from "../dev/children.js";
import { parseLogLine } from "../dev/log-view.js";
import type { WorkerFlags } from "../flags.js";
import { apiOnDemand } from "../service/api-on-demand.js";
import { readEnvironment } from "../service/environment.js";
import { Service } from "../service/service.js";
import { RecentPeak, type Sizing, workersWanted } from "./sizing.js";
import { busyOf, WorkerProcesses } from "./worker-processes.js";

export interface ScaleFlags extends Omit<WorkerFlags, "maxSeconds" | "untilDrained">, Sizing {
  idleSeconds: number;
}

const POLL_MS = 150;

/** How often the workers are read while no run changes. */
const QUIET_MS = 2000;

/** A safety margin, added to a worker's start-up time when one is started for a run that is due at `next_due_at`. */
const LEAD_MS = 1000;

/** Longer than a worker's own deadlines, so that those are the ones that normally apply. */
const STOP_SECONDS = 15;

/** Passes the workers' lines on as they are, so that the log stays JSON. */
function relay(level: string): { show(source: string, line: string): void } {
  const threshold = levels.values[level] ?? Number.POSITIVE_INFINITY;
  return {
    show(_source, line) {
      if ((parseLogLine(line)?.level ?? threshold) >= threshold) process.stderr.write(`${line}\n`);
    },
  };
}

/** Keeps as many worker processes as demand calls for, and does a share of the maintenance meanwhile. */
export async function runScale(flags: ScaleFlags): Promise<never> {
  const environment = await readEnvironment(flags.config);
  // Copied now, because loading the agents removes the secrets that workers need.
  const env = { ...process.env, LOG_LEVEL: childLogLevel(environment.logLevel) };
  const spec = { name: "worker", args: workerArguments(flags), env, readyMessage: "worker ready" };
  const service = new Service(environment);
  const { logger, lifecycle } = service;
  // Output fails once the terminal is closed, which is just when the orderly stop has to run.
  process.stderr.on("error", () => {});

  return lifecycle.run(async () => {
    const agents = await service.loadAgents();
    // What would stop every worker from starting is reported now, and not when the first task comes.
    await checkAgents(agents);
    const pools = choosePools(agents, flags.pool);
    const engine = await service.connect("scaler");
    const { buildId } = engine.settings;
    // A build has no demand until it is current, so its first worker would never be started.
    await engine.builds.announce(poolsOf(agents.values()));
    const { runWebhookBody } = apiOnDemand({ engine, agents, logger }, lifecycle);
    // A sweep is how it learns of a launch, so it sweeps as soon as it has a hint.
    const maintenance = engine.startMaintenance(agents, runWebhookBody, { afterHintMs: 0 });
    lifecycle.onStop("maintenance", STOP_SECONDS, () => maintenance.stop());
    const processes = new WorkerProcesses(
      () => new Child(spec, relay(environment.logLevel)),
      flags.max,
      logger,
    );
    lifecycle.onStop("a worker", flags.graceSeconds + STOP_SECONDS, () => processes.stop());
    const peak = new RecentPeak(flags.idleSeconds * 1000);

    let last: { revision: number; at: number; demand: Demand; workers: WorkerInfo[] } | undefined;

    /** Asks Redis only for what may have changed. */
    async function read(): Promise<{ demand: Demand; workers: WorkerInfo[] }> {
      const [{ revision }, at] = [engine.activity, performance.now()];
      const same = last?.revision === revision ? last : undefined;
      if (same && at - same.at < QUIET_MS && !same.workers.some((worker) => busyOf(worker) > 0)) return same;
      const [demand, workers] = await Promise.all([
        same?.demand ?? engine.fleet.demand(pools),
        engine.fleet.workers(),
      ]);
      last = { revision, at, demand, workers };
      return last;
    }

    async function adjust(): Promise<void> {
      const { demand, workers } = await read();
      if (lifecycle.stopping.aborted) return;
      const { own, others } = processes.partition(workers.filter(({ build_id }) => build_id === buildId));
      const served = Object.entries(demandOn(demand, buildId).pools).filter(([pool]) =>
        pools.some(({ name }) => name === pool),
      );
      const wanted = workersWanted(flags, {
        demand: { pools: Object.fromEntries(served) },
        own,
        others,
        horizon: Date.now() + processes.startMs + LEAD_MS,
      });
      processes.growTo(wanted);
      processes.shrinkTo(peak.add(wanted, performance.now()), own);
    }

    // With no worker, each ms of a pause adds to a task's wait. Otherwise news comes too often to act on each time.
    let pause = new AbortController();
    engine.activity.onChange(() => processes.isEmpty && pause.abort());

    logger.info({ min: flags.min, max: flags.max, pools: pools.map(({ name }) => name) }, "scaler ready");
    while (!lifecycle.stopping.aborted) {
      pause = new AbortController();
      // While Redis is away the workers stay as they are.
      await adjust().catch((err: unknown) => engine.logFault(err, "could not read the demand"));
      await sleep(POLL_MS, undefined, { signal: pause.signal }).catch(() => {});
    }
  });
}
