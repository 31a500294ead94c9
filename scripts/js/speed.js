// Compares the nodes a second of dist/ and of a native binary, which take turns at the same searches.
// Usage: node speed.js PATH_OF_WUZI

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { startEngine } from "wuzi";
import { positions } from "./test/bench.js";

const NODES = 1_000_000;

const binary = spawn(process.argv[2] ?? "wuzi", { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface(binary.stdout)[Symbol.asyncIterator]();
const engine = await startEngine();
const totals = { native: { nodes: 0, ms: 0 }, wasm: { nodes: 0, ms: 0 } };

/** @param {keyof typeof totals} build @param {import("wuzi").Lines} reply */
function count(build, { lines: [best] }) {
  totals[build].nodes += best?.nodes ?? 0;
  totals[build].ms += best?.ms ?? 0;
}

for (const position of positions) {
  const fields = { ...position, nodes: NODES, top: 1 };
  binary.stdin.write(`${JSON.stringify({ op: "analyze", ...fields })}\n`);
  count("native", JSON.parse((await replies.next()).value));
  count("wasm", await engine.request("analyze", fields));
}
binary.stdin.end();

for (const [build, { nodes, ms }] of Object.entries(totals)) {
  console.log(`${build}: ${nodes} nodes, ${Math.round((1000 * nodes) / ms)} a second`);
}
const { native, wasm } = totals;
console.log(`wasm / native: ${((wasm.nodes * native.ms) / (wasm.ms * native.nodes)).toFixed(2)}`);
