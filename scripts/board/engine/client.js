// The JSON protocol, over the transport that the page was built for.

/** @import { Ops } from "wuzi" */

import { EngineError } from "./error.js";
import * as server from "./server.js";
import * as worker from "./worker.js";

/**
 * @template Report
 * @typedef {object} Controls
 * @property {AbortSignal} [signal] Stops the search, and drops its reply.
 * @property {(report: Report) => void} [onReport]
 * @property {(error: EngineError) => void} [onDelay] Hears why the request is sent again.
 */

/**
 * @typedef {<Op extends keyof Ops>(
 *   op: Op,
 *   fields: Ops[Op]["fields"],
 *   onReport?: (report: Ops[Op]["report"]) => void,
 * ) => Promise<Ops[Op]["reply"]>} Ask
 */

const transport = document.documentElement.dataset.engine === "worker" ? worker : server;

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * A way to ask that goes on until there is an answer. That is safe, since the engine holds no game.
 * @param {Omit<Controls<never>, "onReport">} controls
 * @returns {Ask}
 */
export function asker({ signal, onDelay }) {
  return async (op, fields, onReport) => {
    /** @type {Controls<never>} */
    const controls = { signal, onReport: (report) => signal?.aborted || onReport?.(report) };
    for (let attempt = 0; ; attempt++) {
      try {
        signal?.throwIfAborted();
        const reply = await transport.send(op, { origin: "top", ...fields }, controls, attempt);
        signal?.throwIfAborted();
        return /** @type {never} */ (reply);
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof EngineError && error.isPassing)) throw error;
        onDelay?.(error);
      }
      await pause(Math.min(500 * 2 ** attempt, 3000));
    }
  };
}
