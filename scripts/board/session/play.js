// A game against the engine: whose turn it is, the engine's moves, hints and taking back.

/** @import { Candidate, Color } from "wuzi" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { blacksRate, rate } from "../game/rates.js";
import { endingOf } from "../game/result.js";
import { say } from "../text/text.js";

const HINTS = 3;
/** Forced moves come at once, which is too fast to watch. */
export const WATCH_PAUSE_MS = 250;

export class Play {
  /** @type {{node: TreeNode, verdicts: object, lines?: Candidate[]} | undefined} */
  #hint;
  /** @type {WeakSet<TreeNode>} The moves that were made in this view. */
  #played = new WeakSet();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Color} The colour of whoever must act at the tip. */
  get actor() {
    const { game, opening } = this.#session;
    return opening.state?.actor ?? game.positionAt(game.tip).to_move;
  }

  /** @returns {boolean} Whether the game has ended at its tip. */
  get isOver() {
    const { game } = this.#session;
    return !game.isOpenAt(game.tip) || Boolean(game.resultAt(game.tip));
  }

  /** @returns {boolean} Whether the game itself is being played, and not a trial. */
  get isLive() {
    const { tip, root, isRecord, isAttributed } = this.#session.game;
    return !this.isOver && (tip === root.end || !isRecord) && !isAttributed;
  }

  /** @returns {boolean} Whether the visitor plays, and does not just watch or look through a record. */
  get isContest() {
    const { color, terms, isLoaded } = this.#session.game;
    return Boolean(color) || (terms.side === "both" && !isLoaded);
  }

  /** @returns {boolean} */
  get takesMoves() {
    const { game, opening } = this.#session;
    const { cursor } = game;
    if (opening.state) return opening.takesPoints;
    if (game.opening && (!game.opening.isOver || cursor.number < game.opening.stones)) return false;
    if (this.isContest && game.resultAt(cursor)) return false;
    return this.isPerson(game.position.to_move) && game.isOpenAt(cursor);
  }

  /** @returns {boolean} */
  get isThinking() {
    const { game, opening } = this.#session;
    if (game.terms.paused || this.isOver || opening.known.isStuck) return false;
    return game.verdicts.has(game.tip) && !this.isPerson(this.actor);
  }

  /** The hint for the node that is shown. It has no `lines` while it is being worked out. */
  get hint() {
    const { cursor, verdicts } = this.#session.game;
    return this.#hint?.node === cursor && this.#hint.verdicts === verdicts ? this.#hint : undefined;
  }

  /** @returns {boolean} */
  get canHint() {
    const { game, opening, isReady } = this.#session;
    return isReady && (opening.state ? opening.choices.length > 0 : game.isOpenAt(game.cursor));
  }

