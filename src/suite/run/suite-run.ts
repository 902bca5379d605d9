import { withTimeout } from "../../clock.ts";
import type { RunContext } from "../../engine/context.ts";
import { sendsRequests } from "../../goals/index.ts";
import { type Check, type Outcome, pending, type Report, type Status } from "../../model/index.ts";
import { inARow, SETTLED_INTERVAL_MS } from "../../run/in-a-row.ts";
import { outcomeOfAll, worstOutcome } from "../../run/results.ts";
import { type Reporting, Run } from "../../run/run.ts";
import { allPassed, checkOnce, type Ending, type StoppingRule } from "../../run/stopping-rules.ts";
import type { PlacedVerdict } from "../../run/verdict-store.ts";
import { targetCheck } from "../../targets/index.ts";
import type { TargetOptions } from "../../targets/target.ts";
import { type Manifest, type Suite, type Test, testsOf } from "../suite.ts";
import { SharedRead } from "./shared-read.ts";
import { onlyIfClusterScoped, type SuiteStep, stepResult, targetOf, verdictWithoutRun } from "./steps.ts";

/** With no interval, how long an application is left alone between two requests. */
const REQUEST_INTERVAL_MS = 1000;

export interface SuiteOptions extends Pick<TargetOptions, "definitions" | "ownPod"> {
  /** `-n`. */
  readonly namespace?: string;
  /** By the `Clock`. */
  readonly deadline: number;
  readonly keepGoing: boolean;
  /** How long each test has to stay passed. */
  readonly holdMs: number;
  /** Whether the objects cannot change, so that each test is judged once. */
  readonly offline: boolean;
  apply?(manifest: Manifest, signal: AbortSignal): Promise<Status>;
}

interface StepRecord {
  /** That of its check too. */
  readonly id: string;
  readonly step: SuiteStep;
  ending?: Ending;
  elapsedMs?: number;
}

function hasStreak({ successStreak, failureStreak }: Test): boolean {
  return successStreak > 1 || failureStreak > 0;
}

/** A request may change something, so it is not sent ahead of its turn. */
function sharesRead(test: Test): boolean {
  return !hasStreak(test) && !sendsRequests(test.goals);
}

/** Saved objects cannot change, so what is pending has failed. */
const checkSaved: StoppingRule = async (task) => {
  const ending = await checkOnce()(task);
  const verdicts = ending.verdicts.map(
    (each): PlacedVerdict => (each.state === "pending" ? { ...each, state: "failed" } : each),
  );
  return { ...ending, verdicts };
};

/** With no streak to count, a test follows a watch and passes as soon as it is true. */
function stoppingRuleOf(test: Test, deadline: number, holdMs: number): StoppingRule {
  if (hasStreak(test)) return inARow(test, deadline, holdMs);
  const leastMs = sendsRequests(test.goals) ? REQUEST_INTERVAL_MS : SETTLED_INTERVAL_MS;
  return allPassed({ deadline, holdMs, pollMs: Math.max(test.intervalMs, leastMs) });
}

/** Takes a suite's steps in Tazuna's order: layer by layer, each manifest's tests after it, and `spec.tests` last. */
export class SuiteRun {
  /** In the order written, under both the step and its id. */
  readonly #records = new Map<SuiteStep | string, StepRecord>();
  readonly #run: Run;
  readonly #sharedRead: SharedRead;
  /** Why nothing more is started. */
  #stopped?: string;
  /** How many tests are being tried on their own, and so may be waiting. */
  #attempting = 0;

  constructor(
    private readonly suite: Suite,
    private readonly options: SuiteOptions,
    private readonly context: RunContext,
    private readonly reporting: Reporting,
  ) {
    for (const step of [...suite.manifests.flatMap((manifest) => [manifest, ...manifest.tests]), ...suite.tests]) {
      const record = { id: String(this.#records.size), step };
      this.#records.set(step, record).set(record.id, record);
    }
    this.#run = new Run(context, reporting, {
      command: "test",
      idOf: ({ id }) => id,
      toResult: (verdict, causes) => {
        const { step, elapsedMs } = this.#recordOf(verdict.checkId);
        return { ...stepResult(step, verdict, causes), elapsedMs };
      },
    });
    this.#sharedRead = new SharedRead(this.#run, context.clock, (test) => this.#checkFor(test));
  }

