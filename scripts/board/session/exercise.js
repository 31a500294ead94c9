// One position to solve: the visitor's tries, and the engine's answers to them.

/** @import { Candidate, Puzzle, ReviewedMove, Status } from "wuzi" */
/** @import { Ask } from "../engine/client.js" */
/** @import { Position } from "../game/position.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */

import { after } from "../game/position.js";
import { POSITION_MS } from "./review.js";

/** Many times what a puzzle took to prove, so that no right move is called wrong. */
const PROOF_NODES = 400_000;

/**
 * @typedef {object} Problem A puzzle, or the position before a reviewed `mistake`.
 * @property {Position} start
 * @property {string[]} answers
 * @property {Puzzle} [puzzle]
 * @property {TreeNode} [mistake]
 */

/**
 * @typedef {object} Attempt It is replaced at each move.
 * @property {string[]} moves
 * @property {"solved" | "failed"} [verdict]
 * @property {Status} [status] Undefined until the engine has answered the last move.
 * @property {ReviewedMove} [reviewed] What it made of a try at a better move.
 * @property {{line?: Candidate}} [hint]
 */

export class Exercise {
  /** @type {Attempt} */
  attempt = { moves: [] };
  /** True until the first hint or wrong move. */
  isClean = true;

  /** @param {Problem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  get position() {
    return after(this.problem.start, this.attempt.moves);
  }

  /** @returns {"vcf" | "vct"} Those that the winner may use. */
  get attacks() {
    return ["vcf", "trap"].includes(this.problem.puzzle?.kind ?? "") ? "vcf" : "vct";
  }

  /** A puzzle that has gone wrong can be played out. */
  get takesMoves() {
    const { status, verdict } = this.attempt;
    return Boolean(status?.can_move && (this.problem.puzzle ? verdict !== "solved" : !verdict));
  }

  /** @param {string} point */
  move(point) {
    const { moves, verdict } = this.attempt;
    this.attempt = { moves: [...moves, point], verdict };
  }

  restart() {
    this.attempt = { moves: [] };
  }

  askForHint() {
    if (this.attempt.verdict) this.restart();
    this.attempt.hint = {};
    this.isClean = false;
  }

  /** @returns {Task | undefined} */
  wants() {
    const { attempt, position } = this;
    const { hint } = attempt;
    const onFailure = () => attempt.moves.length && this.restart();
    if (!attempt.status) return { key: [attempt], run: (ask) => this.#answer(ask), onFailure };
    if (!hint || hint.line) return undefined;
    return {
      key: [hint],
      run: async (ask) => {
        const proved = attempt.moves.length
          ? (await this.#solve(ask, position)).move
          : this.problem.answers[0];
        const include = [proved ?? (await bestMove(ask, position))];
        // Only the move's tags are wanted.
        [hint.line] = (await ask("analyze", { ...position, include, top: 1, depth: 1 })).lines;
      },
      onFailure,
    };
  }

  /** @param {Ask} ask */
  async #answer(ask) {
    const { position, problem } = this;
    const next = { ...this.attempt, status: await ask("status", position) };
    const tried = next.moves.at(-1);
    if (tried && problem.mistake) {
      const request = { ...position, setup: position.moves.length - 1, time_ms: POSITION_MS };
      [next.reviewed] = (await ask("review", request)).moves;
      // The review's own word holds, whatever a second search makes of these two moves.
      const isGood = problem.answers.includes(tried) || !next.reviewed?.verdict;
      next.verdict = isGood && tried !== problem.mistake.point ? "solved" : "failed";
    } else if (tried && problem.puzzle?.kind === "defence" && !next.verdict) {
      next.verdict = problem.answers.includes(tried) ? "solved" : "failed";
    }
    if (tried && problem.puzzle && next.verdict !== "solved") {
      if (next.status.can_move) {
        const { result, line } = await this.#solve(ask, position);
        if (result !== "loss") next.verdict = "failed";
        const reply = line[0] ?? (await bestMove(ask, position));
        next.moves = [...next.moves, reply];
        next.status = await ask("status", after(position, [reply]));
      }
      const hasWon = next.status.outcome?.winner === problem.start.to_move;
      if (!next.status.can_move) next.verdict ??= hasWon ? "solved" : "failed";
    }
    this.isClean &&= next.verdict !== "failed";
    this.attempt = next;
  }

  /** @param {Ask} ask @param {Position} position */
  #solve(ask, position) {
    return ask("solve", { ...position, only: this.attacks, nodes: PROOF_NODES });
  }
}

/** @param {Ask} ask @param {Position} position */
const bestMove = async (ask, position) =>
  (await ask("move", { ...position, time_ms: POSITION_MS })).move;
