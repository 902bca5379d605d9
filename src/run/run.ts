import { withCrashesSeen } from "../diagnose/crashes.ts";
import { findCauses, hasCauses } from "../diagnose/finder.ts";
import { LiveCauses } from "../diagnose/live-causes.ts";
import { LogReader } from "../diagnose/logs.ts";
import { withTimeline } from "../diagnose/timeline.ts";
import { type RunContext, serverTime } from "../engine/context.ts";
import { KeptReads } from "../engine/kept-reads.ts";
import { KINDS, resourceOf } from "../kube/kinds.ts";
import type {
  Cause,
  Check,
  CheckOutput,
  History,
  Outcome,
  Progress,
  Report,
  Result,
  RunEvidence,
  Verdict,
  View,
} from "../model/index.ts";
import { InputError } from "../model/index.ts";
import type { RunListener } from "./evaluation.ts";
import { identityOf } from "./results.ts";
import { checkOnce, type Ending, type StoppingRule } from "./stopping-rules.ts";
import type { PlacedVerdict } from "./verdict-store.ts";
import type { Warnings } from "./warnings.ts";

export interface Reporting {
  readonly progress: Progress;
  readonly warnings: Warnings;
  /** Whether causes are looked for while waiting. The report needs those of a crash whose Pod has gone by the end. */
  readonly liveCauses: boolean;
  /** `--logs`. */
  readonly logs?: number;
  /** `--save`. */
  readonly keepsEvidence?: boolean;
  /** A flag that asks for more to be checked, such as `--hold`. A denied read then gets a warning as well. */
  readonly demandingFlag?: string;
}

/** How a command presents its verdicts. */
interface Naming {
  readonly command: Report["command"];
  /** Verdicts with the same id are one line of the progress display. */
  idOf(verdict: PlacedVerdict): string;
  /** `elapsedMs` is how long the target took to reach its state. */
  toResult(verdict: PlacedVerdict, causes: readonly Cause[], elapsedMs?: number): Result;
}

const MAIN_RESOURCES = [KINDS.Deployment, KINDS.StatefulSet, KINDS.DaemonSet, KINDS.Job, KINDS.Pod].map(resourceOf);

/** A report names only the first few, so workloads come first. Built-in resources follow: their names have fewest dots. */
function mainFirst(resources: ReadonlySet<string>): string[] {
  const sorted = [...resources].sort().sort((a, b) => a.split(".").length - b.split(".").length);
  return [...new Set([...MAIN_RESOURCES.filter((each) => resources.has(each)), ...sorted])];
}

function nothingToWaitFor(skipped: readonly Verdict[]): InputError {
  const reasons = [...new Set(skipped.map(({ message }) => message))].slice(0, 3).join("; ");
  return new InputError({
    message: `every target is skipped (${reasons})`,
    hint: "Name at least one thing to wait for.",
  });
}

/** A warning for each object that passes only now. Evidence has no history for an object that had passed. */
function newPasses(verdicts: readonly Verdict[], saved: RunEvidence["histories"]): { warning: string }[] {
  const why = "evidence keeps neither the run's goals and files nor hidden values";
  return verdicts
    .filter(({ state, seen, subject }) => state === "passed" && seen?.object && saved.has(identityOf(subject)))
    .map(({ subject }) => ({ warning: `${subject.kind} ${subject.name} did not pass in the saved run; ${why}` }));
}

function silentListener(warning: RunListener["warning"]): RunListener {
  return { changed: () => {}, waiting: () => {}, notice: () => {}, warning };
}

/** Evaluates checks once outside any run, for what a command has to know before it starts. */
export function evaluateOnce(
  checks: readonly Check[],
  deadline: number,
  context: RunContext,
  warnings?: Warnings,
): Promise<Ending> {
  const listener = silentListener((message) => warnings?.add(message));
  return checkOnce(deadline)({ checks, context, histories: new Map(), listener });
}

