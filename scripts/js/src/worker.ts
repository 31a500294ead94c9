// The worker's side: it holds the WebAssembly instance, and carries out one order at a time.

import { beginSearch } from "./host.js";
import type { Message, Order, Start } from "./messages.js";
import { isRaised } from "./stop-flag.js";
import { initSync, Session } from "./wuzi.js";

const BLOCKED = "the Content-Security-Policy must allow connect-src blob:, or no search could stop";

let session: Session;

export function carryOut(order: Order, post: (message: Message) => void): void {
  if (order.kind === "start") {
    post({ result: start(order) });
  } else if (order.kind === "search") {
    beginSearch(order.flag, (report) => post({ report }));
    post({ result: session.search(order.line) });
  } else {
    post({ result: session.answer(order.line) });
  }
}

/** Returns the cause of a failure. */
function start({ module, settings, weights, flag }: Start): string | undefined {
  try {
    initSync({ module });
    session = new Session(settings, weights);
  } catch (error) {
    return (error as Error).message;
  }
  return isRaised(flag) ? BLOCKED : undefined;
}
