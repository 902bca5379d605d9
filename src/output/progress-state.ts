import type { Report, Result, Rule, State } from "../model/index.ts";
import { formatDuration, goalWord, isUnpassed } from "./words.ts";

/** `before` is absent at first sight, and `after` when the target has left. */
export interface Change {
  readonly before?: Result;
  readonly after?: Result;
}

/** The results as of the last flush. A change costs the same however many targets there are. */
export class ProgressState {
  deadline = Infinity;
  holdEndsAt?: number;
  readonly #command: Report["command"];
  readonly #staged = new Map<string, Result | undefined>();
  readonly #results = new Map<string, Result>();
  readonly #amounts: Record<State, number> = { passed: 0, pending: 0, failed: 0, error: 0, skipped: 0 };
  readonly #rules = new Set<Rule>();

  constructor(command: Report["command"]) {
    this.#command = command;
  }

  stage(id: string, result: Result | undefined): void {
    if (result || this.#results.has(id)) this.#staged.set(id, result);
    else this.#staged.delete(id);
  }

  commit(): Change[] {
    const changes: Change[] = [];
    for (const [id, after] of this.#staged) {
      const before = this.#results.get(id);
      if (before) this.#amounts[before.state]--;
      if (after) {
        this.#amounts[after.state]++;
        this.#rules.add(after.rule);
        this.#results.set(id, after);
      } else {
        this.#results.delete(id);
      }
      changes.push({ before, after });
    }
    this.#staged.clear();
    return changes;
  }

  unpassed(): Result[] {
    return [...this.#results.values()].filter(isUnpassed);
  }

  /** `41 of 43 ready, 1 failed, 4m35s left` */
  status(now: number): string {
    const { passed, pending, failed, error, skipped } = this.#amounts;
    const total = this.#results.size;
    const secondsLeft = Math.ceil((this.deadline - now) / 1000);
    // A test is not known here until it starts, so tests have no total.
    const score =
      this.#command === "test"
        ? `${passed} passed, ${pending} running`
        : `${passed} of ${total} ${goalWord(this.#command, this.#rules)}`;
    const parts = [
      total === 0 ? "reading the cluster" : score,
      failed > 0 && `${failed} failed`,
      error > 0 && `${error} could not be checked`,
      skipped > 0 && `${skipped} skipped`,
      secondsLeft > 0 && secondsLeft < Infinity && `${formatDuration(secondsLeft * 1000)} left`,
    ];
    return parts.filter(Boolean).join(", ");
  }
}
