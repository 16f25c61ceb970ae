// `node --import` this to have a process find that the API's files have gone since it started.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export const resolve = (name, context, nextResolve) =>
  nextResolve(name === "#api" ? "./removed-api.js" : name, context);
