// A worker's running search. It receives no messages, so it calls here every few hundred nodes.

import { isRaised, pollInterval, type StopFlag } from "./stop-flag.js";

/** None once the search has been stopped. */
let flag: StopFlag | undefined;
let send: (report: string) => void;
let newest: { line: string; pace: number } | undefined;
let polledAt = 0;
let reportedAt = 0;

export function beginSearch(stopFlag: StopFlag | undefined, onReport: typeof send): void {
  [flag, send, newest] = [stopFlag, onReport, undefined];
  [polledAt, reportedAt] = [performance.now(), -Infinity];
}

/** Replaces the report that waits. It is due `pace` milliseconds after the one before. */
export function report(line: string, pace: number): void {
  newest = { line, pace };
  poll();
}

/** Sends a report that is due. Returns whether the search has been stopped. */
export function poll(): boolean {
  const now = performance.now();
  if (newest && now - reportedAt >= newest.pace) {
    send(newest.line);
    [newest, reportedAt] = [undefined, now];
  }
  if (flag && now - polledAt >= pollInterval(flag)) {
    if (isRaised(flag)) flag = undefined;
    polledAt = performance.now();
  }
  return !flag;
}
