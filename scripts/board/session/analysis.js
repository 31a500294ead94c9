// Live analysis of the node that is shown.

/** @import { Candidate, Lines } from "wuzi" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { blacksRate, rate } from "../game/rates.js";

const TOP = 3;
/** A held key passes many nodes, which are not worth a search each. */
const SETTLE_MS = 80;

/** @typedef {{lines: Candidate[], isDone: boolean}} Finding */

export class Analysis {
  /** @type {number | undefined} The line that the visitor points at. */
  pointed;
  /** @type {WeakMap<object, Finding>} By a node's status, which a change of rule replaces. */
  #findings = new WeakMap();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Candidate[]} */
  get lines() {
    const { game, settings } = this.#session;
    return (settings.analysing && game.status && this.#findings.get(game.status)?.lines) || [];
  }

  /** @returns {string[]} */
  get preview() {
    return this.lines[this.pointed ?? -1]?.line ?? [];
  }

  /** @returns {Task | undefined} */
  wants() {
    const { game, settings } = this.#session;
    const { cursor, position, status } = game;
    if (!settings.analysing || !status?.can_move) return undefined;
    const finding = this.#findings.get(status) ?? { lines: [], isDone: false };
    this.#findings.set(status, finding);
    if (finding.isDone) return undefined;

    /** A search that starts anew is shown once it has caught up. @param {Lines} report */
    const take = ({ lines }) => {
      const [best] = lines;
      if (!best || (!finding.isDone && best.depth < (finding.lines[0]?.depth ?? 0))) return;
      finding.lines = lines;
      rate(cursor, {
        rate: blacksRate(best.win_rate, position.to_move),
        ms: best.ms,
        best: best.move,
      });
      this.#session.update();
    };
    return {
      key: [finding],
      run: async (ask) => {
        await pause(SETTLE_MS);
        const last = await ask("analyze", { ...position, top: TOP, infinite: true }, take);
        finding.isDone = true;
        take(last);
      },
    };
  }
}
