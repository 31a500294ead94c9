// The package's entry in a browser.

import type { Spawn } from "./channel.js";
import { type Engine, type Options, start } from "./engine.js";

export type { Controls, Engine, Options } from "./engine.js";
export { WuziError } from "./error.js";
export type * from "./protocol.js";

/** Starts an engine in workers of its own. */
export function startEngine(options: Options = {}): Promise<Engine> {
  return start({ compile, spawn, sharesMemory: globalThis.crossOriginIsolated }, options);
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("./engine.bin", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  const unzipped = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

const spawn: Spawn = (receive, crash) => {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => crash(event.message ?? "its script could not be loaded");
  return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
};
