import type { Clock } from "../clock.ts";
import type { State, Verdict } from "../model/index.ts";
import { byPlace, type Place, pathTo } from "./check-tree.ts";
import { Troubles } from "./grace.ts";
import { stillPasses } from "./latch.ts";

export interface VerdictStoreOptions {
  readonly latch?: boolean;
  /** How long a trouble may last. Without it none is a failure. */
  readonly troubleGraceMs?: number;
  /** Whether a verdict ends the run. One that does is kept as it is. */
  isFatal(verdict: Verdict): boolean;
  /** Whether a finished Job or Pod still counts after it has left its selection. */
  readonly keepsFinished: boolean;
  /** `provisional` verdicts are placeholders, which nobody needs to hear of. */
  changed(before: Verdict | undefined, after: Verdict | undefined, provisional: boolean): void;
}

interface Entry {
  place: Place;
  /** As the check gave it. */
  judged: Verdict;
  provisional?: boolean;
  /** After latches, stuck and headcounts. */
  shown?: Verdict;
  lastPass?: Verdict;
  stuck?: Troubles;
}

/** The verdicts that stand, with everything that depends on their history, and their counts by state. */
export class VerdictStore {
  readonly counts: Record<State, number> = { passed: 0, pending: 0, failed: 0, error: 0, skipped: 0 };
  /** How many of the errors are reads that failed. */
  unreadable = 0;
  /** No trouble turns into a failure before this. */
  ripensAt = Number.POSITIVE_INFINITY;
  readonly #entries = new Map<string, Entry>();
  readonly #fatal = new Set<Entry>();
  readonly #quorums = new Set<Entry>();
  readonly #headcounts = new Map<string, { judged: number; skipped: number }>();
  readonly #troubled = new Map<Entry, number>();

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

  get allPassed(): boolean {
    return this.counts.pending + this.counts.failed + this.counts.error === 0;
  }

  /** In input order. */
  get verdicts(): Verdict[] {
    return [...this.#entries.values()]
      .flatMap(({ place, shown }) => (shown ? { path: pathTo(place), shown } : []))
      .sort((a, b) => byPlace(a.path, b.path))
      .map(({ shown }) => shown);
  }

  record(place: Place, judged: Verdict, provisional: boolean): void {
    const entry = this.#entries.get(place.id) ?? { place, judged };
    if (this.#fatal.has(entry)) return;
    this.#entries.set(place.id, entry);
    entry.place = place;
    entry.judged = judged;
    entry.provisional = provisional;
    this.#troubled.delete(entry);
    if (judged.count) {
      this.#quorums.add(entry);
    } else if (provisional) {
      const message = judged.state === "pending" ? judged.message : "not read yet";
      this.#show(entry, { ...judged, state: "pending", message, problem: undefined, warning: undefined }, true);
    } else {
      this.#show(entry, this.#ripened(entry, this.#latched(entry)), false);
    }
  }

  /** What is still waiting for a first answer when the time is up could not be checked, and is not merely pending. */
  giveUpOnUnanswered(message: string): void {
    for (const entry of this.#entries.values()) {
      const { judged, provisional } = entry;
      if (provisional && judged.problem)
        this.#show(entry, { ...judged, message, problem: { ...judged.problem, message } }, false);
    }
  }

  /** `left`: its object went away, rather than being judged not to count. */
  forget(place: Place, left: boolean): void {
    const entry = this.#entries.get(place.id);
    if (!entry || this.#fatal.has(entry)) return;
    if (left && this.options.keepsFinished && entry.lastPass?.finished && entry.lastPass.memberOf) {
      this.#show(entry, entry.lastPass, false);
      return;
    }
    this.#show(entry, undefined, false);
    this.#entries.delete(place.id);
    this.#quorums.delete(entry);
    this.#troubled.delete(entry);
  }

  /** Judges each selection as a whole, which means something only once its children are judged. */
  countHeads(): void {
    for (const entry of this.#quorums) {
      const { judged, shown } = entry;
      const reading = judged.count?.judge(this.#headcount(judged.count.selection));
      if (reading?.message !== shown?.message) this.#show(entry, reading && { ...judged, ...reading }, false);
    }
  }

  ripen(): void {
    const now = this.clock.now();
    if (now < this.ripensAt) return;
    this.ripensAt = Number.POSITIVE_INFINITY;
    for (const [entry, dueAt] of this.#troubled) {
      if (dueAt <= now) this.record(entry.place, entry.judged, false);
      else this.ripensAt = Math.min(this.ripensAt, dueAt);
    }
  }

  #latched(entry: Entry): Verdict {
    const { judged, lastPass } = entry;
    const { latch = false } = this.options;
    // What has finished is still so while it is being deleted, whatever that makes of the verdict.
    if (lastPass?.finished && stillPasses(lastPass, judged, false)) return lastPass;
    if (judged.state === "passed") entry.lastPass = latch || judged.finished ? judged : undefined;
    else if (lastPass && stillPasses(lastPass, judged, latch)) return lastPass;
    else if (judged.state !== "error") entry.lastPass = undefined;
    return judged;
  }

  #ripened(entry: Entry, verdict: Verdict): Verdict {
    const { troubleGraceMs } = this.options;
    if (verdict.state === "passed") entry.stuck = undefined;
    if (troubleGraceMs === undefined || verdict.state !== "pending") return verdict;
    entry.stuck ??= new Troubles(troubleGraceMs);
    const ripe = entry.stuck.ripen(verdict, this.clock.now());
    if (Number.isFinite(ripe.dueAt)) this.#troubled.set(entry, ripe.dueAt);
    this.ripensAt = Math.min(this.ripensAt, ripe.dueAt);
    return ripe.verdict;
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
    if (memberOf !== undefined) this.#headcount(memberOf)[state === "skipped" ? "skipped" : "judged"] += step;
  }

  #headcount(selection: string): { judged: number; skipped: number } {
    const headcount = this.#headcounts.get(selection) ?? { judged: 0, skipped: 0 };
    this.#headcounts.set(selection, headcount);
    return headcount;
  }
}
