import type { Clock } from "../clock.ts";
import { type Check, type CheckOutput, InputError, LIMITS, type Source, type Verdict } from "../model/index.ts";
import { CheckTree, type Place } from "./check-tree.ts";
import { Hold } from "./hold.ts";
import { Notifier } from "./notifier.ts";
import { withheld } from "./results.ts";
import { VerdictStore, type VerdictStoreOptions } from "./verdict-store.ts";

/** How long the reads that only complete a report may take: the last one before a timeout, and those beside a failure. */
const LAST_READ_MS = 2000;
/** First lists that lie further apart than this are too old to pass on without another look. */
const FIRST_LOOK_MS = 5000;
/** Progress waits for the first look to be whole, but not for one read that hangs. */
const QUIET_START_MS = 1000;

export interface Listener extends Pick<VerdictStoreOptions, "changed"> {
  /** The run is about to wait. */
  waiting(): void;
  notice(message: string): void;
  warning(message: string): void;
}

export interface RunContext {
  readonly source: Source;
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

export interface RunOptions extends Pick<VerdictStoreOptions, "latch" | "troubleGraceMs"> {
  /** Judge once; wait until everything has passed; or go on whatever happens. */
  readonly until: "judged" | "passed" | "stopped";
  /** On the clock's scale. */
  readonly deadline: number;
  readonly pollMs?: number;
  readonly holdMs?: number;
  /** Whether a lasting denial or a bad certificate ends the run. */
  readonly givesUp?: boolean;
}

export interface Run {
  /** `concluded`: the verdicts are the answer, be it a pass or not. */
  readonly ending: "concluded" | "deadline" | "interrupted";
  readonly verdicts: readonly Verdict[];
  /** False if it ended with checks still to be judged. */
  readonly complete: boolean;
}

export async function run(
  checks: readonly Check[],
  options: RunOptions,
  context: RunContext,
  listener: Listener,
): Promise<Run> {
  const runner = new Runner(options, context, listener);
  try {
    return await runner.run(checks);
  } finally {
    runner.close();
  }
}

/** One look that nobody hears of. Checks are judged in order, so any that it had no time for are missing from the end. */
export async function evaluateOnce(
  checks: readonly Check[],
  deadline: number,
  context: RunContext,
): Promise<readonly Verdict[]> {
  const ignore = (): void => {};
  const deaf: Listener = { changed: ignore, waiting: ignore, notice: ignore, warning: ignore };
  return (await run(checks, { until: "judged", deadline }, context, deaf)).verdicts;
}

/** Decides when a tree's verdicts are the answer. It owns the deadline and the hold. */
class Runner {
  readonly #tree: CheckTree<Verdict>;
  readonly #store: VerdictStore;
  readonly #hold: Hold;
  readonly #notifier: Notifier;
  readonly #clock: Clock;
  readonly #started: number;
  readonly #revisions = new Map<string, string>();
  /** How many updates have left something unpassed. A confirming read holds only if this stands still. */
  #setbacks = 0;
  #firstLook = true;
  #everReadable = false;

