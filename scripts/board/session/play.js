// A game against the engine: whose turn it is, the engine's moves, hints and taking back.

/** @import { Candidate, Color } from "wuzi" */
/** @import { Terms } from "../game/game.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { blacksRate, rate } from "../game/rates.js";
import { say } from "../text/text.js";

const HINTS = 3;
/** Forced moves come at once, which is too fast to watch. */
export const WATCH_PAUSE_MS = 250;

export class Play {
  /** @type {{node: TreeNode, verdicts: object, lines?: Candidate[]} | undefined} */
  #hint;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Terms["side"]} */
  get side() {
    return this.#session.opening.personsColor ?? this.#session.game.terms.side;
  }

  /** @returns {boolean} */
  get takesMoves() {
    const { game, opening } = this.#session;
    if (opening.state) return opening.takesPoints;
    const isPastOpening = game.cursor.number >= (game.opening?.end ?? 0);
    return isPastOpening && this.isPerson(game.position.to_move) && game.isOpenAt(game.cursor);
  }

  /** @returns {boolean} */
  get isThinking() {
    const { game, opening } = this.#session;
    if (game.terms.paused) return false;
    if (opening.state) return !opening.isPersonsTurn;
    const status = game.verdicts.get(game.tip);
    return Boolean(status?.can_move && !this.isPerson(status.to_move));
  }

  /** The hint for the node that is shown. It has no `lines` while it is being worked out. */
  get hint() {
    const { cursor, verdicts } = this.#session.game;
    return this.#hint?.node === cursor && this.#hint.verdicts === verdicts ? this.#hint : undefined;
  }

  /** @returns {boolean} */
  get canHint() {
    const { game, opening, isReady } = this.#session;
    return isReady && !opening.state && game.isOpenAt(game.cursor);
  }

  /** @returns {boolean} */
  get canUndo() {
    const { opening } = this.#session;
    return opening.state ? opening.points.length > 0 : Boolean(this.#lastOwnMove());
  }

  /** @param {Color} color */
  isPerson(color) {
    return this.side === color || this.side === "both";
  }

  /** After a change of rule the game may have ended earlier. The later moves stay in the tree. */
  settle() {
    const { game } = this.#session;
    while (game.verdicts.get(game.tip) === null && game.tip.parent) {
      if (game.view === "play" && game.cursor === game.tip) game.go(game.tip.parent);
      game.setTip(game.tip.parent);
    }
  }

  /** @returns {Task | undefined} */
  wants() {
    const isEnginesMove = this.isThinking && !this.#session.opening.state;
    return this.#hinting() ?? (isEnginesMove ? this.#thinking() : undefined);
  }

  /** A move made while looking back starts a new main line. @param {string} point */
  move(point) {
    const { game, notify } = this.#session;
    const { next } = game.cursor;
    if (next && next.point !== point) notify(say("branchKept"));
    game.edit().tip = game.cursor;
    this.extend([point]);
  }

  /** Plays on at the tip, as part of an edit. @param {string[]} points */
  extend(points) {
    const { game } = this.#session;
    const [before, isNew] = [game.tip, game.tip.children[0]?.point !== points[0]];
    game.tip = game.addLine(before, points).at(-1) ?? before;
    game.promote(game.tip);
    if (isNew) game.annotate(game.root, { RE: [] });
    // A visitor who is looking back is not disturbed.
    const shown = game.cursor === before ? game.tip : game.cursor;
    for (const node of [game.tip, shown]) game.go(node);
  }

  /** Takes back the visitor's last move that is shown. Moves that are not shown are never deleted. */
  undo() {
    const { game, opening } = this.#session;
    if (opening.state) return opening.takeBack();
    const own = this.#lastOwnMove();
    if (!own?.parent) return;
    const shown = game.cursor.path();
    if (own.subtree().every((node) => shown.includes(node))) game.edit().remove(own);
    game.tip = own.parent;
    game.go(own.parent);
    game.terms.paused = game.terms.side === "watch";
  }

  askForHint() {
    const { cursor, verdicts } = this.#session.game;
    if (this.canHint && (!this.hint || this.hint.lines)) this.#hint = { node: cursor, verdicts };
  }

  /** The visitor plays on against the engine from what is shown, with the side to move. */
  takeOver() {
    const { game, opening } = this.#session;
    if (opening.state && game.cursor === game.tip) opening.takeOver();
    else game.setTip(game.cursor);
    Object.assign(game.terms, { side: game.position.to_move, paused: false });
  }

  #lastOwnMove() {
    const { cursor, opening } = this.#session.game;
    return cursor.path().findLast(({ color, number }) => {
      const isOwn = color && (this.side === "watch" || this.isPerson(color));
      return isOwn && number > (opening?.end ?? 0);
    });
  }

  /** @returns {Task} */
  #thinking() {
    const { game } = this.#session;
    const { level, timeMs, side } = game.terms;
    return {
      key: ["move", game.verdicts, game.tip, level, timeMs],
      run: async (ask) => {
        if (side === "watch") await pause(WATCH_PAUSE_MS);
        const { move } = await ask("move", {
          ...game.positionAt(game.tip),
          level,
          time_ms: timeMs,
        });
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
