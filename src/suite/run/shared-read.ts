import type { RunContext, RunResult } from "../../engine/runner.ts";
import { evaluateOnce } from "../../engine/runner.ts";
import type { Check } from "../../model/index.ts";
import type { Test } from "../suite.ts";
import type { TestEnding } from "./attempts.ts";
import { endingOf, isBroken } from "./attempts.ts";

/** A read that only a later test needs must not keep the present one waiting for long. */
const LONGEST_READ_MS = 5000;

/** Evaluates consecutive tests together, so that a thousand which pass at once take one list, not a thousand requests. */
export class SharedRead {
  readonly #reads = new Map<Test, { readonly id: string; readonly result: Promise<RunResult> }>();

  constructor(
    private readonly context: RunContext,
    private readonly checkFor: (test: Test) => Check,
  ) {}

  /** How the test ends, if waiting could not change that. `upcoming` gives it and the tests that may share its read. */
  async endingOf(test: Test, upcoming: () => readonly Test[], deadline: number): Promise<TestEnding | undefined> {
    if (!this.#reads.has(test)) this.#read(upcoming(), deadline);
    const { id = "", result } = this.#reads.get(test) ?? {};
    const read = await result;
    // A selection's size is judged only once every read has been answered.
    if (!read || (!read.complete && test.target.form !== "object")) return undefined;
    const verdicts = read.verdicts.get(id) ?? [];
    const isFinal =
      verdicts.length > 0 && (verdicts.every(({ state }) => state === "passed") || verdicts.some(isBroken));
    return isFinal ? endingOf(verdicts, "error") : undefined;
  }

  /** Call this when time has passed or something was applied, so that later tests read afresh. */
  discard(): void {
    this.#reads.clear();
  }

  #read(tests: readonly Test[], deadline: number): void {
    if (tests.length < 2) return;
    const giveUpAt = Math.min(deadline, this.context.clock.now() + LONGEST_READ_MS);
    const checks = new Map(tests.map((test) => [test, this.checkFor(test)]));
    const result = evaluateOnce([...checks.values()], giveUpAt, this.context);
    for (const [test, { id }] of checks) this.#reads.set(test, { id, result });
  }
}
