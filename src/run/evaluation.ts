import { CheckTree, restAfter, type TreeNode } from "../engine/check-tree.ts";
import type { RunContext } from "../engine/context.ts";
import type { Reads } from "../engine/dependencies.ts";
import { Notifier } from "../engine/notifier.ts";
import { resourceOf } from "../kube/kinds.ts";
import { isRetriedRead } from "../kube/look-up.ts";
import type { Check, CheckOutput, History, Verdict } from "../model/index.ts";
import { andAlso, LIMITS, tooManyTargets, unread } from "../model/index.ts";
import { VerdictStore, type VerdictStoreOptions } from "./verdict-store.ts";

/** How long to wait for the reads that complete a report, once the deadline has come or something has failed. */
export const LAST_READ_MS = 2000;
/** If the first lists take longer than this, the earliest of them is too old to pass on without being read again. */
const FIRST_LISTS_MS = 5000;
/** The first progress lines wait for all the first lists, but for no longer than this. */
const QUIET_START_MS = 1000;

export interface RunListener extends Pick<VerdictStoreOptions, "changed"> {
  /** The run is about to wait. `holdEndsAt` is set while everything is ready and `--hold` is running. */
  waiting(holdEndsAt?: number): void;
  notice(message: string): void;
  warning(message: string): void;
}

/** Checks to be evaluated, as part of a run. */
export interface Task {
  readonly checks: readonly Check[];
  readonly context: RunContext;
  /** The run's own, so that they outlive any one evaluation. */
  readonly histories: Map<string, History>;
  readonly listener: RunListener;
}

export interface EvaluationOptions extends Pick<VerdictStoreOptions, "isFatal"> {
  /** How often to read where watching is not allowed. Without it everything is read once, and nothing is watched. */
  readonly pollMs?: number;
  /** Whether progress is shown after every change, however long that takes. */
  readonly showsEveryChange?: boolean;
  /** Called after each update. `lapsed`: a target may have been unready since the last, although no verdict showed it. */
  settled?(lapsed: boolean): void;
  /** Called when a read has failed, with the time at which the server last answered. */
  lostSight?(since: number): void;
}

/** Why waiting stopped. */
export type Stop = "met" | "fatal" | "deadline" | "interrupted";

/** One session with the source, in which a task's verdicts and histories are kept up to date. */
export class Evaluation {
  readonly tree: CheckTree<Verdict>;
  readonly store: VerdictStore;
  readonly #notifier: Notifier;
  readonly #started: number;
  readonly #revisions = new Map<string, string>();
  /** How many updates have left something not passed. A confirming read counts only if this did not change during it. */
  #unpassedUpdates = 0;
  #hasOnlyPassed = true;
  #hasNewCrash = false;
  /** Progress can be costly to show, when a target has a thousand causes. */
  #progressRestsUntil = 0;

  constructor(
    private readonly task: Task,
    private readonly options: EvaluationOptions,
  ) {
    const { context, histories, listener } = task;
    const { clock, signal } = context;
    this.#started = clock.now();
    this.#notifier = new Notifier(clock, signal);
    this.store = new VerdictStore({
      isFatal: options.isFatal,
      changed: (before, after, provisional) => {
        if (after?.problem) {
          // An invalid request ends the run, which then reports it.
          if (after.problem.reason !== "invalid") listener.notice(after.problem.message);
          options.lostSight?.(after.problem.since ?? clock.now());
        }
        if (after && !provisional && after.state !== "passed" && after.state !== "skipped") this.#hasOnlyPassed = false;
        listener.changed(before, after, provisional);
      },
    });
    this.tree = new CheckTree(context, {
      histories,
      follow: options.pollMs === undefined ? undefined : { pollMs: options.pollMs },
      notice: (message) => listener.notice(message),
      evaluated: (node, output, reads) => this.#evaluated(node, output, reads),
      removed: (node) => {
        this.store.forget(node);
        histories.delete(node.id);
      },
      isUndecided: ({ state }) => state === "pending",
      settled: ({ unseen }) => this.#settled(unseen),
    });
  }

  /** Evaluates the checks for as long as `work` goes on. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    try {
      for (const check of this.task.checks) this.tree.put(check);
      this.tree.settle();
      return await work();
    } finally {
      this.tree.close();
    }
  }

  /**
   * Whether the verdicts are all of one moment, because they come straight from the first lists or from an event on
   * the only watch. Otherwise one watch may lag behind another, and a dead one looks like one with no changes.
   */
  get isOfOneMoment(): boolean {
    const onFirstLists = this.#hasOnlyPassed && this.task.context.clock.now() - this.#started < FIRST_LISTS_MS;
    return onFirstLists || this.tree.isConsistent;
  }

