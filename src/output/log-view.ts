/** Progress as lines that only ever get appended: for a CI log, and for `--watch`. */

import { isBeingCreated } from "../kube/containers.ts";
import type { Result, State } from "../model/index.ts";
import { type Cause, getOrInsert, groupBy } from "../model/index.ts";
import { troubleKey } from "./causes.ts";
import { MOST_LISTED, repeatRemover } from "./groups.ts";
import { formatJsonLine } from "./json.ts";
import { BRIEF, FULL, headline, listEach, listWithin } from "./listing.ts";
import { formatNames } from "./names.ts";
import type { Change, OpenView } from "./progress.ts";
import { sanitize } from "./sanitize.ts";
import { INDENT, joinLines, type Line, painter } from "./style.ts";
import { formatDuration, nameSome } from "./words.ts";

/** Under 30 s with room for a late timer, so that neither a reader nor a CI server takes the run for hung. */
const HEARTBEAT_MS = 25_000;
const MOST_LINES_A_FLUSH = 15;

/** A large rollout changes its message with every Pod. After this many lines, a target gets one only at the interval below. */
const PROMPT_LINES = 10;
const LATER_LINES_MS = 10_000;

function isContainerFailure(cause: Cause): boolean {
  return cause.type === "Container" && !cause.container.running && !isBeingCreated(cause.container);
}

/** What a log has said about one target. A crashing Pod goes through the same few states again and again. */
class PrintedLines {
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

function asRemoved(result: Result): Result {
  return { ...result, state: "skipped", message: "no longer a target", causes: [], reason: undefined };
}

export const openLogView: OpenView = (known, status, { stderr, stdout, clock, color, quiet, watch, holds }) => {
  const started = clock.now();
  const stamp = (): string => `[${formatDuration(clock.now() - started)}]`;
  const paint = painter(color && watch !== undefined && watch !== "name" && stdout.isTTY === true);
  const printed = new Map<string, PrintedLines>();
  const listedUnder = new Map<string, string>();
  /** The heading that the log's last lines stand under, if they are about a result. */
  let lastHeading: string | undefined;
  let holdAnnounced = false;
  let stopHeartbeat = quiet ? undefined : clock.after(HEARTBEAT_MS, printStatus);

  function print(lines: readonly string[]): void {
    if (lines.length === 0) return;
    stderr.write(joinLines(lines));
    lastHeading = undefined;
    stopHeartbeat?.();
    stopHeartbeat &&= clock.after(HEARTBEAT_MS, printStatus);
  }

  function printStatus(): void {
    const pending = [...known.values()].filter(({ state }) => state === "pending");
    const names = pending.length > 0 ? `; waiting for ${nameSome(pending, 3)}` : "";
    print([sanitize(`${stamp()} ${status()}${names}`)]);
  }

  function render({ state, text }: Line): string {
    const word = (state: State): string => (holds && !watch && state === "passed" ? "holding" : state);
    return state
      ? `${stamp()} ${paint(state, word(state).padEnd("pending".length))} ${sanitize(text)}`
      : sanitize(INDENT + text);
  }

  function whatIsNew(changes: readonly Change[]): Result[] {
    const current = changes.flatMap(({ after }) => after ?? []);
    const shorten = repeatRemover(current, listedUnder);
    return changes.flatMap(({ id, before, after }) => {
      if (!after) {
        printed.delete(id);
        // The result for an empty selection goes away when its first objects appear, which needs no line of its own.
        return before?.name ? asRemoved(before) : [];
      }
      const lines = getOrInsert(printed, id, () => new PrintedLines());
      return lines.takeNew(before, shorten(after), clock.now()) ?? [];
    });
  }

  function printResults(results: readonly Result[]): void {
    const lines =
      results.length > MOST_LISTED
        ? listWithin(results, MOST_LINES_A_FLUSH, { ...BRIEF, logLines: 0 })
        : listEach(results, { ...FULL, logLines: 0 });
    const headings = lines.flatMap(({ state, text }) => (state ? `${state} ${text}` : []));
    // Further causes of the result that was printed last go on below it, without its heading again.
    const continues = headings.join() === lastHeading && lines.length > 1;
    print(continues ? lines.slice(1).map(({ text }) => sanitize(stamp() + INDENT + text)) : lines.map(render));
    lastHeading = headings.at(-1) ?? lastHeading;
  }

  function showProgress(changes: readonly Change[], isHolding: boolean): void {
    printResults(whatIsNew(changes));
    if (!isHolding || holdAnnounced) return;
    holdAnnounced = true;
    printStatus();
  }

  function showWatched(changes: readonly Change[]): void {
    const results = changes.flatMap(({ before, after }) => {
      if (!after) return before ? asRemoved(before) : [];
      return before?.state === after.state && before.rule === after.rule ? [] : after;
    });
    if (results.length === 0) return;
    if (watch === "name") {
      stdout.write(formatNames(results));
      if (!quiet) print(listEach(results.filter(({ state }) => state !== "passed")).map(render));
    } else {
      stdout.write(joinLines(watch === "json" ? results.map(formatJsonLine) : listEach(results).map(render)));
    }
  }

  return {
    show(changes, isHolding) {
      if (watch) showWatched(changes);
      else if (!quiet) showProgress(changes, isHolding);
    },
    print,
    close() {
      stopHeartbeat?.();
      stopHeartbeat = undefined;
    },
  };
};
