import { isBeingCreated } from "../kube/containers.ts";
import { type Cause, groupBy, type Result } from "../model/index.ts";
import { troubleKey } from "./causes.ts";
import { FULL, headline } from "./listing.ts";

/** A large rollout changes its message with every Pod. After this many lines, a target gets one only at the interval below. */
const PROMPT_LINES = 10;
const LATER_LINES_MS = 10_000;

function isContainerFailure(cause: Cause): boolean {
  return cause.type === "Container" && !cause.container.running && !isBeingCreated(cause.container);
}

/** What a log has said about one target. A crashing Pod goes through the same few states again and again. */
export class PrintedLines {
  readonly #keys = new Set<string>();
  #count = 0;
  #lastAt = -Infinity;

  /** The result with only its new causes, or undefined if it has nothing new to say. */
  takeNew(before: Result | undefined, after: Result, now: number): Result | undefined {
    const isThrottled = this.#count >= PROMPT_LINES && now - this.#lastAt < LATER_LINES_MS;
    const keysBefore = this.#keys.size;
    this.#keys.add(after.state);
    if (!isThrottled) this.#keys.add(`${after.state} ${headline(after, FULL)}`);
    // The first change from passed to unready is printed even if its words are not new, or the log would end on a pass.
    if (before?.state === "passed" && after.state !== "passed") this.#keys.add("no longer passed");
    const causes = groupBy(after.causes, troubleKey).flatMap((alike) => {
      const key = troubleKey(alike[0]);
      // A container's failure is printed for the first Pod that has it, and once more when others share it.
      const isShared = alike.length > 1 && isContainerFailure(alike[0]);
      const fresh = [key, ...(isShared ? [`shared ${key}`] : [])].filter((each) => !this.#keys.has(each));
      for (const each of fresh) this.#keys.add(each);
      return fresh.length > 0 ? alike : [];
    });
    // Recovery from an error is always printed, or the log would say that the cluster still cannot be read.
    const hasRecovered = before?.state === "error" && after.state !== "error";
    if (this.#keys.size === keysBefore && !hasRecovered) return undefined;
    this.#count += 1;
    this.#lastAt = now;
    return { ...after, causes };
  }
}
