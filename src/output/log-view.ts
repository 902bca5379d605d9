/** Progress as lines that only ever get appended: for a CI log, and for `--watch`. */

import type { Clock } from "../clock.ts";
import type { Result, State } from "../model/index.ts";
import { MOST_LISTED, repeatRemover } from "./alike.ts";
import { formatJsonLine } from "./json.ts";
import { BRIEF, FULL, listEach, listWithin } from "./listing.ts";
import { formatNames } from "./names.ts";
import { PrintedLines } from "./printed-lines.ts";
import type { Change, ProgressState, ProgressView } from "./progress-state.ts";
import { sanitize } from "./sanitize.ts";
import type { OutputStream } from "./stream.ts";
import { INDENT, joinLines, type Line, painter } from "./style.ts";
import { formatDuration, nameSome } from "./words.ts";

/** Under 30 s with room for a late timer, so that neither a reader nor a CI server takes the run for hung. */
const HEARTBEAT_MS = 25_000;
const MOST_LINES_A_FLUSH = 15;

export interface LogOptions {
  readonly stderr: OutputStream;
  readonly stdout: OutputStream;
  readonly clock: Clock;
  readonly color: boolean;
  readonly quiet?: boolean;
  /** With `--watch`, the format of `-o`. */
  readonly watch?: string;
  /** With `--hold`, a target that is ready has not passed yet. */
  readonly holds?: boolean;
}

function asRemoved(result: Result): Result {
  return { ...result, state: "skipped", message: "no longer a target", causes: [], reason: undefined };
}

export function openLogView(state: ProgressState, options: LogOptions): ProgressView {
  const { stderr, stdout, clock, color, quiet, watch, holds } = options;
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
    const pending = state.results.filter(({ state }) => state === "pending");
    const names = pending.length > 0 ? `; waiting for ${nameSome(pending, 3)}` : "";
    print([sanitize(`${stamp()} ${state.status(clock.now())}${names}`)]);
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
      const lines = printed.get(id) ?? new PrintedLines();
      printed.set(id, lines);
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

  function showProgress(changes: readonly Change[]): void {
    printResults(whatIsNew(changes));
    if (state.holdEndsAt === undefined || holdAnnounced) return;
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
    show(changes) {
      if (watch) showWatched(changes);
      else if (!quiet) showProgress(changes);
    },
    print,
    close() {
      stopHeartbeat?.();
      stopHeartbeat = undefined;
    },
  };
}
