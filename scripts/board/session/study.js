// Walking and changing the tree of variations.

/** @import { TreeNode } from "../game/tree.js" */
/** @import { Session } from "./session.js" */

import { commentOf, toggledLabel, withComment } from "../game/annotations.js";
import { compose, inverse } from "../game/orientation.js";
import { after } from "../game/position.js";
import { transpositions } from "../game/transposition.js";
import { say } from "../text/text.js";

export class Study {
  /** @type {string | undefined} What a click writes on a point. Undefined while clicks are moves. */
  labelText;
  /** @type {TreeNode[]} The moves that the latest clicks in a row have added. */
  #trail = [];
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string} point */
  move(point) {
    const { game, proving } = this.#session;
    const { cursor, edits } = game;
    if (this.#trail.at(-1) !== cursor) this.#trail = [];
    const isNew = !cursor.children.some((child) => child.point === point);
    if (isNew && !proving.attempt && this.#transpose(point)) return;
    this.follow([point]);
    if (game.edits !== edits) this.#trail.push(game.cursor);
    proving.answer();
  }

  /** Goes to where the tree has more to say of the position after a move, if it has. @param {string} point */
  #transpose(point) {
    const { game, notify } = this.#session;
    const { cursor, position, orientation } = game;
    const found = [...transpositions(game.root, after(position, [point]))].find(
      ({ node }) => node.children.length || commentOf(node),
    );
    if (!found) return false;
    // The moves that only led here would litter a library.
    const [first] = this.#trail;
    const isLitter = first
      ?.subtree()
      .every((it) => this.#trail.includes(it) && !Object.keys(it.properties).length);
    const way = first && isLitter ? this.#trail : [];
    if (way[0]) game.edit().remove(way[0]);
    // The stones stay where they are on the screen.
    game.orientation = compose(inverse(found.orientation), orientation);
    game.go(found.node);
    const run = () => {
      const points = [...way.flatMap((node) => node.point ?? []), point];
      game.orientation = orientation;
      this.#session.show(
        game
          .edit()
          .addLine(way[0]?.parent ?? cursor, points)
          .at(-1),
      );
    };
    notify(say(found.orientation ? "foundTurned" : "foundTransposed"), {
      label: say("keepMine"),
      run,
    });
    return true;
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
    const { cursor: node, tip, opening } = game;
    const [count, index] = [node.subtree().length, node.parent?.children.indexOf(node) ?? 0];
    game.edit().remove(node);
    const tipAfter = game.tip;
    const run = () => {
      if (!node.parent?.isInTree || node.isInTree) return;
      game.edit().restore(node, index);
      if (game.tip === tipAfter) Object.assign(game, { tip, opening });
      this.#session.show(node);
    };
    notify(say("branchDeleted", count), { label: say("restore"), run });
  }

  /** @param {string} text */
  comment(text) {
    const { game } = this.#session;
    game.edit(game.cursor).annotate(game.cursor, withComment(game.cursor, text));
  }

  /** @param {string} point */
  toggleLabel(point) {
    const { game } = this.#session;
    game.edit().annotate(game.cursor, toggledLabel(game.cursor, point, this.labelText ?? ""));
  }
}