  async run(): Promise<Report> {
    try {
      this.reporting.progress.deadline(this.options.deadline);
      for (const layer of this.suite.layers) {
        await Promise.all(layer.map((manifest) => this.#runManifest(manifest)));
        this.#sharedRead.endLayer();
      }
      await this.#runTests(this.suite.tests);
      const endings = [...new Set(this.#records.values())].flatMap(({ ending }) => ending ?? []);
      const verdicts = endings.flatMap((ending) => ending.verdicts);
      return await this.#run.report(worstOutcome(endings.map(({ outcome }) => outcome)), verdicts);
    } finally {
      this.#run.close();
    }
  }

  #recordOf(stepOrId: SuiteStep | string): StepRecord {
    const record = this.#records.get(stepOrId);
    if (!record) throw new Error("a step is not part of the suite");
    return record;
  }

  /** Ends a step that has no check. */
  #end(step: SuiteStep, status: Status, outcome: Outcome, elapsedMs?: number): void {
    const record = this.#recordOf(step);
    const verdict = { ...verdictWithoutRun(step, this.options.namespace, status), id: record.id, checkId: record.id };
    Object.assign(record, { ending: { verdicts: [verdict], outcome }, elapsedMs });
  }

  async #runManifest(manifest: Manifest): Promise<void> {
    const { apply, deadline } = this.options;
    const { clock, signal } = this.context;
    if (apply && !this.#skips(manifest)) {
      this.reporting.progress.flush();
      const began = clock.now();
      const status = await withTimeout(clock, deadline - began, signal, (limit) => apply(manifest, limit));
      this.#sharedRead.discard();
      if (status.state !== "passed") {
        const cutShort = this.#cutShort();
        const outcome = cutShort ?? outcomeOfAll([status], "failed");
        this.#end(manifest, cutShort ? pending(status.message) : status, outcome, Math.round(clock.now() - began));
        this.#stopped ??= "an apply failed";
      }
    }
    await this.#runTests(manifest.tests);
  }

  async #runTests(tests: readonly Test[]): Promise<void> {
    const { clock } = this.context;
    for (const test of tests) {
      if (this.#skips(test)) continue;
      const began = clock.now();
      const ending = await this.#attempt(test, tests, Math.min(began + test.timeoutMs, this.options.deadline));
      Object.assign(this.#recordOf(test), { ending, elapsedMs: Math.round(clock.now() - began) });
      this.#run.conclude(ending.verdicts);
      // The tests that are still waiting flush only their own changes, which may be a long time away.
      if (this.#attempting > 0) this.reporting.progress.flush();
      if (ending.outcome !== "passed" && !this.options.keepGoing) this.#stopped ??= "an earlier test did not pass";
    }
  }

  async #attempt(test: Test, siblings: readonly Test[], deadline: number): Promise<Ending> {
    const { offline, holdMs } = this.options;
    if (!offline && holdMs === 0 && sharesRead(test)) {
      const ending = await this.#sharedRead.endingOf(test, siblings, () => this.#sharingWith(test, siblings), deadline);
      if (ending) return ending;
    }
    this.reporting.progress.deadline(deadline);
    this.#attempting += 1;
    try {
      const rule = offline ? checkSaved : stoppingRuleOf(test, deadline, holdMs);
      return await this.#run.until(rule, [this.#checkFor(test)]);
    } finally {
      this.#attempting -= 1;
      this.#sharedRead.discard();
    }
  }

  #checkFor(test: Test): Check {
    const { definitions, ownPod, namespace } = this.options;
    const options = { definitions, ownPod, goal: this.suite.goalOf(test), exclusions: [] };
    const target = targetOf(test, namespace);
    const check = targetCheck(this.#recordOf(test).id, target, options);
    return target.form === "selection" && target.namespace === undefined ? onlyIfClusterScoped(check, test) : check;
  }

  /** A test and those after it, up to the next apply, streak or request, after which a shared read would be too old. */
  #sharingWith(test: Test, siblings: readonly Test[]): Test[] {
    const queue = this.options.apply ? siblings : testsOf(this.suite);
    const upcoming = queue.slice(queue.indexOf(test)).filter((other) => !this.#recordOf(other).ending);
    const end = upcoming.findIndex((other) => !sharesRead(other));
    return end < 0 ? upcoming : upcoming.slice(0, end);
  }

  #cutShort(): Outcome | undefined {
    if (this.context.signal.aborted) return "interrupted";
    return this.context.clock.now() >= this.options.deadline ? "timed-out" : undefined;
  }

  /** Records the step as skipped if the run has stopped. */
  #skips(step: SuiteStep): boolean {
    const outcome = this.#cutShort();
    if (!outcome && !this.#stopped) return false;
    const message = this.#stopped ?? (outcome === "interrupted" ? "the run was interrupted" : "--timeout ran out");
    this.#end(step, { state: "skipped", message }, outcome ?? "passed");
    return true;
  }
}
