// Setting up a position. It becomes a new game, so the one that it started from is kept.

/** @import { Color, Rule } from "wuzi" */
/** @import { Position } from "../game/position.js" */
/** @import { Session } from "./session.js" */

import { asker } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { Game } from "../game/game.js";
import { isOnBoard } from "../game/points.js";
import { setUpProperties, stonesOf } from "../game/position.js";
import { TreeNode } from "../game/tree.js";
import { say } from "../text/text.js";

/**
 * @typedef {object} Draft
 * @property {number} size
 * @property {Rule} rule
 * @property {Color} to_move
 * @property {Record<string, Color>} stones Those off a smaller board come back on a larger one.
 * @property {Color | "erase"} tool
 */

/** A new study that starts from these stones. @param {Position} position @param {Game} like */
export function studyOf(position, like) {
  const properties = setUpProperties(stonesOf(position), position.to_move);
  const game = new Game(position.size, position.rule, new TreeNode(undefined, { properties }));
  game.terms = { ...like.terms, side: "both" };
  game.view = "study";
  return game;
}

export class Editor {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Draft | null} It is stored with the game. */
  get draft() {
    return this.#session.game.draft;
  }

  /** @returns {Position | undefined} */
  get position() {
    if (!this.draft) return undefined;
    const { size, rule, to_move, stones } = this.draft;
    const shown = new Map(Object.entries(stones).filter(([point]) => isOnBoard(point, size)));
    const [moves, colors] = [[...shown.keys()], [...shown.values()]];
    return { size, rule, moves, colors, setup: shown.size, to_move };
  }

  start() {
    const { game } = this.#session;
    const { size, rule, to_move } = game.position;
    const stones = Object.fromEntries(stonesOf(game.position));
    game.draft = { size, rule, to_move, stones, tool: to_move };
  }

  close() {
    this.#session.game.draft = null;
  }

  clear() {
    if (this.draft) this.draft.stones = {};
  }

  /** @param {string} point */
  place(point) {
    if (!this.draft) return;
    const { stones, tool } = this.draft;
    if (tool === "erase" || stones[point] === tool) delete stones[point];
    else stones[point] = tool;
  }

  async finish() {
    const { position, draft } = this;
    const session = this.#session;
    if (!position) return;
    try {
      await asker({ onDelay: (error) => session.complain(error) })("status", position);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      return session.notify(say("twoWinners"));
    }
    if (this.draft !== draft) return;
    const { game } = session;
    // The old game is stored without its draft.
    this.close();
    session.update();
    session.replace(Object.assign(studyOf(position, game), { orientation: game.orientation }));
  }
}
