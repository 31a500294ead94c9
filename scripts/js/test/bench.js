// The searches of `wuzi bench` as requests, and the signature that the manual gives for them.

import { readFileSync } from "node:fs";

/** @param {string} path */
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

export const depth = 14;
export const signature = Number(read("docs/performance.md").match(/`(\d+) nodes`/)?.[1]);
export const positions = [...read("src/study/bench.txt").matchAll(/(\S+) (\d+) (\w+)/g)].map(
  ([, rule, size, moves]) => ({
    rule: /** @type {import("wuzi").Rule} */ (rule),
    size: Number(size),
    moves,
  }),
);
