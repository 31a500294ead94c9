// The caller's side of one worker: orders go out, and promises settle in the same order.

import { WuziError } from "./error.js";
import type { Message, Order } from "./messages.js";

/** A worker, as browsers and node each have it. */
export interface Thread {
  post(order: Order): void;
  terminate(): void;
  /** Says whether the process must stay alive for it. */
  setBusy?(isBusy: boolean): void;
}

export type Spawn = (receive: (message: Message) => void, crash: (cause: string) => void) => Thread;

interface Waiter {
  resolve: (result: string | undefined) => void;
  reject: (error: WuziError) => void;
  onReport: ((line: string) => void) | undefined;
}

export class Channel {
  #thread: Thread;
  #waiters: Waiter[] = [];
  #ending: WuziError | undefined;

  constructor(spawn: Spawn) {
    this.#thread = spawn(
      (message) => this.#receive(message),
      (cause) => this.end(new WuziError("crashed", `the engine's worker failed: ${cause}`)),
    );
  }

  ask(order: Order, onReport?: (line: string) => void): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      this.#thread.post(order);
      this.#thread.setBusy?.(true);
      this.#waiters.push({ resolve, reject, onReport });
    });
  }

  /** Ends the worker. Every order, unanswered or still to come, fails with the first `error`. */
  end(error: WuziError): void {
    this.#ending ??= error;
    this.#thread.terminate();
    for (const { reject } of this.#waiters.splice(0)) reject(error);
  }

  #receive(message: Message): void {
    if ("report" in message) {
      this.#waiters[0]?.onReport?.(message.report);
    } else {
      this.#waiters.shift()?.resolve(message.result);
      this.#thread.setBusy?.(this.#waiters.length > 0);
    }
  }
}
