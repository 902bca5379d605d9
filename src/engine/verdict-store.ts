import type { Clock } from "../clock.ts";
import type { State, Verdict } from "../model/index.ts";
import { groupBy } from "../model/index.ts";
import { comparePaths, pathTo, rootOf, type TreeNode } from "./check-tree.ts";
import { ContainerHistory, withRecentRestartWarning } from "./container-history.ts";
import { GraceTimers } from "./grace.ts";
import { stillPasses } from "./latch.ts";

export interface VerdictStoreOptions {
  readonly latch?: boolean;
  /** The grace period of `--fail-fast`. Without it a stuck state is never a failure. */
  readonly graceMs?: number;
  /** Whether a verdict ends the run. Such a verdict is never replaced. */
  isFatal(verdict: Verdict): boolean;
  /** Whether a finished Job or Pod still counts after it has left its selection. */
  readonly keepsFinished: boolean;
  /** A `provisional` verdict stands in until its reads are answered, and should not be displayed. */
  changed(before: Verdict | undefined, after: Verdict | undefined, provisional: boolean): void;
}

interface Entry {
  node: TreeNode;
  /** As the check gave it. */
  judged: Verdict;
  provisional?: boolean;
  /** What is reported, once latches and grace periods have been applied. */
  shown?: Verdict;
  lastPass?: Verdict;
  timers?: GraceTimers;
  history?: ContainerHistory;
}

/** Holds each target's current verdict. It applies what depends on history, since checks have no memory. */
export class VerdictStore {
  readonly counts: Record<State, number> = { passed: 0, pending: 0, failed: 0, error: 0, skipped: 0 };
  /** How many of the errors are reads that failed. */
  unreadable = 0;
  /** When the first verdict is due to change with time alone, as when a grace period ends. */
  nextGraceExpiry = Number.POSITIVE_INFINITY;
  #hasLapsed = false;
  readonly #entries = new Map<string, Entry>();
  readonly #fatal = new Set<Entry>();
  readonly #countEntries = new Set<Entry>();
  readonly #memberCounts = new Map<string, { judged: number; skipped: number }>();
  readonly #graceExpiries = new Map<Entry, number>();

  constructor(
    private readonly clock: Clock,
    private readonly options: VerdictStoreOptions,
  ) {}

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

