import type { ConnectionOptions } from "node:tls";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { SILENCE_MS } from "#core";
import { batchWrites } from "./batch-writes.js";
import { dropSilent } from "./drop-silent.js";
import { tlsOf } from "./tls.js";
import { parseRedisUrl, type RedisUrl } from "./url.js";

export type Client = Redis | Cluster;

/** What happens to a client's commands while Redis is unreachable. */
export type OutageOptions = Pick<
  RedisOptions,
  "enableOfflineQueue" | "autoResendUnfulfilledCommands" | "maxRetriesPerRequest"
>;

const RECONNECT_MS = 200;
const DISCOVERY_TIMEOUT_MS = 4000;

/** A master that has been replaced while it hangs sends no redirection, so the slots are also polled. */
const SLOTS_REFRESH_MS = 5000;

/** A client that connects when asked to, and then reconnects for ever, also when a connection goes silent. */
export function createClient(redisUrl: string, onOutage: OutageOptions): Client {
  const url = parseRedisUrl(redisUrl);
  const { username, password } = url;
  const shared = {
    username,
    password,
    tls: tlsOf(url),
    disableClientInfo: true,
    connectTimeout: SILENCE_MS,
    // While Redis loads its data, ioredis would wait as long as Redis estimates, which differs for each client.
    // The first workers back would then take the others for dead.
    maxLoadingRetryTime: RECONNECT_MS,
    ...onOutage,
  };
  if (url.topology === "cluster")
    return quiet(dropSilent(clusterClient(url, shared)).on("+node", batchWrites));
  const where = url.topology === "sentinel" ? bySentinels(url, shared.tls) : url.addresses[0];
  return quiet(serverClient({ ...where, db: url.db, ...shared }));
}

/**
 * A client for pub/sub, to go with a connected `client`. Any node of a Cluster hears every message. ioredis
 * would move between nodes silently, and listeners must know when they may have missed one.
 */
export function createSubscriber(client: Client): Redis {
  if (!(client instanceof Cluster)) return quiet(batchWrites(client.duplicate({ autoResubscribe: false })));
  const subscriber = serverClient({ ...client.options.redisOptions, autoResubscribe: false });
  const chooseNode = (): void => {
    const nodes = client.nodes();
    const { host, port } = (nodes[Math.floor(Math.random() * nodes.length)] ?? subscriber).options;
    Object.assign(subscriber.options, { host, port });
  };
  chooseNode();
  subscriber.on("reconnecting", chooseNode);
  // A node that hangs does not close its connections.
  client.on("-node", ({ options: { host, port } }: Redis) => {
    const isOwn = host === subscriber.options.host && port === subscriber.options.port;
    if (isOwn && subscriber.status === "ready") subscriber.disconnect(true);
  });
  return quiet(subscriber);
}

/** A client for sharded pub/sub on the node of a Cluster at `HOST:PORT`. */
export function createNodeSubscriber(cluster: Cluster, address: string): Redis {
  const colon = address.lastIndexOf(":");
  const node = { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
  return quiet(serverClient({ ...cluster.options.redisOptions, ...node, autoResubscribe: false }));
}

/** A connection to each server that takes writes. */
export function mastersOf(client: Client): Redis[] {
  return client instanceof Cluster ? client.nodes("master") : [client];
}

/** Faults surface in the commands that they fail; with no listener ioredis would print each one. */
function quiet<T extends Client>(client: T): T {
  client.on("error", () => {});
  return client;
}

function serverClient(options: RedisOptions): Redis {
  const client = new Redis({
    lazyConnect: true,
    retryStrategy: () => RECONNECT_MS,
    // A former master that a failover has demoted.
    reconnectOnError: (error) => error.message.startsWith("READONLY"),
    ...options,
  });
  return batchWrites(dropSilent(client));
}

function bySentinels(
  { addresses, masterName, isTls, options }: RedisUrl,
  tls: ConnectionOptions | undefined,
): RedisOptions {
  return {
    sentinels: addresses,
    name: masterName,
    sentinelUsername: options.sentinel_username,
    sentinelPassword: options.sentinel_password,
    enableTLSForSentinelMode: isTls,
    sentinelTLS: options.sentinel_tls === "false" ? undefined : tls,
    sentinelCommandTimeout: DISCOVERY_TIMEOUT_MS,
    sentinelRetryStrategy: () => RECONNECT_MS,
    // A former master that is still up goes on taking writes, and then throws them away.
    failoverDetector: true,
    sentinelReconnectStrategy: () => 5 * RECONNECT_MS,
  };
}

/**
 * Waits out the migration of a slot, where ioredis would follow ASK to the slot's next node. A command names only
 * its partition's prefix, so Redis would let it run there on however many of its keys had arrived.
 */
class WholeSlotCluster extends Cluster {
  override handleError(...[error, ttl, handlers]: Parameters<Cluster["handleError"]>): void {
    super.handleError(error, ttl, { ...handlers, ask: handlers.defaults });
  }
}

function clusterClient({ addresses }: RedisUrl, redisOptions: OutageOptions): Cluster {
  const failsFast = redisOptions.enableOfflineQueue === false;
  return new WholeSlotCluster(addresses, {
    // A node that is loading its data then refuses commands, which would otherwise wait for it in a queue.
    redisOptions: { ...redisOptions, enableReadyCheck: !failsFast },
    // This check is of the whole Cluster. If it fails, `connect()` never settles. So it is off for the one client that
    // does not fail fast, which is BullMQ's: that would wait for ever.
    enableReadyCheck: failsFast,
    lazyConnect: true,
    clusterRetryStrategy: () => RECONNECT_MS,
    slotsRefreshTimeout: DISCOVERY_TIMEOUT_MS,
    slotsRefreshInterval: SLOTS_REFRESH_MS,
    // A certificate is checked against the name, which ioredis would replace with its address.
    dnsLookup: (host, resolved) => resolved(null, host),
    ...(failsFast && { enableOfflineQueue: false, retryDelayOnFailover: 0, retryDelayOnClusterDown: 0 }),
  });
}
