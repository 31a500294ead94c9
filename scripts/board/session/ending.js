// The ways to end a game other than on the board, and the next game.

/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { Game, newClock } from "../game/game.js";
import { newOpening } from "../game/opening.js";
import { other } from "../game/points.js";
import { say } from "../text/text.js";

/** With fewer chances than this, the engine is glad of a draw. */
const HOPELESS = 0.02;

export class Ending {
  /** @type {TreeNode | undefined} Where a draw is on offer. */
  #offered;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {boolean} Whether the visitor has a game to give up. */
  get isPossible() {
    const { game, play } = this.#session;
    return play.isLive && play.isContest && game.tip.number > 0;
  }

  /** @returns {boolean} */
  get isOffering() {
    return this.#offered === this.#session.game.tip && this.isPossible;
  }

  resign() {
    const { game, play, notify } = this.#session;
    const loser = game.color ?? play.actor;
    game.endAtTip({ winner: other(loser), how: "resigned" });
    const run = () => {
      game.edit().annotate(game.root, { RE: [] });
      this.#session.update();
    };
    notify(say("resigned", say(loser)), { label: say("takeBack"), run });
  }

  offerDraw() {
    const { game } = this.#session;
    if (game.color) this.#offered = game.tip;
    else game.endAtTip({ winner: null });
  }

  /** The same terms, with the other colour than the visitor began with. */
  rematch() {
    const { size, rule, terms, color, opening, clock } = this.#session.game;
    const side = color && !opening?.exchanged ? other(color) : terms.side;
    const next = new Game(size, rule);
    next.terms = { ...terms, side, paused: false };
    next.opening = opening && newOpening(opening.rule);
    next.clock = clock && newClock(clock.startMs, clock.incrementMs);
    this.#session.replace(next);
  }

  /** @returns {Task | undefined} */
  wants() {
    if (!this.isOffering) return undefined;
    const { game, play, notify } = this.#session;
    const position = game.positionAt(game.tip);
    return {
      key: ["draw", game.tip],
      run: async (ask) => {
        const { draw, win_rate } = await ask("move", { ...position, time_ms: game.terms.timeMs });
        const chances = play.isPerson(position.to_move) ? 1 - win_rate : win_rate;
        this.#offered = undefined;
        if (draw || chances < HOPELESS) game.endAtTip({ winner: null });
        else notify(say("drawDeclined"));
      },
      onFailure: () => {
        this.#offered = undefined;
      },
    };
  }
}