/** What `read` gives once all that it reads has been answered. Undefined if that takes longer than `ms`. */
export async function readOnce<T>(read: (view: View) => T, context: RunContext, ms: number): Promise<T | undefined> {
  let answer: T | undefined;
  const evaluate = (view: View): CheckOutput => {
    answer = read(view);
    return {};
  };
  const { isPartial } = await evaluateOnce([{ id: "read", evaluate }], context.clock.now() + ms, context);
  return isPartial ? undefined : answer;
}

/** One command's run. It keeps each target's history, shows progress, and makes the report. */
export class Run {
  readonly #histories = new Map<string, History>();
  readonly #liveCauses?: LiveCauses<PlacedVerdict>;
  readonly #logs?: LogReader;
  readonly #startedAt: number;
  readonly #listener: RunListener = {
    changed: (before, after, provisional) => this.#changed(before, after, provisional),
    waiting: (holdEndsAt) => {
      this.reporting.progress.holding(holdEndsAt);
      this.reporting.progress.flush();
      this.#liveCauses?.search();
    },
    notice: (message) => this.reporting.progress.notice(message),
    warning: (message) => this.reporting.warnings.add(message),
  };

  constructor(
    private readonly context: RunContext,
    private readonly reporting: Reporting,
    private readonly naming: Naming,
  ) {
    if (reporting.keepsEvidence) this.context = { ...context, keptReads: new KeptReads() };
    this.#startedAt = context.clock.now();
    if (reporting.logs) this.#logs = new LogReader(this.context, reporting.logs);
    if (reporting.liveCauses) {
      const found = (verdict: PlacedVerdict, causes: readonly Cause[]): void => this.#found(verdict, causes);
      // Its reads are not kept for `--save`, since the report's search makes them again later.
      this.#liveCauses = new LiveCauses(context, found, () => reporting.progress.flush());
    }
  }

  /** Evaluates the checks until the rule stops. A check keeps its history from one call to the next. */
  async until(rule: StoppingRule, checks: readonly Check[], { silently = false } = {}): Promise<Ending> {
    const { savedHistories } = this.context;
    // Saved histories are kept by target, and only evaluating a check tells which targets it has.
    for (const { id, subject } of savedHistories ? (await evaluateOnce(checks, Infinity, this.context)).verdicts : [])
      this.#histories.set(id, savedHistories?.get(identityOf(subject)) ?? {});
    const listener = silently ? silentListener(this.#listener.warning) : this.#listener;
    return rule({ checks, context: this.context, histories: this.#histories, listener });
  }

  /** Shows verdicts that are final while the run goes on. */
  conclude(verdicts: readonly PlacedVerdict[]): void {
    for (const verdict of verdicts) {
      this.#liveCauses?.forget(verdict.id);
      this.#show(verdict, this.#remember(verdict), []);
    }
  }

  async report(outcome: Outcome, verdicts: readonly PlacedVerdict[]): Promise<Report> {
    if (outcome === "passed" && !verdicts.some(({ state }) => state === "passed")) throw nothingToWaitFor(verdicts);
    const { context, naming } = this;
    const { warnings, demandingFlag } = this.reporting;
    this.#liveCauses?.stop();
    warnings.addFrom([...verdicts, ...(context.savedHistories ? newPasses(verdicts, context.savedHistories) : [])]);
    const [stoppedAfterMs, stopped] = [this.#elapsedMs, serverTime(context)];
    const toExplain = verdicts.filter(hasCauses).map((verdict) => this.#withHistory(verdict));
    const found = await findCauses(toExplain, context, warnings, this.#logs);
    const causes = new Map(toExplain.map(({ id }, index) => [id, found[index]]));
    const elapsedMs = this.#elapsedMs;
    const endedAt = serverTime(context);
    const results = verdicts.map((verdict) => {
      const history = { ...this.#histories.get(verdict.id), causes: causes.get(verdict.id) ?? [] };
      const since = verdict.state === "pending" ? endedAt : (history.since ?? endedAt);
      const reachedAfterMs = Math.max(Math.round(elapsedMs - (endedAt - since)), 0);
      // The timeline of a pass is complete. Any other verdict may have changed at the deadline, or gained causes.
      const isComplete = verdict.state === "passed" && history.timeline;
      const { timeline } = isComplete ? history : withTimeline(history, verdict, stoppedAfterMs);
      return Object.assign(naming.toResult(verdict, history.causes, reachedAfterMs), { timeline });
    });
    const unchecked = new Set([...this.#histories.values()].flatMap((history) => history.unchecked ?? []));
    if (demandingFlag && unchecked.size > 0)
      warnings.add(`${demandingFlag} could not see what the role may not read: ${[...unchecked].join(", ")}`);
    const evidence = this.#evidence(verdicts, { began: stopped - stoppedAfterMs, stopped });
    return {
      command: naming.command,
      outcome,
      elapsedMs,
      warnings: warnings.all,
      unchecked: mainFirst(unchecked),
      results,
      evidence,
    };
  }

  close(): void {
    this.#liveCauses?.close();
    this.#logs?.close();
  }

  get #elapsedMs(): number {
    return Math.round(this.context.clock.now() - this.#startedAt);
  }

  #evidence(verdicts: readonly PlacedVerdict[], times: RunEvidence["times"]): RunEvidence[] | undefined {
    const { keptReads, source } = this.context;
    if (!keptReads) return undefined;
    // An object that is there and has passed needs no history to pass again.
    const open = verdicts.filter(({ state, seen }) => state !== "passed" || !seen?.object);
    const histories = new Map(open.map(({ id, subject }) => [identityOf(subject), this.#histories.get(id) ?? {}]));
    return [{ ...keptReads.seen, histories, times: source.clockOffsetMs === undefined ? undefined : times }];
  }

  #withHistory(verdict: PlacedVerdict): PlacedVerdict {
    return { ...verdict, history: this.#histories.get(verdict.id) };
  }

  #remember(verdict: PlacedVerdict, change = (history: History): History => history): History {
    const history = withTimeline(change(this.#histories.get(verdict.id) ?? {}), verdict, this.#elapsedMs);
    this.#histories.set(verdict.id, history);
    return history;
  }

  #show(verdict: PlacedVerdict, { pods }: History, causes: readonly Cause[]): void {
    const { idOf, toResult } = this.naming;
    this.reporting.progress.changed(idOf(verdict), Object.assign(toResult(verdict, causes), { pods }));
  }

  #changed(before: PlacedVerdict | undefined, after: PlacedVerdict | undefined, provisional: boolean): void {
    const { progress } = this.reporting;
    const { idOf } = this.naming;
    if (before && (!after || idOf(before) !== idOf(after))) {
      progress.removed(idOf(before));
      this.#liveCauses?.forget(before.id);
    }
    if (!after || provisional) return;
    const history = this.#remember(after, (earlier) => ({
      ...withCrashesSeen(earlier, after, [], serverTime(this.context)),
      since: before?.state === after.state ? earlier.since : serverTime(this.context),
      causes: hasCauses(after) ? earlier.causes : undefined,
    }));
    if (hasCauses(after)) this.#liveCauses?.follow({ ...after, history });
    else this.#liveCauses?.forget(after.id);
    this.#show(after, history, history.causes ?? []);
  }

  #found(verdict: PlacedVerdict, causes: readonly Cause[]): void {
    // No causes before and none now is no news, and is the case for most targets of a large selection.
    if (causes.length === 0 && !this.#histories.get(verdict.id)?.causes?.length) return;
    const history = this.#remember(verdict, (earlier) => ({
      ...withCrashesSeen(earlier, verdict, causes, serverTime(this.context)),
      causes,
    }));
    this.#logs?.readAhead(causes);
    this.#show(verdict, history, causes);
  }
}
