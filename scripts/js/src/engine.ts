// The JSON protocol as promises. One worker searches, and another answers all else meanwhile.

import { Channel, type Spawn } from "./channel.js";
import { WuziError } from "./error.js";
import type { Ops, ReadGame, Refusal, Source } from "./protocol.js";
import { newFlag, raise, type StopFlag } from "./stop-flag.js";

/** The settings that last for an engine's life. They are those of the flags of the same names. */
export interface Options {
  hash_mb?: number;
  seed?: number;
  eval?: "network" | "patterns" | "strings" | "runs";
  /** The bytes of a file from `wuzi train`. */
  weights?: Uint8Array;
}

export interface Controls<Report> {
  /** Stops this search. Its promise is still fulfilled, with what it has found. */
  signal?: AbortSignal;
  /** Gets the reports of a search that has `report_ms` or `infinite`. */
  onReport?: (report: Report) => void;
}

export interface Engine {
  /** With `count`, `read` gives several games. */
  request(
    op: "read",
    fields: Source & { count: number },
  ): Promise<{ games: (ReadGame | Refusal)[]; more: boolean }>;
  /** Sends a request, and gives its final reply. A refusal rejects with a `WuziError`. */
  request<Op extends keyof Ops>(
    op: Op,
    fields?: Ops[Op]["fields"],
    controls?: Controls<Ops[Op]["report"]>,
  ): Promise<Ops[Op]["reply"]>;
  /** Any other op goes to the engine as it is, without types. */
  request<Op extends string>(
    op: Op extends keyof Ops ? never : Op,
    fields?: object,
    controls?: Controls<Record<string, unknown>>,
  ): Promise<Record<string, unknown>>;
  /** Stops every search requested so far, and waits until each has given its reply. */
  stop(): Promise<void>;
  /** Ends the workers at once. Unanswered requests reject with the code `closed`. */
  close(): void;
}

/** What differs between browsers and node. */
export interface Platform {
  compile: () => Promise<WebAssembly.Module>;
  spawn: Spawn;
  sharesMemory: boolean;
}

export async function start(platform: Platform, options: Options): Promise<Engine> {
  let client: Client | undefined;
  try {
    client = new Client(platform);
    await client.load(await platform.compile(), options);
    return client;
  } catch (error) {
    client?.close();
    throw new WuziError("cannot_start", `the engine cannot start: ${(error as Error).message}`);
  }
}

/** A request that has no final reply yet. */
class Job {
  isStopped = false;
  flag: StopFlag | undefined;

  stop = (): void => {
    this.isStopped = true;
    if (this.flag) raise(this.flag);
  };
}

class Client implements Engine {
  #sharesMemory: boolean;
  #reader: Channel;
  #searcher: Channel;
  #jobs = new Map<Job, Promise<unknown>>();
  #lastSearch: Promise<unknown> = Promise.resolve();

  constructor({ spawn, sharesMemory }: Platform) {
    this.#sharesMemory = sharesMemory;
    this.#reader = new Channel(spawn);
    this.#searcher = new Channel(spawn);
  }

  async load(module: WebAssembly.Module, { weights, ...settings }: Options): Promise<void> {
    if (weights !== undefined && !(weights instanceof Uint8Array)) {
      throw new Error("weights must be a Uint8Array");
    }
    const flag = newFlag(this.#sharesMemory);
    const order = { kind: "start", module, flag } as const;
    const causes = await Promise.all([
      this.#reader.ask({ ...order, settings: toJson({ hash_mb: 1 }), weights: undefined }),
      this.#searcher.ask({ ...order, settings: toJson(settings), weights }),
    ]).finally(() => raise(flag));
    const cause = causes.find(Boolean);
    if (cause) throw new Error(cause);
  }

  request<Reply>(op: string, fields: object = {}, controls: Controls<never> = {}): Promise<Reply> {
    if (op === "stop") return this.#stopOp(fields) as Promise<Reply>;
    const job = new Job();
    if (controls.signal?.aborted) job.stop();
    controls.signal?.addEventListener("abort", job.stop);
    const reply = this.#run<Reply>(job, op, fields, controls).finally(() => {
      controls.signal?.removeEventListener("abort", job.stop);
      this.#jobs.delete(job);
      job.stop();
    });
    this.#jobs.set(job, reply);
    return reply;
  }

  async stop(): Promise<void> {
    for (const job of this.#jobs.keys()) job.stop();
    await Promise.allSettled(this.#jobs.values());
  }

  close(): void {
    const error = new WuziError("closed", "the engine has been closed");
    this.#reader.end(error);
    this.#searcher.end(error);
  }

  async #stopOp(fields: object): Promise<object> {
    if (Object.keys(fields).length > 0) {
      throw new WuziError("bad_request", "stop takes no fields: give a search a signal instead");
    }
    await this.stop();
    return {};
  }

  async #run<Reply>(
    job: Job,
    op: string,
    fields: object,
    { onReport }: Controls<never>,
  ): Promise<Reply> {
    if (typeof fields !== "object" || Array.isArray(fields)) {
      throw new WuziError("bad_request", `the fields of ${op} must be an object`);
    }
    const line = toJson({ ...fields, op });
    const answer = await this.#reader.ask({ kind: "answer", line });
    if (answer) return fromJson(answer);
    const search = this.#lastSearch.then(() => {
      job.flag = job.isStopped ? undefined : newFlag(this.#sharesMemory);
      const order = { kind: "search", line, flag: job.flag } as const;
      return this.#searcher.ask(order, (report) => onReport?.(fromJson(report)));
    });
    this.#lastSearch = search.catch(() => {});
    return fromJson((await search) as string);
  }
}

/** JSON would turn NaN and Infinity into null, which counts as absent. As text they are refused. */
function toJson(fields: object): string {
  try {
    return JSON.stringify(fields, (_, value: unknown) =>
      typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
    );
  } catch (error) {
    throw new WuziError("bad_request", (error as Error).message);
  }
}

function fromJson<Reply>(line: string): Reply {
  const { id: _id, done: _done, ...reply } = JSON.parse(line);
  if ("error" in reply) throw new WuziError(reply.code, reply.error);
  return reply;
}
