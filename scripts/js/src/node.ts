// The package's entry in node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import type { Spawn } from "./channel.js";
import { type Engine, type Options, start } from "./engine.js";

export type { Controls, Engine, Options } from "./engine.js";
export { WuziError } from "./error.js";
export type * from "./protocol.js";

/** Starts an engine in workers of its own. An idle engine does not keep the process alive. */
export function startEngine(options: Options = {}): Promise<Engine> {
  return start({ compile, spawn, sharesMemory: true }, options);
}

let compiled: WebAssembly.Module | undefined;

// Engines that share the module also share its optimised code.
async function compile(): Promise<WebAssembly.Module> {
  const file = new URL("engine.bin", import.meta.url);
  compiled ??= await WebAssembly.compile(gunzipSync(await readFile(file)));
  return compiled;
}

const spawn: Spawn = (receive, crash) => {
  // A worker would inherit node's flags, and fail on some, such as --input-type.
  const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive).on("error", (error) => crash(error.message));
  return {
    post: (order) => worker.postMessage(order),
    terminate: () => void worker.terminate(),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
};