  constructor(
    private readonly options: RunOptions,
    private readonly context: RunContext,
    private readonly listener: Listener,
  ) {
    const { source, clock, signal } = context;
    this.#clock = clock;
    this.#started = clock.now();
    this.#hold = new Hold(options.holdMs ?? 0);
    this.#notifier = new Notifier(clock, signal);
    this.#store = new VerdictStore(clock, {
      ...options,
      keepsFinished: options.until !== "stopped",
      isFatal: (verdict) => this.#isFatal(verdict),
      changed: (before, after, provisional) => {
        if (after?.problem) {
          listener.notice(after.problem.message);
          this.#hold.pause(after.problem.since ?? clock.now());
        }
        if (after && !provisional && after.state !== "passed" && after.state !== "skipped") this.#firstLook = false;
        listener.changed(before, after, provisional);
      },
    });
    this.#tree = new CheckTree(source, clock, {
      follow: options.until === "judged" ? undefined : { pollMs: options.pollMs ?? 1000 },
      notice: (message) => listener.notice(message),
      judged: (place, judgement, provisional) => this.#judged(place, judgement, provisional),
      removed: (place) => this.#store.forget(place, true),
      settled: ({ unseen }) => this.#settled(unseen),
    });
  }

  async run(checks: readonly Check[]): Promise<Run> {
    for (const check of checks) this.#tree.put(check);
    this.#tree.settle();
    const ending = await this.#decide();
    const { verdicts, allPassed } = this.#store;
    // The last states are what a run that never settles has to tell when it is stopped.
    const stands =
      ending === "concluded" || !allPassed || (ending === "interrupted" && this.options.until !== "passed");
    const lack = this.#hold.shortfall(this.#clock.now()) ?? "not confirmed by a fresh read";
    return { ending, verdicts: stands ? verdicts : withheld(verdicts, lack), complete: this.#tree.complete };
  }

  close(): void {
    this.#tree.close();
  }

  async #decide(): Promise<Run["ending"]> {
    const { until, deadline } = this.options;
    for (;;) {
      if (this.context.signal.aborted) return "interrupted";
      if (this.#store.size > LIMITS.targets) {
        throw new InputError({
          message: `more than the limit of ${LIMITS.targets} targets`,
          hint: "Narrow them with -l or -n.",
        });
      }
      if (this.#store.hasFatal) {
        await this.#notifier.until(() => this.#tree.complete, this.#clock.now() + LAST_READ_MS);
        return "concluded";
      }
      if (until === "judged" && this.#tree.complete) return "concluded";
      if (this.#passes() && !this.#needsConfirming()) return "concluded";
      if (this.#clock.now() >= deadline) return this.#lookLast();
      if (!this.#passes()) await this.#wait();
      else if (await this.#confirm(deadline)) return "concluded";
    }
  }

  async #wait(): Promise<void> {
    const quietUntil = this.#tree.complete ? 0 : this.#started + QUIET_START_MS;
    const isQuiet = this.#clock.now() < quietUntil;
    if (!isQuiet) this.listener.waiting();
    const holdEnd = this.options.until === "passed" ? this.#hold.endsAt : Infinity;
    await this.#notifier.next(
      Math.min(this.options.deadline, holdEnd, this.#store.ripensAt, isQuiet ? quietUntil : Infinity),
    );
    this.#store.ripen();
  }

  #passes(): boolean {
    const held = this.#clock.now() >= this.#hold.endsAt;
    return this.options.until === "passed" && this.#tree.complete && this.#store.allPassed && held;
  }

  /** Watches share no clock, and a dead one looks calm. Only an event on the sole watch, or the first lists, speak for now. */
  #needsConfirming(): boolean {
    if (this.#hold.wantedMs > 0) return true;
    const onFirstLists = this.#firstLook && this.#clock.now() - this.#started < FIRST_LOOK_MS;
    return !onFirstLists && !this.#tree.session.isConsistent;
  }

  async #confirm(giveUpAt: number): Promise<boolean> {
    const setbacks = this.#setbacks;
    const answered = await this.#reread(giveUpAt);
    return answered && this.#setbacks === setbacks && this.#passes();
  }

  /** A watch may have died unnoticed, so a timeout is reported only on a fresh read. */
  async #lookLast(): Promise<Run["ending"]> {
    if (this.options.until === "judged") return "deadline";
    const giveUpAt = this.#clock.now() + LAST_READ_MS;
    // The read's own patience runs out first, so that its silence is what gets reported.
    const answered = await this.#reread(giveUpAt, LAST_READ_MS * 0.75);
    const passed = answered && this.#passes() && (!this.#needsConfirming() || (await this.#confirm(giveUpAt)));
    if (this.context.signal.aborted) return "interrupted";
    if (!this.#store.hasFatal)
      this.#store.giveUpOnUnanswered("timed out after a last read, with no whole answer from the server");
    return passed || this.#store.hasFatal || (answered && this.options.until === "stopped") ? "concluded" : "deadline";
  }

  async #reread(giveUpAt: number, timeoutMs?: number): Promise<boolean> {
    let refreshed = false;
    void this.#tree.session.refresh(timeoutMs).then(() => {
      refreshed = true;
      this.#notifier.notify();
    });
    const answered = (): boolean => refreshed && this.#tree.complete;
    await this.#notifier.until(() => answered() || this.#store.hasFatal, giveUpAt);
    return answered();
  }

  #isFatal({ state, problem }: Verdict): boolean {
    const { until, givesUp = false } = this.options;
    // A watch that has worked outlasts anything. One that never could is set up wrongly.
    if (problem) return givesUp && problem.lasting && !(until === "stopped" && this.#everReadable);
    return until === "passed" && (state === "failed" || state === "error");
  }

  #judged(place: Place, { value, warnings = [], revision }: CheckOutput, provisional: boolean): void {
    if (value) this.#store.record(place, value, provisional);
    else this.#store.forget(place, false);
    if (provisional) return;
    for (const warning of warnings) this.listener.warning(warning);
    if (revision === undefined) return;
    const earlier = this.#revisions.get(place.id) ?? revision;
    if (earlier !== revision)
      this.listener.warning(`the release changed during the wait, from ${earlier} to ${revision}`);
    this.#revisions.set(place.id, revision);
  }

  #settled(unseen: boolean): void {
    const now = this.#clock.now();
    const { complete } = this.#tree;
    if (complete) this.#store.countHeads();
    const { pending, failed, error } = this.#store.counts;
    if (!this.#store.allPassed) this.#setbacks += 1;
    this.#everReadable ||= complete && this.#store.unreadable === 0;
    // A change that no event showed may have been a flap.
    if (unseen || pending + failed > 0) this.#hold.reset();
    if (complete && pending + failed + error === 0) this.#hold.run(now);
    else this.#hold.pause(now);
    this.#notifier.notify();
  }
}
