// What the server's opening book knows of the node that is shown.

/** @import { Ops } from "wuzi" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

export class Book {
  /** @type {WeakMap<object, Ops["book"]["reply"]["moves"]>} By a node's status. */
  #pages = new WeakMap();
  #isMissing = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Ops["book"]["reply"]["moves"]} */
  get moves() {
    const { status } = this.#session.game;
    return (status && this.#pages.get(status)) || [];
  }

  /** @returns {Task | undefined} */
  wants() {
    const { view, status, position } = this.#session.game;
    if (this.#isMissing || view !== "study" || !status || this.#pages.has(status)) return undefined;
    return {
      key: [status],
      isQuiet: true,
      run: async (ask) => {
        this.#pages.set(status, (await ask("book", position)).moves);
      },
      onFailure: () => {
        this.#isMissing = true;
      },
    };
  }
}
