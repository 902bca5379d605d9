import { sleep } from "../../clock.ts";
import { groupKindOf, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { describeType, isWildcard, resolveType } from "../../kube/type-names.ts";
import { type Feed, type Kind, type Snapshot, type TypeRef, uniqueBy } from "../../model/index.ts";
import { ApiError, asApiError } from "./api-error.ts";
import { Discovery } from "./discovery.ts";
import type { Limits } from "./http.ts";
import type { SessionContext } from "./reflector.ts";
import { Retries } from "./retries.ts";

/** Discovery cannot be watched, so it is polled, at an interval that grows with the time waited so far. */
const DELAY_PER_MS_WAITED = 0.1;
const SHORTEST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;

interface Round extends Limits {
  /** Whether a pass may rest on it. In any other round a failure leaves the kinds that are known in place. */
  readonly mustBeFresh: boolean;
}

interface TypeQuery extends Feed<readonly Kind[]> {
  snapshot: Snapshot<readonly Kind[]> | undefined;
  /** The kinds found so far, of a type that can come to stand for more. */
  found: readonly Kind[];
  readonly type: TypeRef;
  readonly retries: Retries;
  readonly changed: () => void;
}

/** Answers which kinds a type stands for. It goes on asking about those that are not served yet, or that can grow. */
export class KindFeeds {
  readonly #open = new Set<TypeQuery>();
  readonly #began: number;
  #loop = new AbortController();
  #starting = false;

  constructor(
    private readonly context: SessionContext,
    /** The types that earlier sessions resolved. A type that was missing, or can grow, is asked about again. */
    private readonly served: Map<string, readonly Kind[]>,
  ) {
    this.#began = context.clock.now();
  }

  get asking(): boolean {
    return this.#open.size > 0;
  }

  subscribe(type: TypeRef, changed: () => void): Feed<readonly Kind[]> {
    // The well-known kinds are the same in every cluster.
    const wellKnown = isWildcard(type) ? [] : resolveType(type, WELL_KNOWN_KINDS);
    const value = wellKnown.length > 0 ? wellKnown : this.served.get(describeType(type));
    if (value) return { snapshot: { state: "known", value }, close: () => {} };
    const retries = new Retries(this.context.clock);
    const close = (): boolean => this.#open.delete(query);
    const query: TypeQuery = { type, retries, changed, close, snapshot: undefined, found: [] };
    this.#open.add(query);
    if (!this.#starting) {
      this.#starting = true;
      queueMicrotask(() => {
        this.#starting = false;
        void this.refresh();
      });
    }
    return query;
  }

  /** Repeats discovery for every open type now, and restarts the polling. */
  async refresh(timeoutMs?: number): Promise<void> {
    this.#loop.abort();
    const loop = new AbortController();
    this.#loop = loop;
    await this.#askAll({ signal: loop.signal, timeoutMs, mustBeFresh: true });
    void this.#keepAsking(loop.signal);
  }

  close(): void {
    this.#open.clear();
    this.#loop.abort();
  }

  async #keepAsking(signal: AbortSignal): Promise<void> {
    const { clock, follow } = this.context;
    while (this.asking && !signal.aborted) {
      const failing = [...this.#open].filter(({ snapshot }) => !snapshot || snapshot.state === "unknown");
      if (!follow && !failing.some(({ retries }) => retries.mayRetry)) return;
      const grownMs = (clock.now() - this.#began) * DELAY_PER_MS_WAITED;
      const idleMs = Math.min(Math.max(grownMs, SHORTEST_DELAY_MS), LONGEST_DELAY_MS);
      const backoffs = failing.map(({ retries }) => retries.delayMs);
      await sleep(clock, failing.length > 0 ? Math.max(...backoffs) : idleMs, signal);
      await this.#askAll({ signal, mustBeFresh: false });
    }
  }

  async #askAll(round: Round): Promise<void> {
    if (round.signal.aborted) return;
    const discovery = new Discovery(this.context.http, { signal: round.signal, timeoutMs: round.timeoutMs });
    await Promise.all([...this.#open].map((query) => this.#ask(query, discovery, round)));
  }

  async #ask(query: TypeQuery, discovery: Discovery, { signal, mustBeFresh }: Round): Promise<void> {
    const { type, retries } = query;
    const { follow, notice } = this.context;
    const isKnown = query.snapshot?.state === "known";
    if (retries.retryAfterMs > 0 && !(isKnown && mustBeFresh)) return;
    const resolved = await discovery.resolve(type).catch(asApiError);
    if (signal.aborted) return;
    const answer = resolved instanceof ApiError ? retries.failed(resolved) : resolved;
    if (answer.state !== "unknown") retries.recovered();
    else if (follow ? isKnown && !mustBeFresh : retries.mayRetry) return notice(answer.problem.message);
    if (answer.state === "known") {
      // A kind that has been found stays, since its group may only be failing to answer. Its own list tells if it is gone.
      query.found = uniqueBy([...query.found, ...answer.value], groupKindOf);
      if (!answer.mayGrow) this.served.set(describeType(type), answer.value);
      if (!answer.mayGrow || !follow) this.#open.delete(query);
    }
    const hasKinds = answer.state !== "unknown" && query.found.length > 0;
    const snapshot: Snapshot<readonly Kind[]> = hasKinds ? { state: "known", value: query.found } : answer;
    if (JSON.stringify(snapshot) === JSON.stringify(query.snapshot)) return;
    query.snapshot = snapshot;
    query.changed();
    this.context.updated({ unseen: false });
  }
}
