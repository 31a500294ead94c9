// A flag that one thread raises and a busy worker can see, though it receives no messages.
//
// Shared memory is the plain way, but a page has it only under cross-origin isolation. Any other
// page uses a blob URL, which the worker fetches synchronously. Revoking it raises the flag.

export type StopFlag = Int32Array | string;

/** A fetch takes about a millisecond. */
const FETCH_INTERVAL_MS = 40;

export function newFlag(sharesMemory: boolean): StopFlag {
  return sharesMemory ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/** Raising a flag also frees it. */
export function raise(flag: StopFlag): void {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** The milliseconds to leave between two looks at the flag. */
export function pollInterval(flag: StopFlag): number {
  return typeof flag === "string" ? FETCH_INTERVAL_MS : 0;
}

export function isRaised(flag: StopFlag): boolean {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
