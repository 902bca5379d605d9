import type { Clock } from "../../clock.ts";
import { sleep } from "../../clock.ts";
import type { NotServed, Query, SessionOptions, Unknown } from "../../model/index.ts";
import { ApiError, hasStatus, Silence } from "./api-error.ts";
import { Discovery } from "./discovery.ts";
import type { Http } from "./http.ts";
import { get, type Listing, list, type Scope, type WatchEvent, watch } from "./objects-api.ts";
import { Retries } from "./retries.ts";

const RESYNC_MS = 60_000;
/** A watch that ends sooner than this did not work, and reopening it at once would be a busy loop. */
const SHORTEST_WATCH_MS = 1000;

/** How changes are learned of: by a watch after a list, or by polling with one of the other two verbs. */
type Means = "watch" | "list" | "get";

export interface ListScope extends Scope, Pick<Query, "freshness"> {
  /** Set when the scope is one object, which `get` can read too. */
  readonly name?: string;
}

/** Where a reflector puts what it learns. */
export interface ReflectorSink {
  listed(listing: Listing): void;
  heard(event: WatchEvent): void;
  lost(snapshot: NotServed | Unknown): void;
  /** Offers a forbidden list to be read in narrower parts. True when nothing is left for this reflector. */
  narrow(): boolean;
}

export interface ReflectorContext extends Pick<SessionOptions, "follow" | "notice">, Pick<Scope, "dropsManagedFields"> {
  readonly http: Http;
  readonly clock: Clock;
}

/** Versions are decimal counters. Any others cannot be put in order. */
function isNewer(version = "", than = ""): boolean {
  return /^\d+$/.test(version) && /^\d+$/.test(than) && BigInt(version) > BigInt(than);
}

/** Keeps a sink in step with one scope: a list loop around a watch loop, or polling where that is all there is. */
export class Reflector {
  /** More than one only while a refresh reads beside the watch that it is about to replace. */
  readonly #rounds = new Set<AbortController>();
  readonly #retries: Retries;
  #version?: string;
  #wasListed = false;
  #heardAt?: number;
  #means: Means;

  constructor(
    private readonly scope: ListScope,
    private readonly sink: ReflectorSink,
    private readonly context: ReflectorContext,
  ) {
    this.#retries = new Retries(context.clock);
    this.#means = this.#bestMeans();
  }

  /** Whether it will read again. */
  get follows(): boolean {
    return this.context.follow !== undefined && !(this.scope.freshness === "once" && this.#wasListed);
  }

  /** Reads afresh and goes on from there. Resolves when that read has been answered, or has failed. */
  start(timeoutMs?: number): Promise<void> {
    const round = new AbortController();
    const earlier = [...this.#rounds];
    this.#rounds.add(round);
    return new Promise((resolve) => {
      const takeOver = (): void => {
        for (const other of earlier.splice(0)) other.abort();
        resolve();
      };
      void this.#run(round.signal, timeoutMs, takeOver).finally(() => {
        this.#rounds.delete(round);
        resolve();
      });
    });
  }