  /** @returns {boolean} */
  get canUndo() {
    const { opening } = this.#session;
    return Boolean(this.#lastOwnMove()) || opening.canUndo;
  }

  /** @param {Color} color */
  isPerson(color) {
    return [color, "both"].includes(this.#session.game.terms.side);
  }

  /** After a change of rule the game may have ended earlier. The later moves stay in the tree. */
  settle() {
    const { game } = this.#session;
    while (game.verdicts.get(game.tip) === null && game.tip.parent) {
      if (game.view === "play" && game.cursor === game.tip) game.go(game.tip.parent);
      game.setTip(game.tip.parent);
    }
    const status = game.verdicts.get(game.tip);
    if (!status || status.can_move || !game.tip.parent || game.tip !== game.root.end) return;
    if (!game.resultAt(game.tip) && (!game.isLoaded || this.#played.has(game.tip)))
      game.conclude({ winner: endingOf(status).winner });
  }

  /** @returns {Task | undefined} */
  wants() {
    const isEnginesMove = this.isThinking && !this.#session.opening.state;
    return this.#hinting() ?? (isEnginesMove ? this.#thinking() : undefined);
  }

  /** A move made while looking back starts a new main line, or in a record a variation. @param {string} point */
  move(point) {
    const { game, notify, clock } = this.#session;
    const { cursor, isRecord } = game;
    const isKnown = cursor.children.some((child) => child.point === point);
    if (cursor.next ? !isKnown : game.isClosedAt(cursor))
      notify(say(isRecord ? "trial" : "branchKept"));
    clock.press();
    game.edit().tip = cursor;
    this.extend([point]);
  }

  /** Plays on at the tip, as part of an edit. @param {string[]} points */
  extend(points) {
    const { game } = this.#session;
    const [before, known] = [game.tip, game.tip.children];
    const added = game.addLine(before, points);
    for (const node of added) if (!known.includes(node)) this.#played.add(node);
    game.tip = added.at(-1) ?? before;
    if (!game.isRecord) game.promote(game.tip);
    // A visitor who is looking back is not disturbed.
    const shown = game.cursor === before ? game.tip : game.cursor;
    for (const node of [game.tip, shown]) game.go(node);
  }

  /** Takes back the visitor's last move or step that is shown. */
  undo() {
    const { game, opening } = this.#session;
    const before = this.#lastOwnMove()?.parent;
    if (!before) return opening.undo();
    game.edit();
    this.takeBackTo(before, game.cursor);
  }

  /**
   * Has the game go on from an earlier node, as part of an edit. The moves from there to `end` are
   * deleted, unless they are a record's, or something else hangs on them.
   * @param {TreeNode} node @param {TreeNode} end
   */
  takeBackTo(node, end) {
    const { game } = this.#session;
    const path = end.path();
    const undone = path.slice(path.indexOf(node) + 1);
    /** @param {TreeNode} it @param {number} index */
    const isBare = (it, index) =>
      it.children.every((child) => child === undone[index + 1]) &&
      !Object.keys(it.properties).length &&
      (!game.isRecord || (this.#played.has(it) && !game.resultAt(it)));
    game.tip = node;
    game.go(node);
    if (undone[0] && undone.every(isBare)) game.remove(undone[0]);
    game.terms.paused = game.terms.side === "watch";
  }

  askForHint() {
    const { game, opening } = this.#session;
    const { cursor, verdicts } = game;
    if (opening.state) opening.askForHint();
    else if (this.canHint && (!this.hint || this.hint.lines))
      this.#hint = { node: cursor, verdicts };
  }

  /** The visitor plays on against the engine from what is shown, with the side to move. */
  takeOver() {
    const { game } = this.#session;
    const { cursor } = game;
    this.#session.setView("play");
    game.go(game.isClosedAt(cursor) ? game.edit().sequel(cursor) : cursor);
    game.setTip(game.cursor);
    Object.assign(game.terms, { side: this.actor, paused: false });
  }

  #lastOwnMove() {
    const { cursor, opening, terms } = this.#session.game;
    return cursor.path().findLast(({ color, number }) => {
      const isOwn = color && (terms.side === "watch" || this.isPerson(color));
      return isOwn && number > (opening?.stones ?? 0);
    });
  }

  /** @returns {Task} */
  #thinking() {
    const { game, clock } = this.#session;
    const { level, timeMs, side } = game.terms;
    return {
      key: ["move", game.verdicts, game.tip, level, timeMs],
      run: async (ask) => {
        if (side === "watch") await pause(WATCH_PAUSE_MS);
        const times = this.isLive ? game.clock : null;
        const { move } = await ask("move", {
          ...game.positionAt(game.tip),
          level,
          time_ms: timeMs,
          time_left_ms: times?.[this.actor],
          increment_ms: times?.incrementMs,
        });
        clock.press();
        game.edit();
        this.extend([move]);
      },
    };
  }

  /** @returns {Task | undefined} */
  #hinting() {
    const { hint } = this;
    const { position, terms } = this.#session.game;
    if (!hint || hint.lines) return undefined;
    return {
      key: [hint],
      run: async (ask) => {
        const { lines } = await ask("analyze", { ...position, top: HINTS, time_ms: terms.timeMs });
        hint.lines = lines;
        for (const { move, win_rate } of lines.slice(0, 1)) {
          rate(hint.node, {
            rate: blacksRate(win_rate, position.to_move),
            ms: terms.timeMs,
            best: move,
          });
        }
      },
      onFailure: () => {
        this.#hint = undefined;
      },
    };
  }
}
