// The solver's search for a proof, and then the proof's answers to the visitor's defences.

/** @import { Color, Proof } from "wuzi" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { other } from "../game/points.js";

/** @typedef {{move?: string, replies?: Record<string, number>, otherwise?: number}} Step */

/**
 * @typedef {object} Attempt
 * @property {TreeNode} start
 * @property {"vcf" | "vct"} [only]
 * @property {number} nodes
 * @property {Proof | null} [proof] Null if the solver has given up.
 * @property {boolean} [complete] It has tried every attack of the kind.
 * @property {Color} [winner]
 */

export class Proving {
  /** @type {Attempt | undefined} */
  #attempt;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Undefined also once the position has been deleted from the tree. */
  get attempt() {
    return this.#attempt?.start.isInTree ? this.#attempt : undefined;
  }

  /**
   * Where the cursor stands in the proof, unless it has left it.
   * @returns {{step: Step, awaitsDefence: boolean} | undefined}
   */
  get place() {
    const { start, proof, winner } = this.attempt ?? {};
    const path = this.#session.game.cursor.path();
    if (!start || !proof || !path.includes(start)) return undefined;
    const steps = /** @type {Step[]} */ (proof.nodes);
    let [step, awaitsDefence] = [steps[0], proof.result === "loss"];
    for (const { color, point } of path.slice(path.indexOf(start) + 1)) {
      if (!step || !point || (color !== winner) !== awaitsDefence) return undefined;
      if (awaitsDefence) step = steps[step.replies?.[point] ?? step.otherwise ?? -1];
      else if (point !== step.move) return undefined;
      awaitsDefence = !awaitsDefence;
    }
    return step && { step, awaitsDefence };
  }

  /** @param {Attempt["only"]} [only] @param {TreeNode} start */
  start(only, start = this.#session.game.cursor) {
    this.#attempt = { start, only, nodes: 0 };
  }

  close() {
    this.#attempt = undefined;
  }

  /** Goes back to the position that was proved, for another defence. */
  restart() {
    this.#session.game.go(this.attempt?.start);
    this.answer();
  }

  /** Plays the winner's move, if it is due. */
  answer() {
    const { step, awaitsDefence } = this.place ?? {};
    if (step?.move && !awaitsDefence) this.#session.study.follow([step.move]);
  }

  /** @returns {Task | undefined} */
  wants() {
    const { attempt } = this;
    if (!attempt || attempt.proof !== undefined) return undefined;
    const { game } = this.#session;
    const position = game.positionAt(attempt.start);
    return {
      key: [attempt],
      run: async (ask) => {
        const request = {
          ...position,
          only: attempt.only,
          proof: true,
          infinite: true,
          report_ms: 200,
        };
        const { result, nodes, proof, complete } = await ask("solve", request, (report) => {
          attempt.nodes = report.nodes;
          this.#session.update();
        });
        const winner = result === "win" ? position.to_move : other(position.to_move);
        Object.assign(attempt, { nodes, winner, complete, proof: proof ?? null });
        if (game.cursor === attempt.start) this.answer();
      },
      onFailure: () => this.close(),
    };
  }
}