  /** In input order, under the id of the top-level check that each came from. */
  get verdictsByCheck(): Map<string, Verdict[]> {
    const sorted = [...this.#entries.values()]
      .flatMap(({ node, shown }) => (shown ? { path: pathTo(node), check: rootOf(node).name, shown } : []))
      .sort((a, b) => comparePaths(a.path, b.path));
    const timeOfDay = this.clock.origin + this.clock.now();
    return new Map(
      groupBy(sorted, ({ check }) => check).map((all) => [
        all[0].check,
        all.map(({ shown }) => withRecentRestartWarning(shown, timeOfDay)),
      ]),
    );
  }

  /** Whether, since the last call, a container restarted although its target may have stayed ready. */
  takeLapse(): boolean {
    const hasLapsed = this.#hasLapsed;
    this.#hasLapsed = false;
    return hasLapsed;
  }

  record(node: TreeNode, judged: Verdict, provisional: boolean): void {
    const entry = this.#entries.get(node.id) ?? { node, judged };
    if (this.#fatal.has(entry)) return;
    this.#entries.set(node.id, entry);
    entry.node = node;
    entry.judged = judged;
    entry.provisional = provisional;
    this.#graceExpiries.delete(entry);
    if (judged.count) {
      this.#countEntries.add(entry);
    } else if (provisional) {
      const message = judged.state === "pending" ? judged.message : "not read yet";
      this.#show(entry, { ...judged, state: "pending", message, problem: undefined, warning: undefined }, true);
    } else {
      this.#show(entry, this.#afterGrace(entry, this.#latched(entry, this.#withHistory(entry))), false);
    }
  }

  /** At the deadline, turns each target that was never read from pending into an error. */
  giveUpOnUnanswered(message: string): void {
    for (const entry of this.#entries.values()) {
      const { judged, provisional } = entry;
      if (provisional && judged.problem)
        this.#show(entry, { ...judged, message, problem: { ...judged.problem, message } }, false);
    }
  }

  /** `left`: the object is gone, as opposed to being ignored by its selection. */
  forget(node: TreeNode, left: boolean): void {
    const entry = this.#entries.get(node.id);
    if (!entry || this.#fatal.has(entry)) return;
    if (left && this.options.keepsFinished && entry.lastPass?.reason === "Finished" && entry.lastPass.memberOf) {
      this.#show(entry, entry.lastPass, false);
      return;
    }
    this.#show(entry, undefined, false);
    this.#entries.delete(node.id);
    this.#countEntries.delete(entry);
    this.#graceExpiries.delete(entry);
  }

  /** Judges the size of each selection. Call it only when all their members have been judged. */
  judgeCounts(): void {
    for (const entry of this.#countEntries) {
      const { judged, shown } = entry;
      const status = judged.count?.judge(this.#memberCount(judged.count.selection));
      if (status?.message !== shown?.message) this.#show(entry, status && { ...judged, ...status }, false);
    }
  }

  expireGrace(): void {
    const now = this.clock.now();
    if (now < this.nextGraceExpiry) return;
    this.nextGraceExpiry = Number.POSITIVE_INFINITY;
    for (const [entry, dueAt] of this.#graceExpiries) {
      if (dueAt <= now) this.record(entry.node, entry.judged, false);
      else this.nextGraceExpiry = Math.min(this.nextGraceExpiry, dueAt);
    }
  }

  #withHistory(entry: Entry): Verdict {
    if (!entry.judged.pods) return entry.judged;
    entry.history ??= new ContainerHistory(this.options.graceMs);
    const { verdict, dueAt, crashed } = entry.history.judge(entry.judged, this.clock.now());
    this.#hasLapsed ||= crashed;
    this.#judgeAgainAt(entry, dueAt);
    return verdict;
  }

  #judgeAgainAt(entry: Entry, at: number): void {
    if (!Number.isFinite(at)) return;
    this.#graceExpiries.set(entry, Math.min(at, this.#graceExpiries.get(entry) ?? Infinity));
    this.nextGraceExpiry = Math.min(this.nextGraceExpiry, at);
  }

  #latched(entry: Entry, verdict: Verdict): Verdict {
    const { judged, lastPass } = entry;
    const { latch = false } = this.options;
    // A finished Job or Pod stays passed while it is being deleted.
    if (lastPass?.reason === "Finished" && stillPasses(lastPass, judged, false)) return lastPass;
    if (verdict.state === "passed") entry.lastPass = latch || verdict.reason === "Finished" ? verdict : undefined;
    else if (lastPass && stillPasses(lastPass, judged, latch)) return lastPass;
    else if (verdict.state !== "error") entry.lastPass = undefined;
    return verdict;
  }

  #afterGrace(entry: Entry, verdict: Verdict): Verdict {
    const { graceMs } = this.options;
    if (verdict.state === "passed") entry.timers = undefined;
    if (graceMs === undefined || verdict.state !== "pending") return verdict;
    entry.timers ??= new GraceTimers(graceMs);
    const timed = entry.timers.expireGrace(verdict, this.clock.now());
    this.#judgeAgainAt(entry, timed.dueAt);
    return timed.verdict;
  }

  #show(entry: Entry, verdict: Verdict | undefined, provisional: boolean): void {
    const before = entry.shown;
    entry.shown = verdict;
    if (before) this.#count(before, -1);
    if (verdict) this.#count(verdict, 1);
    if (verdict && this.options.isFatal(verdict)) this.#fatal.add(entry);
    this.options.changed(before, verdict, provisional);
  }

  #count({ state, memberOf, problem }: Verdict, step: 1 | -1): void {
    this.counts[state] += step;
    if (problem) this.unreadable += step;
    if (memberOf !== undefined) this.#memberCount(memberOf)[state === "skipped" ? "skipped" : "judged"] += step;
  }

  #memberCount(selection: string): { judged: number; skipped: number } {
    const memberCount = this.#memberCounts.get(selection) ?? { judged: 0, skipped: 0 };
    this.#memberCounts.set(selection, memberCount);
    return memberCount;
  }
}
