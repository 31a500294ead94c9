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
 * @property {Map<string, Color>} stones Those off a smaller board come back on a larger one.
 * @property {Color | "erase"} tool
 */

export class Editor {
  /** @type {Draft | undefined} */
  draft;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Position | undefined} */
  get position() {
    if (!this.draft) return undefined;
    const { size, rule, to_move, stones } = this.draft;
    const shown = new Map([...stones].filter(([point]) => isOnBoard(point, size)));
    const [moves, colors] = [[...shown.keys()], [...shown.values()]];
    return { size, rule, moves, colors, setup: shown.size, to_move };
  }

  start() {
    const { position } = this.#session.game;
    const { size, rule, to_move } = position;
    this.draft = { size, rule, to_move, stones: stonesOf(position), tool: to_move };
  }

  /** @param {string} point */
  place(point) {
    if (!this.draft) return;
    const { stones, tool } = this.draft;
    if (tool === "erase" || stones.get(point) === tool) stones.delete(point);
    else stones.set(point, tool);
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
    const properties = setUpProperties(stonesOf(position), position.to_move);
    const game = new Game(position.size, position.rule, new TreeNode(undefined, { properties }));
    game.terms = { ...session.game.terms, side: "both" };
    game.view = "study";
    session.replace(game);
  }
}
