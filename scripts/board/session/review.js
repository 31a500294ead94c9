// The review of a line: the engine writes its notes and better lines, as it does in a file.

/** @import { RecordNode, ReviewedMove } from "wuzi" */
/** @import { Ask } from "../engine/client.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { setsUp } from "../game/position.js";
import { blacksRate, rate } from "../game/rates.js";
import { fromRecord, toNodes } from "../game/record.js";
import { say } from "../text/text.js";

export const POSITION_MS = 400;
/** The moves in one request. Few, so that marks appear early and a stop loses little. */
const BATCH = 5;

/** @typedef {{left: TreeNode[], total: number, faults: number}} Progress */

/** @param {TreeNode | undefined} node @param {ReviewedMove} reviewed */
function rateAround(node, { color, black_win_rate, best, best_win_rate }) {
  if (!node?.parent) return;
  if (!node.rating) rate(node, { rate: black_win_rate, ms: POSITION_MS });
  rate(node.parent, { rate: blacksRate(best_win_rate, color), ms: POSITION_MS, best });
}

/** The moves that could have been played in place of this one. @param {TreeNode} node */
const rivals = (node) => node.parent?.children.filter((child) => child !== node) ?? [];

export class Review {
  /** @type {Progress | undefined} */
  progress;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {TreeNode[]} The moves of the line that is shown, after any set-up stones. */
  get moves() {
    const { game } = this.#session;
    const line = game.cursor.line();
    const played = line.slice(line.findLastIndex(setsUp) + 1);
    return played.filter((node) => node.point && game.verdicts.get(node) !== null);
  }

  start() {
    const left = this.moves;
    this.progress = left.length ? { left, total: left.length, faults: 0 } : undefined;
  }

  stop() {
    this.progress = undefined;
  }

  /** It works back from the end, so that each search knows what the later ones found. @returns {Task | undefined} */
  wants() {
    const { progress } = this;
    const last = progress?.left.at(-1);
    if (!progress || !last) return undefined;
    const { game, notify } = this.#session;
    const batch = progress.left.slice(-BATCH);
    const position = game.positionAt(last);
    return {
      key: [progress, last],
      run: async (ask) => {
        const setup = position.moves.length - batch.length;
        const { moves } = await ask("review", { ...position, setup, time_ms: POSITION_MS });
        await this.#annotate(ask, batch, moves, progress);
        for (const [index, reviewed] of moves.entries()) rateAround(batch[index], reviewed);
        progress.faults += moves.filter(({ verdict }) => verdict).length;
        progress.left.splice(-BATCH);
        if (progress.left.length) return;
        this.stop();
        notify(say("reviewed", progress.faults));
      },
      onFailure: () => this.stop(),
    };
  }

  /**
   * Sends only the way through the batch, as the main line, and the variations on the batch.
   * @param {Ask} ask @param {TreeNode[]} batch @param {ReviewedMove[]} moves @param {Progress} progress
   * @returns {Promise<void>}
   */
  async #annotate(ask, batch, moves, progress) {
    const { game, settings, name } = this.#session;
    const { size, rule, edits } = game;
    const path = batch.at(-1)?.path() ?? [];
    const following = new Map(path.map((node, index) => [node, path[index + 1]]));
    const nodes = game.root.subtree((node) => {
      const next = following.get(node);
      if (next) return batch.includes(next) ? [next, ...rivals(next)] : [next];
      return following.has(node) ? [] : node.children;
    });
    const review = moves.map((it) => ({
      ...it,
      move: name(it.move),
      reason: it.reason && { ...it.reason, move: name(it.reason.move) },
      line: it.line.map(name),
    }));
    /** @param {RecordNode[]} tree */
    const annotated = async (tree) => {
      const record = { version: 2, size, rule, tree };
      const file = await ask("write", { record, review, format: "json", origin: settings.origin });
      return fromRecord(JSON.parse(file.text ?? "")).line();
    };
    const twins = await annotated(toNodes(nodes));
    // Without people's comments, the line shows which words are the engine's.
    const bare = await annotated(
      toNodes(path).map(({ properties: { C, ...properties } = {}, ...node }) => ({
        ...node,
        properties,
      })),
    );
    // The answer would undo an edit that was made meanwhile.
    if (game.edits !== edits) return this.#annotate(ask, batch, moves, progress);
    game.edit(progress);
    for (const [index, twin] of twins.entries()) {
      const node = path[index];
      const reviewed = node && moves[batch.indexOf(node)];
      if (!node?.parent || !reviewed) continue;
      const cleared = Object.fromEntries(Object.keys(node.properties).map((key) => [key, []]));
      game.annotate(node, { ...cleared, ...twin.properties });
      node.finding = { ...reviewed, note: bare[index]?.properties.C?.[0] ?? "" };
      game.graft(node.parent, rivals(node), rivals(twin));
    }
  }
}
