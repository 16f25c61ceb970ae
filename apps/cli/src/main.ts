#!/usr/bin/env node
import { useCompileCache } from "./compile-cache.js";
import { leavePidOne } from "./pid-one.js";
import { createProgram } from "./program.js";

if (process.pid === 1) await leavePidOne();
useCompileCache();

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  // For when the failure is that Errand's files have gone, so that the next line throws too.
  process.exitCode = 1;
  const { describeFailure } = await import("./failure.js");
  // A command that imports a LangChain of another major version fails on whichever of its names comes first.
  const isImport = error instanceof SyntaxError || /^ERR_(PACKAGE|MODULE)_/.test(Object(error).code);
  const versions = isImport ? (await import("./doctor/versions.js")).checkVersions() : undefined;
  const cause = versions?.status === "fault" ? versions.detail : describeFailure(error);
  // Whatever was opened before the failure must not keep the process alive.
  process.stderr.write(`error: ${cause}\n`, () => process.exit(1));
}
