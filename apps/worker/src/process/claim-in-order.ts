import { type Claim, type Engine, isOpenJob, type Job, type OpenJob, type Taker } from "#engine";

export interface Claimed {
  claim: Claim;
  /** Call it once the run has left its slot. */
  releasePermit?: (() => Promise<void>) | undefined;
}

export interface Claimer extends Taker {
  engine: Engine;
  retrySignal: AbortSignal;
  isDraining(): boolean;
  /** Gives the slot a new token, and returns it. */
  replaceToken(): string;
  /** Gives nothing if the run no longer waits, or is left for another worker. */
  claim(job: Job): Promise<Claim | undefined>;
}

/** Spends a job on the run whose turn it is, which need not be the job's own. */
export async function claimInOrder(job: Job | OpenJob, claimer: Claimer): Promise<Claimed | undefined> {
  const { engine, retrySignal } = claimer;
  let { token } = claimer;
  while (!claimer.isDraining()) {
    const turn = await engine.turns.take(job, { ...claimer, token }, retrySignal);
    if (!turn) return undefined;
    const claim = await claimer.claim(turn.job);
    if (turn.job === job) return claim && { claim };
    if (claim) {
      // The job's own run needs a new one. If that fails, maintenance adds it.
      if (!isOpenJob(job)) engine.jobs.replace(job, "back").catch(() => {});
      return { claim, releasePermit: turn.releasePermit };
    }
    await turn.releasePermit?.();
    // The token may have owned that run for a moment. A late command or stop message for it must not hit the next.
    token = claimer.replaceToken();
  }
  await engine.jobs.replace(job, "front");
  return undefined;
}
