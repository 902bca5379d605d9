import { type Clock, sleep } from "../../clock.ts";
import type { KubeObject, NotServed, Query, SessionOptions, Unknown } from "../../model/index.ts";
import { isDenied } from "../../model/index.ts";
import { ApiError, asApiError, hasStatus, RequestTimeout } from "./api-error.ts";
import { Discovery } from "./discovery.ts";
import type { Http } from "./http.ts";
import {
  get,
  type Listing,
  list,
  type Page,
  type Scope,
  type WatchEvent,
  type WatchListener,
  type WatchOptions,
  watch,
} from "./objects-api.ts";
import { Retries } from "./retries.ts";

const RESYNC_MS = 60_000;
/** A watch that ends sooner than this did not work, and reopening it at once would be a busy loop. */
const SHORTEST_WATCH_MS = 1000;

/** A backlog of events is handled without waiting for anything, so timers and signals are given a turn this often. */
const SLICE_MS = 50;
/** If a last list times out and no event came meanwhile, a new watch gets this share of that time to be accepted. */
const LAST_WATCH_SHARE = 0.25;
/** However many objects are polled, that takes at most 200 requests a second. */
const MS_PER_POLL = 5;

/** How changes are read: by a watch after a list, or by polling with `list` or `get`. */
export type ReadMethod = "watch" | "list" | "get";

export interface ListScope extends Scope, Pick<Query, "freshness"> {
  /** Set when the scope is one object, which `get` can read too. */
  readonly name?: string;
  /** The most objects on the first page of the first list. */
  readonly firstPage?: number;
  /** How another object like this one could be read, which is then tried first. */
  readonly likelyMethod?: Promise<ReadMethod>;
}

/** Where a reflector puts what it learns. */
export interface ReflectorSink {
  /** Called after each page of the first list but the last. It may stop the reflector. */
  paged(page: Page): void;
  /** The copy of this very version that the sink holds, if it does. */
  unchanged(object: KubeObject): KubeObject | undefined;
  listed(listing: Listing): void;
  received(event: WatchEvent): void;
  failed(snapshot: NotServed | Unknown): void;
  /** Called when a list is forbidden, to retry it by namespace or name. True if this reflector is no longer needed. */
  narrow(): boolean;
}

export interface SessionContext extends SessionOptions {
  readonly http: Http;
  readonly clock: Clock;
}

export interface ReflectorContext extends SessionContext {
  /** How many reflectors of the session are polling. */
  pollers(): number;
}

/** Resource versions are decimal counters in practice. Any others are treated as not comparable. */
function isNewer(version = "", than = ""): boolean {
  return /^\d+$/.test(version) && /^\d+$/.test(than) && BigInt(version) > BigInt(than);
}

/** Like client-go's reflector: lists, watches, and lists again when the watch fails. It polls if it may not watch. */
export class Reflector {
  /** The running list-and-watch loops. There are two while a refresh lists before replacing the current watch. */
  readonly #loops = new Set<AbortController>();
  readonly #retries: Retries;
  #version?: string;
  #wasListed = false;
  #lastAnswerAt?: number;
  /** Set from the failure of a watch until the server accepts another. Lists alone miss what comes and goes. */
  unwatchedSince?: number;
  method: ReadMethod;

  constructor(
    private readonly scope: ListScope,
    private readonly sink: ReflectorSink,
    private readonly context: ReflectorContext,
  ) {
    this.#retries = new Retries(context.clock);
    this.method = this.#bestMethod();
  }

  /** Whether it will read again. */
  get follows(): boolean {
    return this.context.follow !== undefined && !(this.scope.freshness === "once" && this.#wasListed);
  }

  /** Starts a new list-and-watch loop. Resolves when its first list has been answered, or has failed. */
  start(timeoutMs?: number): Promise<void> {
    const loop = new AbortController();
    const earlier = [...this.#loops];
    this.#loops.add(loop);
    return new Promise((resolve) => {
      const takeOver = (): void => {
        for (const other of earlier.splice(0)) other.abort();
      };
      void this.#run(loop.signal, timeoutMs, takeOver, resolve).finally(() => {
        this.#loops.delete(loop);
        resolve();
      });
    });
  }

