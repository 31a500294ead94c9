// The review of a line: its mistakes are marked, and each gets the better line as a branch.

/** @import { ReviewedMove } from "wuzi" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { VERDICTS } from "../game/annotations.js";
import { setsUp } from "../game/position.js";
import { blacksRate, rate } from "../game/rates.js";
import { say } from "../text/text.js";

const POSITION_MS = 400;
/** The moves in one request. Few, so that marks appear early and a stop loses little. */
const BATCH = 5;
const BRANCH_MOVES = 7;

/** @typedef {{left: TreeNode[], total: number, faults: number}} Progress */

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
        for (const [index, reviewed] of moves.entries())
          this.#mark(batch[index], reviewed, progress);
        progress.left.splice(-BATCH);
        if (progress.left.length) return;
        this.stop();
        notify(say("reviewed", progress.faults));
      },
      onFailure: () => this.stop(),
    };
  }

  /** @param {TreeNode | undefined} node @param {ReviewedMove} reviewed @param {Progress} progress */
  #mark(node, { color, black_win_rate, verdict, best, best_win_rate, line }, progress) {
    if (!node?.parent) return;
    const { game } = this.#session;
    if (!node.rating) rate(node, { rate: black_win_rate, ms: POSITION_MS });
    rate(node.parent, { rate: blacksRate(best_win_rate, color), ms: POSITION_MS, best });
    if (!verdict) return;
    progress.faults++;
    game.edit(progress).annotate(node, { MW: [], BM: [], ...VERDICTS[verdict] });
    game.addLine(node.parent, line.slice(0, BRANCH_MOVES));
  }
}
