import { withTimeout } from "../../clock.ts";
import { findCauses } from "../../engine/causes.ts";
import { ProgressReporter, type Reporting } from "../../engine/progress-reporter.ts";
import { gravest, outcomeOf, toResult } from "../../engine/results.ts";
import type { RunContext } from "../../engine/runner.ts";
import type { Condition } from "../../lang/cel/condition.ts";
import type { Cause, Outcome, Report, Result, Status, Verdict } from "../../model/index.ts";
import { statedType } from "../../targets/target.ts";
import type { Manifest, Suite, Test } from "../suite.ts";
import { type Attempted, attemptByWatching, attemptInStreaks, attemptOnce, hasStreak } from "./attempts.ts";
import { SharedLook } from "./shared-read.ts";
import { testCheck } from "./test-plugins.ts";

export interface SuiteOptions {
  /** `-n`. */
  readonly namespace?: string;
  /** On the clock's scale. */
  readonly deadline: number;
  readonly keepGoing: boolean;
  /** Whether the objects cannot change, so that each test is judged once. */
  readonly offline: boolean;
  apply?(manifest: Manifest<Condition>, signal: AbortSignal): Promise<Status>;
}

type Step = Test<Condition> | Manifest<Condition>;

interface Done extends Attempted {
  readonly elapsedMs?: number;
}

/** A verdict for a step that nothing has looked at. */
export function unjudged(step: Step, namespace: string | undefined, reading: Status): Verdict {
  const { location, name } = step;
  if ("tests" in step)
    return {
      subject: { apiVersion: "", kind: "Manifest", name: name || step.path },
      rule: "apply",
      location,
      ...reading,
    };
  const subject = { ...statedType(step.resource), namespace: step.namespace ?? namespace, name };
  return { subject, rule: step.type, location, ...reading };
}

/** In running order. */
export function testsOf({ layers, tests }: Suite<Condition>): Test<Condition>[] {
  return [...layers.flat().flatMap((manifest) => manifest.tests), ...tests];
}

/** Runs a suite in Tazuna's order: layer by layer, each manifest's tests after it, and `spec.tests` last. */
export class SuiteRun {
  readonly #done = new Map<Step, Done>();
  readonly #sharedLook: SharedLook<Test<Condition>>;
  readonly #manifests: readonly Manifest<Condition>[];
  readonly #tests: ReadonlyMap<Test<Condition>, { readonly id: string; readonly manifest?: string }>;
  /** Why nothing more is started. */
  #stopped?: string;

