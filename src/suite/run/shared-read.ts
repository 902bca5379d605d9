import { evaluateOnce, type RunContext } from "../../engine/runner.ts";
import type { Check, Verdict } from "../../model/index.ts";

/** A read that only a later test needs must not keep the present one waiting for long. */
const LONGEST_LOOK_MS = 5000;

/** Lets consecutive tests pass on one list, for as long as nothing has had to wait and nothing has been applied. */
export class SharedLook<Test> {
  readonly #verdicts = new Map<Test, Promise<Verdict | undefined>>();

  constructor(
    private readonly context: RunContext,
    private readonly checkOf: (test: Test, id: string) => Check,
  ) {}

  /** The test's verdict if waiting would not change it: a pass, or an error in the test itself. */
  async verdictOn(test: Test, upcoming: () => readonly Test[], deadline: number): Promise<Verdict | undefined> {
    if (!this.#verdicts.has(test)) this.#look(upcoming(), deadline);
    const verdict = await this.#verdicts.get(test);
    return verdict?.state === "passed" || (verdict?.state === "error" && !verdict.problem) ? verdict : undefined;
  }

  discard(): void {
    this.#verdicts.clear();
  }

  #look(tests: readonly Test[], deadline: number): void {
    if (tests.length < 2) return;
    const checks = tests.map((test, index) => this.checkOf(test, String(index)));
    const verdicts = evaluateOnce(checks, Math.min(deadline, this.context.clock.now() + LONGEST_LOOK_MS), this.context);
    for (const [index, test] of tests.entries())
      this.#verdicts.set(
        test,
        verdicts.then((all) => all[index]),
      );
  }
}
