import type { Agents, AuthHandlers } from "#agents";
import type { Logger } from "#core";
import type { Engine } from "#engine";
import type { WorkerOptions } from "#worker";
import type { Lifecycle } from "./lifecycle.js";

type Borrowed = Pick<WorkerOptions, "serveApi" | "runWebhookBody">;

/**
 * What a process without routes borrows from the API: it serves the requests of graphs, and writes runs' webhooks. The
 * API has many modules and most runs need neither, so it is loaded at the first use.
 */
export function apiOnDemand(
  services: { engine: Engine; agents: Agents; logger: Logger },
  lifecycle: Lifecycle,
  auth?: AuthHandlers,
): Borrowed {
  /**
   * Node never retries a module that failed to load, so the process stops. Its callers get no answer, which has their
   * runs and webhooks handed to another process instead of failing.
   */
  function giveUp(cause: unknown): Promise<never> {
    const message =
      "Part of Errand could not be loaded, so the process stops. Do not change its packages while it runs.";
    services.logger.error({ err: cause }, message);
    lifecycle.fail(new Error(message, { cause }));
    return new Promise(() => {});
  }

  let loading: Promise<Borrowed> | undefined;
  function load(): Promise<Borrowed> {
    loading ??= import("#api").then(
      ({ serveInProcess, runWebhookBody }) => ({
        serveApi: serveInProcess(services, auth),
        runWebhookBody: runWebhookBody(services),
      }),
      giveUp,
    );
    return loading;
  }
  return {
    serveApi: {
      fetch: async (principal, request) => (await load()).serveApi.fetch(principal, request),
      admit: async (principal, child) => (await load()).serveApi.admit(principal, child),
    },
    runWebhookBody: async (ended) => (await load()).runWebhookBody(ended),
  };
}
