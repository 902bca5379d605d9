import { sleep } from "../../clock.ts";
import { describeType } from "../../kube/type-names.ts";
import type { Feed, Kind, SessionOptions, Snapshot, TypeRef } from "../../model/index.ts";
import { ApiError } from "./api-error.ts";
import { Discovery, wellKnown } from "./discovery.ts";
import type { ReflectorContext } from "./reflector.ts";
import { Retries } from "./retries.ts";

/** Discovery cannot be watched. Asking again after a tenth of the time waited so far is prompt early, and idle late. */
const DELAY_PER_MS_WAITED = 0.1;
const SHORTEST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;

interface Question extends Feed<readonly Kind[]> {
  snapshot: Snapshot<readonly Kind[]> | undefined;
  readonly type: TypeRef;
  readonly retries: Retries;
  readonly changed: () => void;
}

/** Answers which kinds a type stands for, and goes on asking about those that are not served yet. */
export class KindFeeds {
  readonly #open = new Set<Question>();
  readonly #began: number;
  #round = new AbortController();
  #starting = false;

  constructor(
    private readonly context: ReflectorContext & Pick<SessionOptions, "updated">,
    /** What earlier sessions found. That a type is missing is never remembered. */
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
    const question: Question = {
      type,
      retries,
      changed,
      snapshot: undefined,
      close: () => this.#open.delete(question),
    };
    this.#open.add(question);
    if (!this.#starting) {
      this.#starting = true;
      queueMicrotask(() => {
        this.#starting = false;
        void this.refresh();
      });
    }
    return question;
  }

  /** Asks every open question once more, and goes on from there. */
  async refresh(timeoutMs?: number): Promise<void> {
    this.#round.abort();
    const round = new AbortController();
    this.#round = round;
    await this.#askAll(round.signal, timeoutMs);
    void this.#keepAsking(round.signal);
  }

  close(): void {
    this.#open.clear();
    this.#round.abort();
  }

  async #keepAsking(signal: AbortSignal): Promise<void> {
    const { clock, follow } = this.context;
    while (this.asking && !signal.aborted) {
      const failing = [...this.#open].filter(({ snapshot }) => snapshot?.state !== "not-served");
      if (!follow && !failing.some(({ retries }) => retries.invited)) return;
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
    await Promise.all([...this.#open].map((question) => this.#ask(question, discovery, signal)));
  }

  async #ask(question: Question, discovery: Discovery, signal: AbortSignal): Promise<void> {
    const { type, retries } = question;
    const { follow, notice } = this.context;
    if (retries.embargoMs > 0) return;
    const snapshot = await discovery.resolve(type).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      return signal.aborted ? undefined : retries.failed(error);
    });
    if (!snapshot || signal.aborted) return;
    if (snapshot.state !== "unknown") retries.recovered();
    else if (!follow && retries.invited) return notice(snapshot.problem.message);
    if (snapshot.state === "known") {
      this.served.set(describeType(type), snapshot.value);
      this.#open.delete(question);
    }
    if (JSON.stringify(snapshot) === JSON.stringify(question.snapshot)) return;
    question.snapshot = snapshot;
    question.changed();
    this.context.updated({ unseen: false });
  }
}
