import { mergeClues } from "../diagnose/clue.ts";
import type { Cause, Progress, Result, Verdict } from "../model/index.ts";
import { Investigation, wantsExplaining } from "./causes.ts";
import type { Listener, RunContext } from "./runner.ts";
import type { Warnings } from "./warnings.ts";

/** Most waits that end well end soon, and need none of the reads that causes take. */
const EXPLAIN_AFTER_MS = 1000;
/** Causes are only a courtesy while waiting, so where they must be polled for, that is done seldom. */
const EXPLAIN_POLL_MS = 10_000;

export interface Reporting {
  readonly progress: Progress;
  readonly warnings: Warnings;
  /** Whether anyone would see causes before the end. */
  readonly liveCauses: boolean;
  /** `--logs`. */
  readonly logs: boolean;
}

interface Naming {
  idOf(verdict: Verdict): string;
  toResult(verdict: Verdict, causes: readonly Cause[]): Result;
}

/** Tells a run's verdicts as they change, with their causes once they have been pending for a moment. */
export class ProgressReporter implements Listener {
  /** When each target came into its present state, on the clock's scale. */
  readonly since = new Map<string, number>();
  readonly #unpassed = new Map<string, { readonly verdict: Verdict; readonly causes: readonly Cause[] }>();
  readonly #uninvestigated = new Set<string>();
  #investigation?: Investigation;
  #cancelStart?: () => void;

  constructor(
    private readonly context: RunContext,
    private readonly reporting: Reporting,
    private readonly naming: Naming,
  ) {}

  changed(before: Verdict | undefined, after: Verdict | undefined, provisional: boolean): void {
    const { progress } = this.reporting;
    const { idOf, toResult } = this.naming;
    const [was, id] = [before && idOf(before), after && idOf(after)];
    if (was !== undefined && was !== id) {
      progress.removed(was);
      this.since.delete(was);
      this.#reconsider(was, undefined);
    }
    if (!after || id === undefined) return;
    if (was !== id || before?.state !== after.state) this.since.set(id, this.context.clock.now());
    if (provisional) return;
    this.#reconsider(id, after);
    progress.changed(id, toResult(after, this.#unpassed.get(id)?.causes ?? []));
  }

  waiting(): void {
    this.reporting.progress.flush();
    this.#investigate();
    if (!this.reporting.liveCauses) return;
    this.#cancelStart ??= this.context.clock.after(EXPLAIN_AFTER_MS, () => this.#start());
  }

  notice(message: string): void {
    this.reporting.progress.notice(message);
  }

  warning(message: string): void {
    this.reporting.warnings.add(message);
  }

  close(): void {
    this.#cancelStart?.();
    this.#investigation?.close();
  }

  #reconsider(id: string, verdict: Verdict | undefined): void {
    if (!this.reporting.liveCauses) return;
    const known = this.#unpassed.get(id);
    if (verdict && wantsExplaining(verdict)) this.#unpassed.set(id, { verdict, causes: known?.causes ?? [] });
    else if (!this.#unpassed.delete(id)) return;
    this.#uninvestigated.add(id);
  }

  #start(): void {
    const { progress } = this.reporting;
    this.#investigation = new Investigation(
      this.context,
      { pollMs: EXPLAIN_POLL_MS },
      (id, clues, provisional) => {
        const verdict = this.#unpassed.get(id)?.verdict;
        if (!verdict || provisional) return;
        const causes = mergeClues(clues).map(({ cause }) => cause);
        this.#unpassed.set(id, { verdict, causes });
        progress.changed(id, this.naming.toResult(verdict, causes));
      },
      () => {
        if (this.#investigation?.complete) progress.flush();
      },
    );
    this.#investigate();
  }

  #investigate(): void {
    if (!this.#investigation || this.#uninvestigated.size === 0) return;
    const ids = [...this.#uninvestigated];
    this.#uninvestigated.clear();
    this.#investigation.update(ids.map((id) => [id, this.#unpassed.get(id)?.verdict]));
  }
}
