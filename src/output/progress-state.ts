import type { Report, Result, State } from "../model/index.ts";
import { onePerTest } from "./by-test.ts";
import { formatDuration } from "./words.ts";

/** `before` is absent at first sight, and `after` when the target has left. */
export interface Change {
  readonly id: string;
  readonly before?: Result;
  readonly after?: Result;
}

/** A way to show a run while it goes on. */
export interface ProgressView {
  show(changes: readonly Change[]): void;
  /** Lines for stderr that are already sanitized. */
  print(lines: readonly string[]): void;
  close(): void;
}

/** The results as of the last flush. A change costs the same however many targets there are. */
export class ProgressState {
  /** Undefined until the input has been read and the run starts. */
  deadline?: number;
  holdEndsAt?: number;
  readonly #staged = new Map<string, Result | undefined>();
  readonly #results = new Map<string, Result>();
  /** Kept until the results change, since the live view asks for it in every frame. */
  #score?: string;

  /** Tests have no `goal`. */
  constructor(private readonly goal: Report["goal"]) {}

  get results(): Result[] {
    return [...this.#results.values()];
  }

  stage(id: string, result: Result | undefined): void {
    this.#staged.set(id, result);
  }

  commit(): Change[] {
    const changes = [...this.#staged].map(([id, after]) => ({ id, before: this.#results.get(id), after }));
    this.#staged.clear();
    for (const { id, after } of changes) {
      if (after) this.#results.set(id, after);
      else this.#results.delete(id);
      this.#score = undefined;
    }
    return changes;
  }

  /** `41 of 43 ready, 1 failed, 4m35s left` */
  status(now: number): string {
    const { deadline, holdEndsAt } = this;
    const timeUntil = (at: number): string => formatDuration(Math.ceil(Math.max(at - now, 0) / 1000) * 1000);
    this.#score ??= score(this.goal, this.results);
    const parts = [
      this.#results.size > 0 ? this.#score : `reading the ${deadline === undefined ? "input" : "cluster"}`,
      holdEndsAt !== undefined && `holding for ${timeUntil(holdEndsAt)} more`,
      deadline !== undefined && deadline > now && deadline < Infinity && `${timeUntil(deadline)} left`,
    ];
    return parts.filter(Boolean).join(", ");
  }
}

function score(goal: Report["goal"], results: readonly Result[]): string {
  const counted = onePerTest(results);
  const amount = (wanted: State): number => counted.filter(({ state }) => state === wanted).length;
  const ifAny = (state: State, words: string): string[] => (amount(state) > 0 ? [`${amount(state)} ${words}`] : []);
  // A test is not known here until it starts, so tests have no total.
  const rest = goal ? `of ${counted.length} ${goal}` : `passed, ${amount("pending")} running`;
  const others = [ifAny("failed", "failed"), ifAny("error", "could not be checked"), ifAny("skipped", "skipped")];
  return [`${amount("passed")} ${rest}`, ...others.flat()].join(", ");
}
