import { sleep } from "../../clock.ts";
import { describeType } from "../../kube/type-names.ts";
import type { Feed, Kind, SessionOptions, Snapshot, TypeRef } from "../../model/index.ts";
import { ApiError } from "./api-error.ts";
import { Discovery, wellKnown } from "./discovery.ts";
import type { ReflectorContext } from "./reflector.ts";
import { Retries } from "./retries.ts";

/** Discovery cannot be watched, so it is polled, at an interval that grows with the time waited so far. */
const DELAY_PER_MS_WAITED = 0.1;
const SHORTEST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;

interface TypeQuery extends Feed<readonly Kind[]> {
  snapshot: Snapshot<readonly Kind[]> | undefined;
  readonly type: TypeRef;
  readonly retries: Retries;
  readonly changed: () => void;
}

/** Answers which kinds a type stands for, and goes on asking about those that are not served yet. */
export class KindFeeds {
  readonly #open = new Set<TypeQuery>();
  readonly #began: number;
  #loop = new AbortController();
  #starting = false;

  constructor(
    private readonly context: ReflectorContext & Pick<SessionOptions, "updated">,
    /** The types that earlier sessions resolved. A type that was missing is asked about again. */
    private readonly served: Map<string, readonly Kind[]>,
  ) {
    this.#began = context.clock.now();
  }

  get asking(): boolean {
    return this.#open.size > 0;
  }

  subscribe(type: TypeRef, changed: () => void): Feed<readonly Kind[]> {
    const value = wellKnown(type) ?? this.served.get(describeType(type));
    if (value) return { snapshot: { state: "known", value }, close: () => {} };
    const retries = new Retries(this.context.clock);
    const query: TypeQuery = {
      type,
      retries,
      changed,
      snapshot: undefined,
      close: () => this.#open.delete(query),
    };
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

  /** Repeats discovery for every unresolved type now, and restarts the polling. */
  async refresh(timeoutMs?: number): Promise<void> {
    this.#loop.abort();
    const loop = new AbortController();
    this.#loop = loop;
    await this.#askAll(loop.signal, timeoutMs);
    void this.#keepAsking(loop.signal);
  }

  close(): void {
    this.#open.clear();
    this.#loop.abort();
  }

  async #keepAsking(signal: AbortSignal): Promise<void> {
    const { clock, follow } = this.context;
    while (this.asking && !signal.aborted) {
      const failing = [...this.#open].filter(({ snapshot }) => snapshot?.state !== "not-served");
      if (!follow && !failing.some(({ retries }) => retries.mayRetry)) return;
      const idleMs = Math.min(
        Math.max((clock.now() - this.#began) * DELAY_PER_MS_WAITED, SHORTEST_DELAY_MS),
        LONGEST_DELAY_MS,
      );
      await sleep(
        clock,
        failing.length > 0 ? Math.max(...failing.map(({ retries }) => retries.delayMs)) : idleMs,
        signal,
      );
      await this.#askAll(signal);
    }
  }

  async #askAll(signal: AbortSignal, timeoutMs?: number): Promise<void> {
    if (signal.aborted) return;
    const discovery = new Discovery(this.context.http, { signal, timeoutMs });
    await Promise.all([...this.#open].map((query) => this.#ask(query, discovery, signal)));
  }

  async #ask(query: TypeQuery, discovery: Discovery, signal: AbortSignal): Promise<void> {
    const { type, retries } = query;
    const { follow, notice } = this.context;
    if (retries.retryAfterMs > 0) return;
    const snapshot = await discovery.resolve(type).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      return signal.aborted ? undefined : retries.failed(error);
    });
    if (!snapshot || signal.aborted) return;
    if (snapshot.state !== "unknown") retries.recovered();
    else if (!follow && retries.mayRetry) return notice(snapshot.problem.message);
    if (snapshot.state === "known") {
      this.served.set(describeType(type), snapshot.value);
      this.#open.delete(query);
    }
    if (JSON.stringify(snapshot) === JSON.stringify(query.snapshot)) return;
    query.snapshot = snapshot;
    query.changed();
    this.context.updated({ unseen: false });
  }
}