  /** `holdEndsAt` is a time at which `isMet` may turn true with no change in the cluster. */
  async waitUntil(isMet: () => boolean, deadline: number, holdEndsAt = (): number => Infinity): Promise<Stop> {
    const { clock, signal } = this.task.context;
    for (;;) {
      if (signal.aborted) return "interrupted";
      if (this.store.size > LIMITS.targets) throw tooManyTargets("Narrow them with -l or -n.");
      if (this.store.hasFatal) {
        await this.#notifier.until(() => this.tree.complete, clock.now() + LAST_READ_MS);
        return "fatal";
      }
      if (isMet()) return "met";
      if (clock.now() >= deadline) return "deadline";
      await this.#notifier.next(Math.min(deadline, holdEndsAt(), this.#showProgress(holdEndsAt())));
    }
  }

  /** Lists everything again, and tells whether everything stayed passed throughout. */
  async confirm(giveUpAt: number): Promise<boolean> {
    const unpassedUpdates = this.#unpassedUpdates;
    const answered = await this.#untilAnswered(this.tree.session.refresh(), giveUpAt);
    return answered && this.#unpassedUpdates === unpassedUpdates;
  }

  /** A watch may have died unnoticed, so a timeout is reported only on a fresh read. `isMet` is asked after that read. */
  async readAtDeadline(isMet: (giveUpAt: number) => Promise<boolean>): Promise<Stop> {
    const { source, clock, signal } = this.task.context;
    const catchUp = async (): Promise<boolean> => {
      const giveUpAt = clock.now() + LAST_READ_MS;
      // The request times out a little earlier, so that its own error is what gets reported. But a server that is known
      // to take longer than that is not at fault, and the last known states stand.
      const timeoutMs = Math.max(LAST_READ_MS * 0.75, (source.latencyMs ?? 0) * 1.5);
      return (await this.#untilAnswered(this.tree.session.catchUp(timeoutMs), giveUpAt)) && isMet(giveUpAt);
    };
    let met = await catchUp();
    // One slow moment of a busy server should not turn a timeout into an error, which has no causes.
    if (this.store.hasUnanswered && !this.store.hasFatal && !signal.aborted) met = await catchUp();
    if (signal.aborted) return "interrupted";
    if (this.store.hasFatal) return "fatal";
    this.store.giveUpOnUnanswered("timed out after a last read, with no whole answer from the server");
    return met ? "met" : "deadline";
  }

  /** Returns when to try again, if it is too early. */
  #showProgress(holdEndsAt: number): number {
    const { clock } = this.task.context;
    const now = clock.now();
    const quietUntil = Math.max(this.tree.complete ? 0 : this.#started + QUIET_START_MS, this.#progressRestsUntil);
    if (now < quietUntil) return quietUntil;
    this.task.listener.waiting(Number.isFinite(holdEndsAt) ? holdEndsAt : undefined);
    if (!this.options.showsEveryChange) this.#progressRestsUntil = now + restAfter(clock.now() - now);
    return Infinity;
  }

  async #untilAnswered(read: Promise<void>, giveUpAt: number): Promise<boolean> {
    let refreshed = false;
    void read.then(() => {
      refreshed = true;
      this.tree.flush();
      this.#notifier.notify();
    });
    const answered = (): boolean => refreshed && this.tree.complete;
    await this.#notifier.until(() => answered() || this.store.hasFatal, giveUpAt);
    return answered();
  }

  /**
   * A read that failed is never taken for an empty answer. If it will be retried, a pass that made it is an error
   * until then. If it was denied, the verdict stands, and the report names what was not checked.
   */
  #evaluated(node: TreeNode, { value, warnings = [], revision }: CheckOutput, { provisional, failed }: Reads): void {
    const { histories, listener } = this.task;
    const retried = failed.map(({ snapshot }) => snapshot).find(isRetriedRead);
    if (!provisional && !retried) {
      const earlier = histories.get(node.id);
      const unchecked = value?.problem || failed.length === 0 ? undefined : failed.map(({ kind }) => resourceOf(kind));
      const history = value && (value.history ?? earlier);
      this.#hasNewCrash ||= history?.lastCrashAt !== earlier?.lastCrashAt;
      histories.set(node.id, { ...history, unchecked });
    }
    const verdict = value && andAlso(value, () => retried && unread(retried));
    if (verdict) this.store.record(node, verdict, provisional);
    else this.store.forget(node);
    if (provisional) return;
    for (const warning of warnings) listener.warning(warning);
    if (revision === undefined) return;
    const earlier = this.#revisions.get(node.id) ?? revision;
    if (earlier !== revision) listener.warning(`the release changed during the wait, from ${earlier} to ${revision}`);
    this.#revisions.set(node.id, revision);
  }

  /** `unseen`: a list showed a change that no event had, which may have been to unready and back. */
  #settled(unseen: boolean): void {
    if (this.tree.complete) this.store.judgeCounts();
    const { pending, failed } = this.store.counts;
    // No check stays deferred when nothing else keeps the run from passing, so a pass or a hold sees every event.
    if (pending + failed === 0 && this.tree.hasDeferred) {
      this.tree.flush({ unseen });
      return;
    }
    if (!this.store.allPassed) this.#unpassedUpdates += 1;
    this.options.settled?.(unseen || this.#hasNewCrash);
    this.#hasNewCrash = false;
    this.#notifier.notify();
  }
}
