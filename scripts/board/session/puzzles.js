// A supply of puzzles: new ones from the engine's own games, or those in the visitor's.

/** @import { Puzzle, Rule } from "wuzi" */
/** @import { Ask } from "../engine/client.js" */
/** @import { Position } from "../game/position.js" */

import { entries } from "../storage/shelf.js";

const NODES = 20_000;
const BATCH = 4;
/** After so many requests, the nearest puzzle will do. */
const PATIENCE = 3;
/** Levels. */
const NEAR = 1;

/** @param {Puzzle} puzzle */
export const keyOf = ({ black, white }) => `${black.join("")} ${white.join("")}`;

/** @param {Puzzle} puzzle @returns {Position} */
export function startOf({ size, rule, black, white, to_move }) {
  const moves = [...black, ...white];
  const colors = moves.map((_, index) => (index < black.length ? "black" : "white"));
  return { size, rule, moves, colors, setup: moves.length, to_move };
}

export class Supply {
  /** @type {Puzzle[]} */
  #found = [];
  /** @type {Set<string>} The stored games that have been searched, each as it then was. */
  #searched = new Set();
  #rule;

  /** @param {Rule} [rule] That of new puzzles. Without it, they come from the visitor's games. */
  constructor(rule) {
    this.#rule = rule;
  }

  /** @param {Ask} ask @param {number} level @param {string[]} seen The keys of those to pass over. */
  async next(ask, level, seen) {
    /** @param {Puzzle} puzzle */
    const distance = ({ difficulty }) => Math.abs(difficulty - level);
    for (let requests = 0; ; requests++) {
      this.#found = this.#found.filter((puzzle) => !seen.includes(keyOf(puzzle)));
      const [nearest] = this.#found.sort((a, b) => distance(a) - distance(b));
      if (nearest && (distance(nearest) <= NEAR || requests >= PATIENCE)) return nearest;
      const more = await this.#more(ask);
      if (!more) return nearest;
      this.#found.push(...more);
    }
  }

  /** Undefined once there are no more. @param {Ask} ask */
  async #more(ask) {
    if (this.#rule) {
      const { puzzles } = await ask("puzzles", { rule: this.#rule, count: BATCH, nodes: NODES });
      return puzzles.length ? puzzles : undefined;
    }
    for (const { id, revision, position } of await entries().catch(() => [])) {
      const key = `${id} ${revision}`;
      if (!position.moves.length || this.#searched.has(key)) continue;
      const { puzzles } = await ask("puzzles", { ...position, nodes: NODES }).catch((error) => {
        // A stored line may break the rules.
        if (["illegal_move", "game_over"].includes(error.code)) return { puzzles: [] };
        throw error;
      });
      this.#searched.add(key);
      return puzzles;
    }
    return undefined;
  }
}
