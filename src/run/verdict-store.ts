import { comparePaths, pathTo, rootOf, type TreeNode } from "../engine/check-tree.ts";
import type { State, Verdict } from "../model/index.ts";
import { getOrInsert } from "../model/index.ts";

/** A verdict, with the place of its check in the tree. */
export interface PlacedVerdict extends Verdict {
  /** The same for as long as the target is. Its history is kept under this id. */
  readonly id: string;
  /** The id of the top-level check that it came from. */
  readonly checkId: string;
}

export interface VerdictStoreOptions {
  /** Whether a verdict ends the evaluation. Such a verdict is never replaced. */
  isFatal(verdict: Verdict): boolean;
  /** A `provisional` verdict stands in until its reads are answered, and should not be displayed. */
  changed(before: PlacedVerdict | undefined, after: PlacedVerdict | undefined, provisional: boolean): void;
}

interface Entry {
  node: TreeNode;
  /** As the check gave it. */
  judged: Verdict;
  provisional?: boolean;
  shown?: PlacedVerdict;
}

/** Holds each target's current verdict, and counts them. */
export class VerdictStore {
  readonly counts: Record<State, number> = { passed: 0, pending: 0, failed: 0, error: 0, skipped: 0 };
  /** How many of the errors are reads that failed. */
  unreadable = 0;
  /** How many of the pending verdicts only wait for a first answer. */
  awaitingAnswers = 0;
  readonly #entries = new Map<string, Entry>();
  readonly #fatal = new Set<Entry>();
  readonly #countEntries = new Set<Entry>();
  readonly #memberCounts = new Map<string, { judged: number; skipped: number }>();

  constructor(private readonly options: VerdictStoreOptions) {}

  get size(): number {
    return this.#entries.size;
  }

  get hasFatal(): boolean {
    return this.#fatal.size > 0;
  }

  /** Whether a verdict lacks a read that has not been answered, or that failed in a way which a retry can fix. */
  get hasUnanswered(): boolean {
    return [...this.#entries.values()].some(({ judged }) => judged.problem?.reason === "unavailable");
  }

  get allPassed(): boolean {
    return this.counts.pending + this.counts.failed + this.counts.error === 0;
  }

  /** In input order. */
  get verdicts(): PlacedVerdict[] {
    return [...this.#entries.values()]
      .flatMap(({ node, shown }) => (shown ? { path: pathTo(node), shown } : []))
      .sort((a, b) => comparePaths(a.path, b.path))
      .map(({ shown }) => shown);
  }

  record(node: TreeNode, judged: Verdict, provisional: boolean): void {
    const entry = this.#entries.get(node.id) ?? { node, judged };
    if (this.#fatal.has(entry)) return;
    this.#entries.set(node.id, Object.assign(entry, { node, judged, provisional }));
    if (judged.count) {
      this.#countEntries.add(entry);
    } else if (provisional) {
      const message = judged.state === "pending" ? judged.message : "not read yet";
      this.#show(entry, { ...judged, state: "pending", message, problem: undefined, warning: undefined }, true);
    } else {
      this.#show(entry, judged);
    }
  }

  /** At the deadline, turns each target that was never read from pending into an error. */
  giveUpOnUnanswered(message: string): void {
    for (const entry of this.#entries.values()) {
      const { judged, provisional } = entry;
      if (provisional && judged.problem)
        this.#show(entry, { ...judged, message, problem: { ...judged.problem, message } });
    }
  }

  forget({ id }: TreeNode): void {
    const entry = this.#entries.get(id);
    if (!entry || this.#fatal.has(entry)) return;
    this.#show(entry, undefined);
    this.#entries.delete(id);
    this.#countEntries.delete(entry);
  }

  /** Judges the size of each selection. Call it only when all their members have been judged. */
  judgeCounts(): void {
    for (const entry of this.#countEntries) {
      const { judged, shown } = entry;
      const status = judged.count?.judge(this.#memberCount(judged.count.selection));
      if (status?.message !== shown?.message) this.#show(entry, status && { ...judged, ...status });
    }
  }

  #show(entry: Entry, verdict: Verdict | undefined, provisional = false): void {
    const { node, shown: before } = entry;
    entry.shown = verdict && { ...verdict, id: node.id, checkId: rootOf(node).name };
    if (before) this.#count(before, -1);
    if (verdict) this.#count(verdict, 1);
    if (verdict && this.options.isFatal(verdict)) this.#fatal.add(entry);
    this.options.changed(before, entry.shown, provisional);
  }

  #count({ state, reason, memberOf, problem }: Verdict, step: 1 | -1): void {
    this.counts[state] += step;
    if (problem) this.unreadable += step;
    if (reason === "Unanswered") this.awaitingAnswers += step;
    if (memberOf !== undefined) this.#memberCount(memberOf)[state === "skipped" ? "skipped" : "judged"] += step;
  }

  #memberCount(selection: string): { judged: number; skipped: number } {
    return getOrInsert(this.#memberCounts, selection, () => ({ judged: 0, skipped: 0 }));
  }
}
