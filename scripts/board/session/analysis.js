// Live analysis of the node that is shown.

/** @import { Candidate, Lines } from "wuzi" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { blacksRate, rate } from "../game/rates.js";

/** A held key passes many nodes, which are not worth a search each. */
const SETTLE_MS = 80;

/** @typedef {{lines: Candidate[], top: number, isDone: boolean}} Search */

export class Analysis {
  /** @type {{index: number, node: TreeNode} | undefined} The line that the visitor points at. */
  #pointed;
  /** @type {WeakMap<object, Search>} By a node's status, which a change of rule replaces. */
  #searches = new WeakMap();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Candidate[]} */
  get lines() {
    const { game, settings } = this.#session;
    const search = settings.analysing && game.status ? this.#searches.get(game.status) : undefined;
    return search?.lines.slice(0, settings.lines) ?? [];
  }

  /** @returns {string[]} */
  get preview() {
    return this.lines[this.#pointed?.index ?? -1]?.line ?? [];
  }

  /** @param {number | undefined} index */
  point(index) {
    if (index === this.#pointed?.index) return;
    this.#pointed = index === undefined ? undefined : { index, node: this.#session.game.cursor };
    this.#session.update();
  }

  /** A row that goes from under the pointer never hears that the pointer has left. */
  settle() {
    const { game, view } = this.#session;
    if (this.#pointed?.node !== game.cursor || view !== "study" || !this.preview.length)
      this.#pointed = undefined;
  }

  /** @returns {Task | undefined} */
  wants() {
    const { game, settings } = this.#session;
    const { cursor, position, status } = game;
    if (!settings.analysing || !status?.can_move) return undefined;
    const [top, known] = [settings.lines, this.#searches.get(status)];
    const search = known?.top === top ? known : { lines: [], top, isDone: false };
    this.#searches.set(status, search);
    if (search.isDone) return undefined;

    /** A search that starts anew is shown once it has caught up. @param {Lines} report */
    const take = ({ lines }) => {
      const [best] = lines;
      if (!best || (!search.isDone && best.depth < (search.lines[0]?.depth ?? 0))) return;
      search.lines = lines;
      rate(cursor, {
        rate: blacksRate(best.win_rate, position.to_move),
        ms: best.ms,
        best: best.move,
      });
      this.#session.update();
    };
    return {
      key: [search],
      run: async (ask) => {
        await pause(SETTLE_MS);
        const last = await ask("analyze", { ...position, top, infinite: true }, take);
        search.isDone = true;
        take(last);
      },
    };
  }
}
