// What passes between the caller's thread and a worker.

import type { StopFlag } from "./stop-flag.js";

export interface Start {
  kind: "start";
  module: WebAssembly.Module;
  /** The options, in JSON. */
  settings: string;
  weights: Uint8Array | undefined;
  /** A flag that is not raised, to show that the worker can tell. */
  flag: StopFlag;
}

export interface Search {
  kind: "search";
  line: string;
  /** None for a search that was stopped before it began. */
  flag: StopFlag | undefined;
}

export type Order = Start | Search | { kind: "answer"; line: string };

/** Each order gets any number of reports, and then one result. */
export type Message = { report: string } | { result: string | undefined };
