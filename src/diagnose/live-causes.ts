import type { RunContext } from "../engine/context.ts";
import type { Cause, Verdict } from "../model/index.ts";
import { CauseFinder } from "./finder.ts";

/** Finding causes takes further requests, which a wait that passes at once should not pay for. */
const EXPLAIN_AFTER_MS = 1000;
/** How often causes are read again where watching is not allowed. They never affect the outcome, so it is seldom. */
const EXPLAIN_POLL_MS = 10_000;

/** Follows the causes of the verdicts that have not passed, once a run has waited for a moment. */
export class LiveCauses<V extends Verdict & { readonly id: string }> {
  readonly #verdicts = new Map<string, V>();
  readonly #changed = new Set<string>();
  #finder?: CauseFinder;
  #cancelStart?: () => void;
  #hasStopped = false;

  constructor(
    private readonly context: RunContext,
    private readonly found: (verdict: V, causes: readonly Cause[]) => void,
    /** Called when there is no more to be found for now. */
    private readonly settled: () => void,
  ) {}

  follow(verdict: V): void {
    this.#verdicts.set(verdict.id, verdict);
    this.#changed.add(verdict.id);
  }

  forget(id: string): void {
    if (this.#verdicts.delete(id)) this.#changed.add(id);
  }

  /** Takes up the changes since the last call. */
  search(): void {
    this.#cancelStart ??= this.context.clock.after(EXPLAIN_AFTER_MS, () => this.#start());
    if (!this.#finder || this.#changed.size === 0) return;
    const ids = [...this.#changed];
    this.#changed.clear();
    this.#finder.update(ids.map((id) => [id, this.#verdicts.get(id)]));
  }

  /** Tells of nothing more. Its watches stay open until `close`, for the report's search to use. */
  stop(): void {
    this.#hasStopped = true;
    this.#cancelStart?.();
  }

  close(): void {
    this.stop();
    this.#finder?.close();
  }

  #start(): void {
    const found = (id: string, causes: readonly Cause[], provisional: boolean): void => {
      const verdict = this.#verdicts.get(id);
      // Causes that were found for an earlier verdict may be those of an earlier revision.
      if (verdict && !provisional && !this.#changed.has(id) && !this.#hasStopped) this.found(verdict, causes);
    };
    this.#finder = new CauseFinder(this.context, { pollMs: EXPLAIN_POLL_MS }, found, () => {
      if (this.#finder?.complete && !this.#hasStopped) this.settled();
    });
    this.search();
  }
}
