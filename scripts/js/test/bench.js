// The searches of `wuzi bench` as requests, and their signature.

import { readFileSync } from "node:fs";

/** @param {string} path */
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

export const depth = 14;
export const signature = Number(read("tests/bench-signature.txt"));
export const positions = [...read("src/study/bench.txt").matchAll(/(\S+) (\d+) (\w+)/g)].map(
  ([, rule, size, moves]) => ({
    rule: /** @type {import("wuzi").Rule} */ (rule),
    size: Number(size),
    moves,
  }),
);