  /**
   * Brings the snapshot up to date without listing, and then stops. A watch from the version that is held begins with
   * whatever an earlier one missed, and the server ends this one after a second.
   */
  async catchUp(timeoutMs: number): Promise<void> {
    if (this.method !== "watch" || this.#version === undefined) return this.start(timeoutMs);
    this.stop();
    const loop = new AbortController();
    this.#loops.add(loop);
    const error = await this.#watch(this.#version, { signal: loop.signal, timeoutMs, seconds: 1 });
    this.#loops.delete(loop);
    if (!error || loop.signal.aborted) return;
    if (error instanceof RequestTimeout) this.#fail(this.#retries.failed(error));
    else await this.start(timeoutMs);
  }

  stop(): void {
    for (const loop of this.#loops) loop.abort();
  }

  async #run(
    signal: AbortSignal,
    firstTimeoutMs: number | undefined,
    takeOver: () => void,
    answered: () => void,
  ): Promise<void> {
    const { clock, follow, notice } = this.context;
    if (this.scope.likelyMethod && !this.#wasListed) this.method = await this.scope.likelyMethod;
    await sleep(clock, this.#retries.retryAfterMs, signal);
    for (let timeoutMs = firstTimeoutMs; !signal.aborted; timeoutMs = undefined) {
      const versionBefore = this.#version;
      const read = await this.#read(signal, timeoutMs).catch(asApiError);
      if (timeoutMs !== undefined && read instanceof RequestTimeout) {
        takeOver();
        // A slow list does not mean that the server is down. If it accepts a watch, that keeps the snapshot up to date.
        const toAcceptMs = this.#version === versionBefore ? timeoutMs * LAST_WATCH_SHARE : undefined;
        if (this.method === "watch" && this.#version)
          await this.#watch(this.#version, { signal, timeoutMs: toAcceptMs });
      }
      const answer = read instanceof ApiError ? await this.#diagnose(read, signal) : read;
      if (signal.aborted || answer === undefined) return;
      // Stop the earlier watch first, so that one of its late events cannot overwrite this answer.
      takeOver();
      answered();
      if (!("state" in answer)) {
        this.#accept(answer, versionBefore);
        if (!follow || !this.follows) return;
        await sleep(clock, await this.#follow(signal, follow.pollMs), signal);
        continue;
      }
      if (isDenied(answer)) this.method = this.#bestMethod();
      if (!follow && this.#retries.mayRetry && answer.state === "unknown") notice(answer.problem.message);
      else this.#fail(answer);
      if (!this.follows && !this.#retries.mayRetry) return;
      await sleep(clock, this.#retries.delayMs, signal);
    }
  }

  #accept(listing: Listing, versionBefore: string | undefined): void {
    this.#retries.listed();
    this.#wasListed = true;
    this.#lastAnswerAt = this.context.clock.now();
    // If the watch delivered a newer version while the list was being read, the list is already out of date.
    if (this.#version !== versionBefore && isNewer(this.#version, listing.version)) return;
    this.#version = listing.version;
    this.sink.listed(listing);
  }

  #fail(snapshot: NotServed | Unknown): void {
    this.#version = undefined;
    this.unwatchedSince = undefined;
    const since = this.#lastAnswerAt;
    this.sink.failed(
      snapshot.state === "unknown" ? { ...snapshot, problem: { ...snapshot.problem, since } } : snapshot,
    );
  }

  /** A role may grant `get` without `list` or the reverse, so for one object the other verb is tried too. */
  async #read(signal: AbortSignal, timeoutMs: number | undefined): Promise<Listing> {
    const { scope } = this;
    const { http, notice } = this.context;
    const paging = this.#wasListed
      ? { reuse: (object: KubeObject) => this.sink.unchanged(object) ?? object }
      : { firstPage: scope.firstPage, paged: (page: Page) => this.sink.paged(page) };
    const by = (method: ReadMethod): Promise<Listing> =>
      method === "get" && scope.name !== undefined
        ? get(http, scope, scope.name, { signal, timeoutMs })
        : list(http, scope, { signal, timeoutMs, notice, ...paging });
    const first = this.method;
    try {
      return await by(first);
    } catch (error) {
      if (scope.name === undefined || !hasStatus(error, 403, 405)) throw error;
      this.method = first === "get" ? "watch" : "get";
      return by(this.method).catch((second: unknown) => {
        if (!hasStatus(second, 403)) throw second;
        throw new ApiError(second.message.replace(/^cannot \w+/, "cannot get or list"), second.reason, second.answer);
      });
    }
  }

  async #diagnose(error: ApiError, signal: AbortSignal): Promise<NotServed | Unknown | undefined> {
    if (signal.aborted || (hasStatus(error, 403) && this.sink.narrow())) return undefined;
    const unknown = this.#retries.failed(error);
    if (error.answer?.status !== 404) return unknown;
    const discovery = new Discovery(this.context.http, { signal });
    const gone = await discovery.explainNotFound(this.scope.kind, error).catch(asApiError);
    return gone instanceof ApiError ? unknown : { ...gone, removed: gone.removed && this.#wasListed };
  }

  /** Follows changes for as long as that works, and returns how long to wait before the next list. */
  async #follow(signal: AbortSignal, pollMs: number): Promise<number> {
    const { clock, notice } = this.context;
    if (this.method !== "watch" || this.#version === undefined) {
      this.#retries.recovered();
      this.#setUnwatchedSince(undefined);
      return Math.max(pollMs, this.context.pollers() * MS_PER_POLL);
    }
    const stopResync = this.scope.freshness === "resync" ? clock.after(RESYNC_MS, () => void this.start()) : undefined;
    // Yield first: the list often completes the run, which then needs no watch.
    await sleep(clock, 1, signal);
    let error: ApiError | undefined;
    while (!error && !signal.aborted && this.#version !== undefined)
      error = await this.#watch(this.#version, { signal });
    stopResync?.();
    if (!error || signal.aborted) return 0;
    const { message } = error;
    if (hasStatus(error, 403, 405)) {
      this.method = "list";
      notice(`${message}; polling instead`);
      return pollMs;
    }
    const unknown = this.#retries.failed(error);
    // The snapshot stays known across a short gap, since the next list catches up. After a long one it is unknown.
    if (error instanceof RequestTimeout || this.#retries.isPausedLong) {
      this.#fail(unknown);
    } else {
      notice(`${message}; listing again`);
      this.#setUnwatchedSince(this.unwatchedSince ?? this.#lastAnswerAt);
    }
    return this.#retries.delayMs;
  }

  #setUnwatchedSince(since: number | undefined): void {
    if (since === this.unwatchedSince) return;
    this.unwatchedSince = since;
    this.context.updated({ unseen: false });
  }

  /** Gives the error that ended the watch, if one did. */
  async #watch(version: string, options: WatchOptions): Promise<ApiError | undefined> {
    const { signal } = options;
    const { http, clock } = this.context;
    const started = clock.now();
    let isOpen = false;
    let pauseAt = started + SLICE_MS;
    const listener: WatchListener = {
      opened: () => {
        isOpen = true;
        if (!signal.aborted) this.#setUnwatchedSince(undefined);
      },
      received: (event) => {
        this.#version = event.version;
        this.#lastAnswerAt = clock.now();
        this.sink.received(event);
      },
      pause: async () => {
        if (clock.now() < pauseAt) return;
        await new Promise<void>((resume) => clock.after(0, resume));
        pauseAt = clock.now() + SLICE_MS;
      },
    };
    const error = await watch(http, this.scope, version, options, listener).catch(asApiError);
    // A watch that was open and ends in an error was receiving events until now.
    if (!error || (isOpen && !(error instanceof RequestTimeout || signal.aborted))) this.#lastAnswerAt = clock.now();
    const lasted = clock.now() - started >= SHORTEST_WATCH_MS;
    if (lasted) this.#retries.recovered();
    if (error) return error;
    return lasted ? undefined : new ApiError(`the watch of ${this.scope.kind.plural} ended as soon as it began`);
  }

  #bestMethod(): ReadMethod {
    return this.scope.name === undefined || this.context.follow ? "watch" : "get";
  }
}
