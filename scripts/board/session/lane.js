// Runs one task at a time, and drops it when another is wanted.

/** @import { Ask } from "../engine/client.js" */

import { asker } from "../engine/client.js";
import { EngineError } from "../engine/error.js";

/**
 * @typedef {object} Task
 * @property {unknown[]} key Equal for the same work, which is then not begun again.
 * @property {(ask: Ask) => Promise<void>} run
 * @property {() => void} [onFailure]
 * @property {boolean} [isQuiet] Nobody waits for it, so its troubles are not told.
 */

/** @param {unknown[]} a @param {unknown[]} b */
export const isSame = (a, b) => a.length === b.length && a.every((part, at) => part === b[at]);

export class Lane {
  /** @type {unknown[]} */
  #key = [];
  #abort = new AbortController();
  #listener;

  /** @param {{update: () => void, complain: (error: EngineError) => void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Task | undefined} task */
  want(task) {
    if (isSame(task?.key ?? [], this.#key)) return;
    this.#abort.abort();
    this.#abort = new AbortController();
    this.#key = task?.key ?? [];
    if (task) this.#run(task, this.#abort.signal);
  }

  /** @param {Task} task @param {AbortSignal} signal */
  async #run(task, signal) {
    /** @param {EngineError} error */
    const onDelay = (error) => task.isQuiet || this.#listener.complain(error);
    try {
      await task.run(asker({ signal, onDelay }));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof EngineError)) throw error;
      onDelay(error);
      task.onFailure?.();
    }
    this.#listener.update();
  }
}
