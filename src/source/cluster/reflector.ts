import { type Clock, sleep } from "../../clock.ts";
import { keyOf } from "../../kube/queries.ts";
import {
  isDenied,
  type KubeObject,
  type NotServed,
  type Query,
  type SessionOptions,
  type Unknown,
} from "../../model/index.ts";
import type { Store } from "../store.ts";
import { ApiError, asApiError, hasStatus, RequestTimeout } from "./api-error.ts";
import { Discovery } from "./discovery.ts";
import type { Http } from "./http.ts";
import {
  get,
  type Listing,
  type ListOptions,
  list,
  type Scope,
  type WatchEvent,
  type WatchOptions,
  watch,
} from "./objects-api.ts";
import { Retries } from "./retries.ts";

const RESYNC_MS = 60_000;
/** A watch that ends sooner than this did not work, and reopening it at once would be a busy loop. */
const SHORTEST_WATCH_MS = 1000;

/** Reading more objects than this, by one list or by polling each, can take seconds. It is not repeated at the deadline. */
const LARGE_LIST_OBJECTS = 200;
const JUST_NOW_MS = 1000;
/** If a last list times out and no event came meanwhile, a new watch gets this share of that time to be accepted. */
const LAST_WATCH_SHARE = 0.25;
/** However many objects are polled, that takes at most 200 requests a second. */
const MS_PER_POLL = 5;

/** How changes are read: by a watch after a list, or by polling with `list` or `get`. */
export type ReadMethod = "watch" | "list" | "get";

export interface ListScope extends Scope, Pick<Query, "freshness"> {
  /** Set when the scope is one object, which `get` can read too. */
  readonly name?: string;
  /** For the first list only. Its `paged` may stop the reflector. */
  readonly trial?: Pick<ListOptions, "firstPage" | "paged">;
  /** How another object like this one could be read, which is then tried first. */
  readonly likelyMethod?: Promise<ReadMethod>;
}

export interface SessionContext extends SessionOptions {
  readonly http: Http;
  readonly clock: Clock;
  /** `from` is the reflector whose store has changed. */
  updated(update: { readonly unseen: boolean }, from?: Reflector): void;
}

export interface ReflectorContext extends SessionContext {
  /** How many reflectors of the session are polling. */
  pollers(): number;
  /** May move subscriptions to narrower lists, and stop the reflector if none is left. */
  forbidden(reflector: Reflector): void;
}

/** Resource versions are decimal counters in practice. Any others are treated as not comparable. */
function isNewer(version = "", than = ""): boolean {
  return /^\d+$/.test(version) && /^\d+$/.test(than) && BigInt(version) > BigInt(than);
}

/** Like client-go's: fills a store by a list and a watch, and lists again if that fails. It polls if it may not watch. */
export class Reflector {
  /** The running list-and-watch loops. There are two while a refresh lists before replacing the current watch. */
  readonly #loops = new Set<AbortController>();
  readonly #retries: Retries;
  #version?: string;
  #wasListed = false;
  #lastAnswerAt?: number;
  #lastEventAt = -Infinity;
  /** Set from the failure of a watch until the server accepts another. Lists alone miss what comes and goes. */
  unwatchedSince?: number;
  method: ReadMethod;

  constructor(
    readonly scope: ListScope,
    readonly store: Store,
    private readonly context: ReflectorContext,
  ) {
    this.#retries = new Retries(context.clock);
    this.method = this.#bestMethod();
  }

  /** Whether it will read again. */
  get follows(): boolean {
    return this.context.follow !== undefined && !(this.scope.freshness === "once" && this.#wasListed);
  }

  get isUnknown(): boolean {
    return this.store.status?.state === "unknown";
  }

  get #isLarge(): boolean {
    return this.store.status?.state === "known" && this.store.objects.size > LARGE_LIST_OBJECTS;
  }

  /** Whether it is large, and has just had an event, which shows that its watch is alive. */
  get isBusy(): boolean {
    return this.#isLarge && this.context.clock.now() - this.#lastEventAt < JUST_NOW_MS;
  }

  /** Starts a new list-and-watch loop. Resolves when its first list has been answered, or has failed. */
  start(timeoutMs?: number): Promise<void> {
    const loop = new AbortController();
    this.#loops.add(loop);
    return new Promise((resolve) => {
      void this.#run(loop.signal, timeoutMs, resolve).finally(() => {
        this.#loops.delete(loop);
        resolve();
      });
    });
  }

  /**
   * Brings the store up to date. A large list is not read again: a watch from the version that is held begins with
   * whatever an earlier one missed, and the server ends this one after a second.
   */
  async catchUp(timeoutMs: number): Promise<void> {
    const isPolled = this.store.status?.state === "known" && this.method !== "watch";
    if (this.isBusy || (isPolled && this.context.pollers() > LARGE_LIST_OBJECTS)) return;
    if (!this.#isLarge || isPolled || this.#version === undefined) return this.start(timeoutMs);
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

  async #run(signal: AbortSignal, firstTimeoutMs: number | undefined, answered: () => void): Promise<void> {
    const earlier = [...this.#loops].filter((loop) => loop.signal !== signal);
    const takeOver = (): void => {
      for (const other of earlier.splice(0)) other.abort();
    };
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
    this.context.updated({ unseen: this.store.replace(listing.objects) }, this);
  }

  #fail(snapshot: NotServed | Unknown): void {
    this.#version = undefined;
    this.unwatchedSince = undefined;
    const since = this.#lastAnswerAt;
    const status = snapshot.state === "unknown" ? { ...snapshot, problem: { ...snapshot.problem, since } } : snapshot;
    if (this.store.setStatus(status)) this.context.updated({ unseen: false }, this);
  }

  /** A role may grant `get` without `list` or the reverse, so for one object the other verb is tried too. */
  async #read(signal: AbortSignal, timeoutMs: number | undefined): Promise<Listing> {
    const { scope } = this;
    const { http, notice } = this.context;
    const paging = this.#wasListed ? { reuse: (object: KubeObject) => this.store.heldCopy(object) } : scope.trial;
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
    if (!signal.aborted && hasStatus(error, 403)) this.context.forbidden(this);
    if (signal.aborted) return undefined;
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
  async #watch(from: string, options: WatchOptions): Promise<ApiError | undefined> {
    const { signal } = options;
    const { http, clock } = this.context;
    const started = clock.now();
    let isOpen = false;
    const opened = (): void => {
      isOpen = true;
      if (!signal.aborted) this.#setUnwatchedSince(undefined);
    };
    const received = ({ type, object, version }: WatchEvent): void => {
      this.#version = version;
      this.#lastAnswerAt = clock.now();
      if (!object) return;
      this.#lastEventAt = clock.now();
      const matters = this.store.put(keyOf(object.metadata), type === "put" ? object : undefined);
      if (matters) this.context.updated({ unseen: false }, this);
    };
    const error = await watch(http, this.scope, from, options, { opened, received }).catch(asApiError);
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
