import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, inject, vi } from "vitest";
import { Keys, readSettings } from "#core";
import { Engine } from "#engine";
import { folderKey, threadOwner } from "../../packages/engine/src/storage/object-keys.js";
import { openObjectStore } from "../../packages/engine/src/storage/stores/open.js";
import { EMPTY_HOME } from "../support/home.js";
import { MAIN } from "../support/processes.js";
import { type Stack, type StackOptions, startStack } from "../support/stack.js";
import { makeFolder, objectsOf } from "../support/storage.js";
import { WEBHOOK_ENV } from "../webhooks/receiver.js";

export const config = fileURLToPath(new URL("errand.config.ts", import.meta.url));

export const logger = { debug() {}, info() {}, warn() {}, error() {} };

/** Runs a command to its end, with a stack's variables. */
export function runErrand({ env }: Pick<Stack, "env">, ...args: string[]) {
  return new Promise<{ code: unknown; stdout: string }>((resolve) => {
    const options = { env: { ...process.env, ...EMPTY_HOME, ...env } };
    execFile(process.execPath, [MAIN, ...args, "--config", config], options, (error, stdout) =>
      resolve({ code: error?.code ?? 0, stdout }),
    );
  });
}

/** What tests of storage do with a stack. */
export function storageOf(stack: Stack) {
  const keys = new Keys(stack.env.ERRAND_PREFIX, 16);
  const isArchived = async (threadId: string) =>
    (await stack.redis.hexists(keys.ofThread("thread", { tenant: "default", threadId }), "archive")) === 1;
  const keysOf = (id: string) => stack.redis.keys(`${stack.prefix}:*${id}*`);

  return {
    isArchived,
    keysOf,

    /** Archives all that is at rest, until these tasks are among it. */
    async archive(...ids: string[]) {
      const env = { ...stack.env, ERRAND_ARCHIVE_AFTER_SECONDS: "0" };
      const engine = await Engine.connect({
        redisUrl: env.REDIS_URL,
        settings: readSettings(env),
        env,
        logger,
      });
      const keeper = engine.storage.keeper();
      const stillLive = async () => {
        // As though an hour had passed: what was busy at the last look is looked at again.
        for (const id of ids)
          await stack.redis.zadd(
            keys.ofPartition("resting", keys.partitionFor(id)),
            "XX",
            1,
            `default/${id}`,
          );
        for (let i = 0; i < keys.partitions; i++) keeper.wake(keys.partition(i));
        await keeper.idle();
        const archived = await Promise.all(ids.map(isArchived));
        return ids.filter((_, i) => !archived[i]);
      };
      try {
        await expect.poll(stillLive).toEqual([]);
      } finally {
        await engine.close();
      }
    },

    /** The names of a task's objects, or of all objects. */
    async objects(ownerId = "") {
      const all = await objectsOf(stack.redis, stack.env);
      return all.filter((key) => key.includes(ownerId)).map((key) => key.split("/").at(-1));
    },

    /** Cuts a task's archive short, and returns how to put it back. */
    async damageArchive(threadId: string) {
      const deployment = await stack.redis.hget(keys.shared("format"), "storage");
      const field = await stack.redis.hget(
        keys.ofThread("thread", { tenant: "default", threadId }),
        "archive",
      );
      const key =
        folderKey(deployment, threadOwner(keys, { tenant: "default", threadId })) + field.split(":")[0];
      const store = await openObjectStore(stack.env.ERRAND_STORAGE_URL, stack.env);
      onTestFinished(() => store.close());
      const whole = await store.get(key);
      await store.put(key, whole.subarray(0, 100));
      return () => store.put(key, whole);
    },

    async bytesInRedis(id: string) {
      const sizes = await Promise.all(
        (await keysOf(id)).map((key) => stack.redis.memory("USAGE", key, "SAMPLES", 0)),
      );
      return sizes.reduce((sum, size) => sum + size, 0);
    },
  };
}

/** A stack with storage that archives only when a test says so. Under `npm run test:s3` the storage is S3. */
export function useStorageStack(options: StackOptions = {}) {
  const stack = {} as Stack & ReturnType<typeof storageOf>;
  let folder: Awaited<ReturnType<typeof makeFolder>>;
  beforeAll(async () => {
    folder = await makeFolder();
    const storage = inject("storageEnv") ?? { ERRAND_STORAGE_URL: folder.url };
    const started = await startStack({
      config,
      redisUrl: inject("storageRedisUrl"),
      ...options,
      env: { ...WEBHOOK_ENV, ...storage, ...options.env },
    });
    Object.assign(stack, started, storageOf(started));
    const isInUse = () => stack.redis.hget(`${stack.prefix}:{shared}:storage-scan`, "all");
    await vi.waitUntil(isInUse, { timeout: 60_000 });
  });
  afterAll(async () => {
    await stack.stop?.();
    await folder.stop();
  });
  return stack;
}
