// The JavaScript part of scripts/dev/benchmarks/hosting: requests in, and their median times out.

import { readFileSync } from "node:fs";
import { startEngine } from "wuzi";

const { seconds, requests } = JSON.parse(readFileSync(0, "utf8"));
const engine = await startEngine();

/** @param {string} op @param {object} fields */
async function medianMs(op, fields) {
  const times = [];
  const end = performance.now() + 1000 * seconds;
  while (times.length < 3 || performance.now() < end) {
    const started = performance.now();
    await engine.request(op, fields);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

// The first round lets node optimise the engine's code.
for (const [op, fields] of requests) if (op !== "book") await medianMs(op, fields);
const medians = [];
// WebAssembly has no book.
for (const [op, fields] of requests)
  medians.push(op === "book" ? null : await medianMs(op, fields));
console.log(JSON.stringify(medians));
