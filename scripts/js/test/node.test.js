import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startEngine, WuziError } from "wuzi";
import { depth, positions, signature } from "./bench.js";

const stored = (name) => readFileSync(new URL(`../../../${name}.weights`, import.meta.url));
// The built-in network changes with every round of training.
const engine = await startEngine({ hash_mb: 8, weights: stored("tests/data/network-v4") });
after(() => engine.close());

const ENDLESS = { moves: "h8i9", rule: "renju", infinite: true };

/** Starts a search that only a stop ends, and waits until it runs. */
async function underWay(searcher, op = "analyze", signal = undefined) {
  let reply;
  await new Promise((onReport, reject) => {
    reply = searcher.request(op, ENDLESS, { onReport, signal });
    reply.catch(reject);
  });
  return { reply };
}

test("the bench signature is the native one", async () => {
  let nodes = 0;
  for (const position of positions) {
    const fresh = await startEngine();
    nodes += (await fresh.request("analyze", { ...position, depth, top: 1 })).lines[0].nodes;
    fresh.close();
  }
  assert.equal(nodes, signature);
});

test("a game is played to its end, reviewed, written and read back", async () => {
  const game = { size: 9, moves: [] };
  while (!(await engine.request("status", game)).outcome) {
    const level = game.moves.length % 2 ? 1 : 8;
    game.moves.push((await engine.request("move", { ...game, level })).move);
  }
  const review = await engine.request("review", { ...game, nodes: 200 });
  assert.equal(review.moves.length, game.moves.length);
  const { record } = await engine.request("read", {
    text: (await engine.request("write", game)).text,
  });
  assert.equal(record.moves.length, game.moves.length);
});

test("a win is proved, and its proof verified", async () => {
  const puzzle = { black: "h8i8j9j10", white: "a1a15o1o15", to_move: "black" };
  const { result, proof } = await engine.request("solve", { ...puzzle, nodes: 1e6, proof: true });
  assert.equal(result, "win");
  assert.equal((await engine.request("verify", { proof })).valid, true);
});

test("a host gets threats, tags, advice, batches, pictures and seeds", async () => {
  const moves = "h8a1i8a3j8a5k8";
  const { threats, dead } = await engine.request("status", { moves });
  assert.deepEqual([threats.black.five, dead], [["g8", "l8"], false]);
  const { tags, resign } = await engine.request("move", { moves, nodes: 100 });
  assert.deepEqual([tags, resign], [[], true]);
  const board = Array.from({ length: 5 }, (_, row) => Array(5).fill(row === 2 ? 1 : 0));
  const { evaluations } = await engine.request("evaluate", { positions: ["h8", board] });
  assert.deepEqual([evaluations[0].policy.length, evaluations[1].win_rate], [15, 0]);
  assert.match((await engine.request("write", { moves, format: "svg" })).text, /^<svg/);
  const seeded = async () => ({
    ...(await engine.request("move", { moves: "h8i9", nodes: 2000, seed: 1 })),
    ms: 0,
  });
  assert.deepEqual(await seeded(), await seeded());
});

test("a time limit ends a search", async () => {
  assert.match((await engine.request("move", { moves: "h8i9", time_ms: 30 })).move, /^[a-o]\d+$/);
});

test("a refusal rejects with its code and cause", async () => {
  const refusals = [
    ["move", { moves: "h8h8" }, "illegal_move", /h8 is occupied/],
    ["move", { time_ms: NaN }, "bad_request", /time_ms must be/],
    ["move", { time_ms: 10n }, "bad_request", /BigInt/],
    ["move", { time: 5 }, "bad_request", /unknown field/],
    ["move", "h8i9", "bad_request", /must be an object/],
    ["read", { text: "(;GM[4]" }, "bad_record", /./],
    ["dance", {}, "bad_request", /unknown op/],
  ];
  for (const [op, fields, code, message] of refusals) {
    await assert.rejects(engine.request(op, fields), { name: "WuziError", code, message });
  }
});

test("status is answered during a search, and stop ends all searches in order", async () => {
  const ended = [];
  const { reply } = await underWay(engine);
  reply.then(({ lines }) => ended.push(lines.length));
  engine.request("move", ENDLESS).then(({ move }) => ended.push(typeof move));
  assert.equal((await engine.request("status", { moves: "h8" })).to_move, "white");
  assert.deepEqual(ended, []);
  await engine.stop();
  assert.deepEqual(ended, [3, "string"]);
});

test("the stop op acts as the method does", async () => {
  const { reply } = await underWay(engine, "solve");
  await assert.rejects(engine.request("stop", { target: 1 }), { message: /signal/ });
  await engine.request("stop");
  assert.equal((await reply).result, "unknown");
});

test("a signal stops its own search alone", async () => {
  const controller = new AbortController();
  const { reply } = await underWay(engine, "analyze", controller.signal);
  const next = engine.request("move", { moves: "h8i9g10", depth: 9 });
  controller.abort();
  assert.ok((await reply).lines[0].move);
  assert.equal((await next).depth, 9);
  assert.ok((await engine.request("move", ENDLESS, { signal: AbortSignal.abort() })).move);
});

test("closing rejects what is unanswered, and all that follows", async () => {
  const doomed = await startEngine({ hash_mb: 1 });
  const { reply } = await underWay(doomed);
  doomed.close();
  await assert.rejects(reply, { code: "closed" });
  await assert.rejects(doomed.request("status"), WuziError);
});

test("options apply, and a bad one is named", async () => {
  const weights = stored("src/eval/patterns");
  const scores = [];
  for (const options of [{ weights }, { eval: "patterns" }, {}]) {
    const fresh = await startEngine(options);
    const { lines } = await fresh.request("analyze", { moves: "h8i9g10", depth: 5 });
    scores.push(lines.map(({ score }) => score));
    fresh.close();
  }
  assert.deepEqual(scores[0], scores[1]);
  assert.notDeepEqual(scores[0], scores[2]);

  const faults = [
    [{ hash_mb: 0 }, /hash_mb must be/],
    [{ threads: 2 }, /unknown field "threads"/],
    [{ eval: "best" }, /unknown evaluation/],
    [{ weights: "file" }, /Uint8Array/],
    [{ weights: weights.subarray(0, 99) }, /cannot load weights/],
  ];
  for (const [options, message] of faults) {
    await assert.rejects(startEngine(options), { code: "cannot_start", message });
  }
});

test("node waits for a search, but not for an idle engine", () => {
  const program = `const engine = await (await import("wuzi")).startEngine();
    engine.request("move", { moves: "h8a1i8a3j8a5k8g8" }).then(({ move }) => console.log(move));`;
  const options = { cwd: new URL(".", import.meta.url), encoding: "utf8", timeout: 60_000 };
  const flags = ["--input-type=module", "--eval", program];
  assert.equal(execFileSync(process.execPath, flags, options).trim(), "l8");
});