  stop(): void {
    for (const round of this.#rounds) round.abort();
  }

  async #run(signal: AbortSignal, firstTimeoutMs: number | undefined, takeOver: () => void): Promise<void> {
    const { clock, follow, notice } = this.context;
    await sleep(clock, this.#retries.embargoMs, signal);
    for (let timeoutMs = firstTimeoutMs; !signal.aborted; timeoutMs = undefined) {
      const versionBefore = this.#version;
      const answer = await this.#read(signal, timeoutMs).catch((error: unknown) => this.#diagnose(error, signal));
      if (signal.aborted || answer === undefined) return;
      // Before the answer is used, so that no late event of an earlier watch can land on top of it.
      takeOver();
      if (!("state" in answer)) {
        this.#accept(answer, versionBefore);
        if (!follow || !this.follows) return;
        await sleep(clock, await this.#keepUp(signal, follow.pollMs), signal);
        continue;
      }
      this.#means = this.#bestMeans();
      if (!follow && this.#retries.invited && answer.state === "unknown") notice(answer.problem.message);
      else this.#lose(answer);
      if (!this.follows && !this.#retries.invited) return;
      await sleep(clock, this.#retries.delayMs, signal);
    }
  }

  #accept(listing: Listing, versionBefore: string | undefined): void {
    this.#retries.admitted();
    this.#wasListed = true;
    this.#heardAt = this.context.clock.now();
    // A watch that has overtaken the list while it was read is alive, and knows better.
    if (this.#version !== versionBefore && isNewer(this.#version, listing.version)) return;
    this.#version = listing.version;
    this.sink.listed(listing);
  }

  #lose(snapshot: NotServed | Unknown): void {
    this.#version = undefined;
    const since = this.#heardAt;
    this.sink.lost(snapshot.state === "unknown" ? { ...snapshot, problem: { ...snapshot.problem, since } } : snapshot);
  }

  /** `get` and `list` are separate grants, so for one object each stands in for the other. */
  async #read(signal: AbortSignal, timeoutMs: number | undefined): Promise<Listing> {
    const { scope } = this;
    const { http, notice } = this.context;
    const by = (means: Means): Promise<Listing> =>
      means === "get" && scope.name !== undefined
        ? get(http, scope, scope.name, { signal, timeoutMs })
        : list(http, scope, { signal, timeoutMs, notice });
    const first = this.#means;
    try {
      return await by(first);
    } catch (error) {
      if (scope.name === undefined || !hasStatus(error, 403, 405)) throw error;
      this.#means = first === "get" ? "watch" : "get";
      return by(this.#means).catch((second: unknown) => {
        if (!hasStatus(second, 403)) throw second;
        throw new ApiError(second.message.replace(/^cannot \w+/, "cannot get or list"), second.reason, second.answer);
      });
    }
  }

  async #diagnose(error: unknown, signal: AbortSignal): Promise<NotServed | Unknown | undefined> {
    if (!(error instanceof ApiError)) throw error;
    if (signal.aborted || (hasStatus(error, 403) && this.sink.narrow())) return undefined;
    const unknown = this.#retries.failed(error);
    if (error.answer?.status !== 404) return unknown;
    try {
      const gone = await new Discovery(this.context.http, { signal }).explainNotFound(this.scope.kind, error);
      return { ...gone, removed: gone.removed && this.#wasListed };
    } catch (doubt) {
      if (doubt instanceof ApiError) return unknown;
      throw doubt;
    }
  }

  /** Follows changes for as long as that works, and returns how long to wait before the next list. */
  async #keepUp(signal: AbortSignal, pollMs: number): Promise<number> {
    const { clock, notice } = this.context;
    if (this.#means !== "watch" || this.#version === undefined) {
      this.#retries.recovered();
      return pollMs;
    }
    const stopResync = this.scope.freshness === "resync" ? clock.after(RESYNC_MS, () => void this.start()) : undefined;
    try {
      // Whoever waits for the list gets to act on it first, and often needs no watch.
      await sleep(clock, 1, signal);
      while (!signal.aborted && this.#version !== undefined) await this.#watch(signal, this.#version);
      return 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (signal.aborted) return 0;
      const { message } = error;
      if (hasStatus(error, 403, 405)) {
        this.#means = "list";
        notice(`${message}; polling instead`);
        return pollMs;
      }
      const unknown = this.#retries.failed(error);
      // What is known stands across a short gap, which the next list fills. It does not across a long one.
      if (error instanceof Silence || this.#retries.shutOut) this.#lose(unknown);
      else notice(`${message}; listing again`);
      return this.#retries.delayMs;
    } finally {
      stopResync?.();
    }
  }

  async #watch(signal: AbortSignal, version: string): Promise<void> {
    const { http, clock } = this.context;
    const started = clock.now();
    const lasted = (): boolean => clock.now() - started >= SHORTEST_WATCH_MS;
    try {
      await watch(http, this.scope, version, signal, (event) => {
        this.#version = event.version;
        this.#heardAt = clock.now();
        this.sink.heard(event);
      });
      this.#heardAt = clock.now();
    } catch (error) {
      // A watch that is cut was alive until then.
      if (!(error instanceof Silence || signal.aborted)) this.#heardAt = clock.now();
      throw error;
    } finally {
      if (lasted()) this.#retries.recovered();
    }
    if (!lasted()) throw new ApiError(`the watch of ${this.scope.kind.plural} ended as soon as it began`);
  }

  #bestMeans(): Means {
    return this.scope.name === undefined || this.context.follow ? "watch" : "get";
  }
}
