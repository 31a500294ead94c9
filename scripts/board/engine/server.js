// The transport to the server's engines: a request is posted, and its replies stream back.

/** @import { Controls } from "./client.js" */

import { EngineError } from "./error.js";

/** A server sends something five times a second, once it has found a free engine. */
const SILENCE_MS = 5000;
/** @type {Record<number, string>} */
const CODES = { 400: "bad_request", 413: "too_large", 503: "busy" };

/**
 * @param {string} op @param {object} fields @param {Controls<never>} controls
 * @param {number} attempt Each one is more patient, in case the line is merely slow.
 * @returns {Promise<object>}
 */
export async function send(op, fields, { signal, onReport }, attempt) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog = 0;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(hangUp, SILENCE_MS * (1 + attempt));
  };
  signal?.addEventListener("abort", hangUp);
  try {
    expectMore();
    const response = await post({ ...fields, op }, connection.signal);
    for await (const reply of replies(response, expectMore)) {
      if ("error" in reply) throw new EngineError(reply.code, reply.error);
      if (reply.done) return reply;
      onReport?.(/** @type {never} */ (reply));
    }
    throw new EngineError("unreachable");
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", hangUp);
  }
}

/** @returns {never} */
function unreachable() {
  throw new EngineError("unreachable");
}

/** @param {object} request @param {AbortSignal} signal */
async function post(request, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch("api/engine", options).catch(unreachable);
  if (response.ok) return response;
  const { message } = await response.json().catch(() => ({}));
  throw new EngineError(CODES[response.status] ?? "unreachable", message);
}

/** @param {Response} response @param {() => void} onData */
async function* replies({ body }, onData) {
  const reader = (body ?? unreachable()).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value } = await reader.read().catch(unreachable);
    if (value === undefined) return;
    onData();
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line) yield JSON.parse(line);
  }
}
