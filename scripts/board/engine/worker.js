// The transport to a WebAssembly engine in the browser's own workers.

/** @import { Engine, WuziError } from "wuzi" */
/** @import { Controls } from "./client.js" */

import { EngineError } from "./error.js";

/** Where the static build puts the JavaScript package. */
const PACKAGE = "../../wuzi/browser.js";
const FATAL = ["cannot_start", "crashed", "closed"];

/** @type {Promise<Engine> | undefined} */
let running;

/** @param {string} op @param {object} fields @param {Controls<never>} controls */
export async function send(op, fields, controls) {
  running ??= import(PACKAGE).then(({ startEngine }) => startEngine());
  const engine = running;
  try {
    return await (await engine).request(op, fields, /** @type {Controls<object>} */ (controls));
  } catch (error) {
    const { code = "cannot_start", message } = /** @type {Partial<WuziError>} */ (error);
    if (!FATAL.includes(code)) throw new EngineError(code, message);
    engine.then((broken) => broken.close()).catch(() => {});
    if (running === engine) running = undefined;
    throw new EngineError("unavailable", message);
  }
}