  constructor(
    private readonly suite: Suite<Condition>,
    private readonly options: SuiteOptions,
    private readonly context: RunContext,
    private readonly reporting: Reporting,
  ) {
    this.#manifests = suite.layers.flat().sort((a, b) => a.position - b.position);
    const owned = this.#manifests.flatMap(({ name, tests }) =>
      tests.map((test) => ({ test, manifest: name || undefined })),
    );
    const all = [...owned, ...suite.tests.map((test) => ({ test, manifest: undefined }))];
    this.#tests = new Map(all.map(({ test, manifest }, index) => [test, { id: String(index), manifest }]));
    this.#sharedLook = new SharedLook(context, (test, id) => testCheck(id, test, options.namespace));
  }

  async run(): Promise<Report> {
    const { clock } = this.context;
    const started = clock.now();
    for (const layer of this.suite.layers) {
      await Promise.all(layer.map((manifest) => this.#runManifest(manifest)));
    }
    await this.#runTests(this.suite.tests);

    const steps = [...this.#manifests.flatMap((manifest) => [manifest, ...manifest.tests]), ...this.suite.tests];
    const done = steps.flatMap((step) => {
      const ending = this.#done.get(step);
      return ending ? { step, ...ending } : [];
    });
    const verdicts = done.map(({ verdict }) => verdict);
    this.reporting.warnings.addFrom(verdicts);
    const causes = await findCauses(verdicts, this.context, this.reporting.logs);
    return {
      command: "test",
      outcome: gravest(done.map(({ outcome }) => outcome)),
      elapsedMs: Math.round(clock.now() - started),
      warnings: this.reporting.warnings.all,
      results: done.map(({ step, verdict, elapsedMs }, index) => ({
        ...this.#toResult(step, verdict, causes[index]),
        elapsedMs,
      })),
    };
  }

  async #runManifest(manifest: Manifest<Condition>): Promise<void> {
    const { apply, deadline } = this.options;
    const { clock, signal } = this.context;
    if (apply && !this.#skips(manifest)) {
      const began = clock.now();
      const reading = await withTimeout(clock, deadline - began, signal, (limit) => apply(manifest, limit));
      this.#sharedLook.discard();
      if (reading.state !== "passed") {
        const cutShort = this.#cutShort();
        const outcome = cutShort ?? outcomeOf(reading, "failed");
        const verdict = unjudged(manifest, undefined, {
          ...reading,
          state: cutShort ? "pending" : reading.state,
        });
        this.#done.set(manifest, { verdict, outcome, elapsedMs: Math.round(clock.now() - began) });
        this.#stopped ??= "an apply failed";
      }
    }
    await this.#runTests(manifest.tests);
  }

  async #runTests(tests: readonly Test<Condition>[]): Promise<void> {
    const { clock } = this.context;
    for (const test of tests) {
      if (this.#skips(test)) continue;
      const began = clock.now();
      const attempted = await this.#attempt(test, tests, Math.min(began + test.timeoutMs, this.options.deadline));
      this.#done.set(test, { ...attempted, elapsedMs: Math.round(clock.now() - began) });
      this.reporting.progress.changed(this.#idOf(test), this.#toResult(test, attempted.verdict));
      if (attempted.outcome !== "passed" && !this.options.keepGoing) this.#stopped ??= "an earlier test did not pass";
    }
  }

  async #attempt(test: Test<Condition>, neighbours: readonly Test<Condition>[], deadline: number): Promise<Attempted> {
    const { offline, namespace } = this.options;
    if (!offline && !hasStreak(test)) {
      const verdict = await this.#sharedLook.verdictOn(test, () => this.#unbrokenFrom(test, neighbours), deadline);
      if (verdict) return { verdict, outcome: verdict.state === "passed" ? "passed" : "error" };
    }
    const id = this.#idOf(test);
    const check = testCheck(id, test, namespace);
    const reporter = new ProgressReporter(this.context, this.reporting, {
      idOf: () => id,
      toResult: (verdict, causes) => this.#toResult(test, verdict, causes),
    });
    this.reporting.progress.deadline(deadline);
    try {
      if (offline) return await attemptOnce(check, this.context, reporter);
      return await (hasStreak(test) ? attemptInStreaks : attemptByWatching)(
        check,
        test,
        deadline,
        this.context,
        reporter,
      );
    } finally {
      reporter.close();
      this.#sharedLook.discard();
    }
  }

  /** A test and those after it, up to the next apply or streak: no look at anything later would be used. */
  #unbrokenFrom(test: Test<Condition>, neighbours: readonly Test<Condition>[]): Test<Condition>[] {
    const queue = this.options.apply ? neighbours : testsOf(this.suite);
    const upcoming = queue.slice(queue.indexOf(test)).filter((other) => !this.#done.has(other));
    const streak = upcoming.findIndex(hasStreak);
    return streak < 0 ? upcoming : upcoming.slice(0, streak);
  }

  #cutShort(): Outcome | undefined {
    if (this.context.signal.aborted) return "interrupted";
    return this.context.clock.now() >= this.options.deadline ? "timed-out" : undefined;
  }

  #skips(step: Step): boolean {
    const outcome = this.#cutShort();
    const reason =
      this.#stopped ?? (outcome && (outcome === "interrupted" ? "the run was interrupted" : "--timeout ran out"));
    if (!reason) return false;
    const verdict = unjudged(step, this.options.namespace, { state: "skipped", message: reason });
    this.#done.set(step, { verdict, outcome: outcome ?? "passed" });
    return true;
  }

  #idOf(test: Test<Condition>): string {
    return this.#tests.get(test)?.id ?? "";
  }

  #toResult(step: Step, verdict: Verdict, causes?: readonly Cause[]): Result {
    return { ...toResult(verdict, causes), manifest: "tests" in step ? step.name : this.#tests.get(step)?.manifest };
  }
}
