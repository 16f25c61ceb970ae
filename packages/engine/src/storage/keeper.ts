import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { ErrandError } from "#core";
import { threadRefOf } from "../records/ids.js";
import type { RedisCommands } from "../redis/redis-commands.js";
import { type Resting, writeArchive } from "./archive/write-archive.js";
import * as commands from "./commands.js";
import { ownerOf } from "./object-keys.js";
import type { Objects } from "./objects.js";
import { pauseAfter } from "./outages.js";

const BATCH = 32;
const PARTITIONS_AT_ONCE = 4;

/** An archive is mostly round trips, which are slow in a busy process. With fewer at once, it falls behind its runs. */
const OBJECTS_AT_ONCE = { concurrency: 16 };

/** How long a process that dies holds up its partition. Work that is under way when a turn ends may be done twice. */
const TURN_MS = 5000;

/** When a thread that could not be archived is tried again. */
const POSTPONE_MS = 3_600_000;

/** Archives the threads that have been at rest, and deletes garbage. It asks Redis only after a sweep has seen some. */
export class StorageKeeper {
  readonly afterMs: number;
  readonly #due = new Set<string>();
  #working: Promise<void> | undefined;
  #pausedUntil = 0;
  #failingSince: number | undefined;
  #isStopping = false;

  constructor(
    private readonly redis: RedisCommands,
    readonly objects: Objects,
  ) {
    this.afterMs = redis.settings.archiveAfterSeconds * 1000;
  }

  /** How long it will ignore `wake`, because storage cannot be used. */
  get pausedMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  wake(partition: string): void {
    if (this.#isStopping || this.pausedMs > 0) return;
    this.#due.add(partition);
    this.#working ??= this.#work();
  }

  /** Resolves when it has nothing left to do. */
  async idle(): Promise<void> {
    await this.#working;
  }

  /** Resolves once the batches under way have ended. */
  stop(): Promise<void> {
    this.#isStopping = true;
    return this.idle();
  }

  async #work(): Promise<void> {
    let hasFailed = false;
    const fail = (err: unknown): void => {
      hasFailed = true;
      this.redis.logFault(err, "could not archive");
      this.#pause();
    };
    try {
      do {
        const { objects } = this;
        // Redis may have been emptied, and storage must then be started again.
        const deployment =
          (await objects.deployment.forDeleting()) ?? (await objects.deployment.forWriting());
        if (!deployment) return this.#pause();
        const round = [...this.#due];
        this.#due.clear();
        await pMap(round, (partition) => this.#batch(deployment, partition).catch(fail), {
          concurrency: PARTITIONS_AT_ONCE,
        });
        // After each round, since with a backlog the loop ends only at the next outage.
        if (!hasFailed) this.#failingSince = undefined;
      } while (this.#due.size > 0 && !this.#isStopping && !hasFailed);
    } catch (err) {
      fail(err);
    } finally {
      this.#working = undefined;
    }
  }

  /** This cannot rely on `Outages`, since storage that is full still answers every read. */
  #pause(): void {
    this.#failingSince ??= performance.now();
    this.#pausedUntil = performance.now() + pauseAfter(this.#failingSince);
  }

  async #batch(deployment: string, partition: string): Promise<void> {
    if (this.#isStopping) return;
    const { redis, objects, afterMs } = this;
    const turn = { partition, token: randomUUID() };
    const taken = await redis.run(commands.takeStorageWork, {
      ...turn,
      turnMs: TURN_MS,
      afterMs,
      batch: BATCH,
    });
    if (taken.outcome !== "yours") return;
    const [threads, garbage, nowMs] = taken.value;
    const [deleted, postponed] = [[] as string[], [] as string[]];
    // What is left of the batch by then is in the batch of whoever has the next turn.
    const endsAt = performance.now() + TURN_MS;

    const remove = async (entry: string): Promise<void> => {
      const [tenant = "", ownerId = "", name = ""] = entry.split("/");
      await objects.deleteGarbage(deployment, ownerOf(redis.keys, tenant, ownerId), name);
      deleted.push(entry);
    };
    const archive = async ([ref, restingSince]: [string, string], index: number): Promise<void> => {
      // The first ones always start, or slow deletes could keep every turn from archiving.
      if (index >= OBJECTS_AT_ONCE.concurrency && performance.now() > endsAt) return;
      if (!(await this.#archive(deployment, { ...threadRefOf(ref), restingSince, nowMs })))
        postponed.push(ref);
    };
    try {
      // Deleting comes first, because it is what makes room.
      await pMap(garbage, remove, OBJECTS_AT_ONCE);
      if (threads.length > 0 && (await objects.deployment.forWriting()) === deployment)
        await pMap(threads, archive, OBJECTS_AT_ONCE);
    } finally {
      await redis.run(commands.endStorageWork, { ...turn, deleted, postponed, postponeMs: POSTPONE_MS });
    }
    this.#due.add(partition);
  }

  /** Returns false if something about this thread is in the way. An outage is thrown. */
  async #archive(deployment: string, thread: Resting): Promise<boolean> {
    try {
      await writeArchive(this.redis, this.objects, deployment, thread);
      return true;
    } catch (err) {
      if (err instanceof ErrandError) throw err;
      this.redis.logger.error(
        { err, tenant: thread.tenant, task_id: thread.threadId },
        "could not archive a task",
      );
      return false;
    }
  }
}
