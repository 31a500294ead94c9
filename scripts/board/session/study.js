// Walking and changing the tree of variations.

/** @import { Session } from "./session.js" */

import { asComment, toggledLabel } from "../game/annotations.js";
import { say } from "../text/text.js";

export class Study {
  /** @type {string | undefined} What a click writes on a point. Undefined while clicks are moves. */
  labelText;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {boolean} */
  get isInVariation() {
    const path = this.#session.game.cursor.path();
    return path.some((node) => node.parent && node.parent.children[0] !== node);
  }

  /** @param {string} point */
  move(point) {
    this.follow([point]);
    this.#session.proving.answer();
  }

  /** Adds a line after the cursor, and steps to its first move. @param {string[]} points */
  follow(points) {
    const { game } = this.#session;
    const { cursor, position } = game;
    const known = cursor.children.find(
      (it) => it.point === points[0] && it.color === position.to_move,
    );
    game.go(known && points.length === 1 ? known : game.edit().addLine(cursor, points)[0]);
  }

  /** Goes to the next or previous branch of the nearest fork. @param {1 | -1} step */
  switchBranch(step) {
    const { game } = this.#session;
    const branch = game.cursor.path().findLast(({ parent }) => parent?.children[1]);
    const siblings = branch?.parent?.children;
    if (siblings) game.go(siblings.at((siblings.indexOf(branch) + step) % siblings.length));
  }

  promote() {
    const { game } = this.#session;
    game.edit().promote(game.cursor);
  }

  remove() {
    const { game, notify } = this.#session;
    const count = game.cursor.subtree().length;
    game.edit().remove(game.cursor);
    const { edits } = game;
    const run = () => {
      // Undo would take back a later edit in its place.
      if (game.edits === edits) game.revert("undo");
      this.#session.update();
    };
    notify(say("branchDeleted", count), { label: say("restore"), run });
  }

  /** @param {string} text */
  comment(text) {
    const { game } = this.#session;
    game.edit(game.cursor).annotate(game.cursor, asComment(text));
  }

  /** @param {string} point */
  toggleLabel(point) {
    const { game } = this.#session;
    game.edit().annotate(game.cursor, toggledLabel(game.cursor, point, this.labelText ?? ""));
  }
}
