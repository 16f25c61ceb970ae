import { randomUUID } from "node:crypto";
import type { Logger } from "#core";
import type { Claim, Job, OpenJob } from "#engine";
import { Attempt } from "../attempt/attempt.js";
import { withTelemetry } from "../attempt/attempt-telemetry.js";
import type { WorkerParts } from "../attempt/parts.js";
import { claimInOrder } from "./claim-in-order.js";

/** How long a run that this worker cannot take waits before it is offered again. */
const PASS_ON_MS = 250;

/** To judge whether a run's next step fits before the deadline, assume this many times its longest step so far. */
const STEP_MARGIN = 1.5;

/** The most runs to start at once. Runs that start together share their round trips to Redis. */
const MAX_STARTS = 8;

/** A run counts as streaming for this long after its last tokens. */
const STREAMING_MS = 250;

export interface SlotsOptions extends WorkerParts {
  workerId: string;
  logger: Logger;
  /** When the worker must have no run left, on the clock of `performance.now()`. */
  deadline: number;
  /** Called when a run's next step might not end before the deadline. */
  onLate(): void;
}

interface Slot {
  token: string;
  attempt?: Attempt;
  /**
   * The run was taken away. That message can arrive before the reply to the claim, when there is no attempt to stop
   * yet.
   */
  isLost?: boolean;
  done?: Promise<void>;
}

/** A worker's slots, by the token of the attempt in each. */
export class Slots {
  isLate = false;
  readonly #options: SlotsOptions;
  readonly #busy = new Map<string, Slot>();
  /** The tokens of attempts that ended on an error in Errand itself. `recheck` hands their runs back. */
  readonly #faulted = new Set<string>();
  #lastBusyAt = performance.now();
  #isDraining = false;
  /**
   * The slot of a run that may have crashed earlier workers. With one at most, another crash shows which is to
   * blame.
   */
  #suspect: Slot | undefined;

  constructor(options: SlotsOptions) {
    this.#options = options;
  }

  /** How long it has had no run. */
  idleMs(): number {
    return this.#busy.size > 0 ? 0 : performance.now() - this.#lastBusyAt;
  }

  /**
   * How many runs to start in one turn of the event loop. Fewer while others stream, since each start delays their
   * tokens.
   */
  startsAtOnce(): number {
    const since = performance.now() - STREAMING_MS;
    let streaming = 0;
    for (const { attempt } of this.#busy.values()) if (attempt && attempt.streamedAt > since) streaming++;
    return Math.ceil(MAX_STARTS / (1 + streaming));
  }

  async untilEmpty(): Promise<void> {
    while (this.#busy.size > 0) await Promise.all([...this.#busy.values()].map(({ done }) => done));
  }

  /** Spends a job on filling a slot, and resolves when that is free again. It never rejects. */
  take(job: Job | OpenJob, pool: string): Promise<void> {
    const slot: Slot = { token: randomUUID() };
    this.#busy.set(slot.token, slot);
    slot.done = this.#fill(slot, job, pool)
      .catch((err: unknown) => {
        this.#faulted.add(slot.token);
        this.#options.engine.logFault(err, "could not record an attempt");
      })
      .finally(() => {
        this.#busy.delete(slot.token);
        this.#clearSuspect(slot);
        if (slot.attempt) this.#lastBusyAt = performance.now();
      });
    return slot.done;
  }

  /** Aborts the attempt with this token, because its run was cancelled, replaced or given to another worker. */
  lose(token: string): void {
    const slot = this.#busy.get(token);
    if (!slot) return;
    slot.isLost = true;
    slot.attempt?.lose();
  }

  /**
   * Compares the slots with what Redis says that this worker holds, and repairs a missed stop message or a lost
   * write.
   */
  async recheck(): Promise<void> {
    const { engine, workerId, retrySignal } = this.#options;
    const claimed = [...this.#busy].filter(([, slot]) => slot.attempt).map(([token]) => token);
    const faulted = [...this.#faulted];
    const holds = await engine.attempts.heldBy(workerId);
    const owned = new Set(holds.map(({ token }) => token));
    for (const token of claimed) if (!owned.has(token)) this.lose(token);
    // If Redis loses the write that ended an attempt, the run stays this worker's and nobody else rescues it.
    const orphans = holds.filter(({ token }) => !this.#busy.has(token));
    await Promise.all(
      orphans.map((hold) =>
        engine.attempts.leave(
          hold,
          0,
          { outcome: "released", isFault: this.#faulted.has(hold.token) },
          retrySignal,
        ),
      ),
    );
    for (const token of faulted) this.#faulted.delete(token);
    await engine.forWorker.recheckPermits(workerId, (token) => this.#busy.has(token));
  }

  drain(): void {
    this.#isDraining = true;
    for (const { attempt } of this.#busy.values()) attempt?.drain();
  }

  abandon(isAtDeadline: boolean): void {
    for (const { attempt } of this.#busy.values()) attempt?.abandon(isAtDeadline);
  }

  async #fill(slot: Slot, job: Job | OpenJob, pool: string): Promise<void> {
    const { engine, agents, workerId, retrySignal } = this.#options;
    const claimed = await claimInOrder(job, {
      engine,
      pool,
      workerId,
      token: slot.token,
      retrySignal,
      defaultCap: agents.customers?.maxConcurrency,
      isDraining: () => this.#isDraining,
      replaceToken: () => this.#replaceToken(slot),
      claim: (each) => this.#claim(slot, each),
    });
    if (!claimed) return;
    await this.#execute(slot, claimed.claim);
    await claimed.releasePermit?.();
  }

  #replaceToken(slot: Slot): string {
    this.#busy.delete(slot.token);
    slot.token = randomUUID();
    slot.isLost = false;
    this.#clearSuspect(slot);
    this.#busy.set(slot.token, slot);
    return slot.token;
  }

  async #claim(slot: Slot, job: Job): Promise<Claim | undefined> {
    const { engine, agents, workerId, retrySignal } = this.#options;
    if (job.history === "suspect") this.#suspect ??= slot;
    const isForAnother =
      (job.history === "suspect" && this.#suspect !== slot) ||
      (!agents.has(job.agent) && (await engine.forWorker.isAgentKnown(job))) ||
      // This process is stopping, because it cannot read what is stored.
      engine.format.passed !== undefined;
    if (!isForAnother) return engine.attempts.claim(job, workerId, slot.token, retrySignal);
    await engine.jobs.replace(job, PASS_ON_MS);
    return undefined;
  }

  async #execute(slot: Slot, claim: Claim): Promise<void> {
    const { tenant, threadId, runId } = claim;
    const logger = this.#options.logger.child({ tenant, task_id: threadId, run_id: runId });
    let longestStepMs = 0;
    let boundaryAt = performance.now();
    const onStep = (): void => {
      const now = performance.now();
      longestStepMs = Math.max(longestStepMs, now - boundaryAt);
      boundaryAt = now;
      this.#clearSuspect(slot);
      if (now + longestStepMs * STEP_MARGIN > this.#options.deadline) this.#runLate();
    };
    const attempt = new Attempt(this.#options, claim, logger, onStep);
    slot.attempt = attempt;
    if (slot.isLost) slot.attempt.lose();
    else if (this.#isDraining) slot.attempt.abandon(false);
    await withTelemetry(claim, logger, () => attempt.run());
  }

  /** Starts the shutdown at once, so that the graph that has just stored a step does not begin another. */
  #runLate(): void {
    this.isLate = true;
    this.drain();
    this.#options.onLate();
  }

  #clearSuspect(slot: Slot): void {
    if (this.#suspect === slot) this.#suspect = undefined;
  }
}
