/** Progress as lines that only ever get appended: for a CI log, and for `--watch`. */

import type { Clock } from "../clock.ts";
import type { Result } from "../model/index.ts";
import { groupBy } from "../model/index.ts";
import { MOST_LISTED } from "./alike.ts";
import { mergeCauses, troubleKey } from "./causes.ts";
import { formatJsonLine } from "./json.ts";
import { BRIEF, FULL, type Line, listEach, listWithin } from "./listing.ts";
import type { Change, ProgressState } from "./progress-state.ts";
import type { ProgressView } from "./progress-view.ts";
import { sanitize } from "./sanitize.ts";
import type { OutputStream } from "./stream.ts";
import { INDENT, joinLines, type Paint, painter } from "./style.ts";
import { formatDuration, nameSome } from "./words.ts";

/** Under 30 s with room for a late timer, so that neither a reader nor a CI server takes the run for hung. */
const HEARTBEAT_MS = 25_000;
const MOST_LINES_A_FLUSH = 15;

export interface PlainOptions {
  readonly stderr: OutputStream;
  readonly stdout: OutputStream;
  readonly clock: Clock;
  readonly color: boolean;
  readonly quiet: boolean;
  readonly watch?: "text" | "json";
}

function departure(result: Result): Result {
  return { ...result, state: "skipped", message: "no longer a target", causes: [] };
}

/** A change worth a line in a log, with only the causes that have not been given yet. */
function news({ before, after }: Change): Result[] {
  // The result for an empty selection goes away when its first objects appear, which needs no line of its own.
  if (!after) return before?.name ? [departure(before)] : [];
  const given = new Set(mergeCauses(before?.causes ?? []).map(({ message }) => message));
  const causes = groupBy(after.causes, troubleKey)
    .filter((group) => mergeCauses(group).some(({ message }) => !given.has(message)))
    .flat();
  const same = before?.state === after.state && before.message === after.message && causes.length === 0;
  return same ? [] : [{ ...after, causes }];
}

function transition({ before, after }: Change): Result[] {
  if (!after) return before ? [departure(before)] : [];
  return before?.state === after.state && before.rule === after.rule ? [] : [after];
}

function render(lines: readonly Line[], stamp: string, paint: Paint): string[] {
  return lines.map(({ state, text }) =>
    state ? `${stamp} ${paint(state, state.padEnd("pending".length))} ${sanitize(text)}` : sanitize(INDENT + text),
  );
}

export function openPlainView(
  state: ProgressState,
  { stderr, stdout, clock, color, quiet, watch }: PlainOptions,
): ProgressView {
  const started = clock.now();
  const stamp = (): string => `[${formatDuration(clock.now() - started)}]`;
  const paint = painter(color && watch === "text" && stdout.isTTY === true);
  let lastPrinted = started;
  let stopHeartbeat = quiet ? undefined : clock.after(HEARTBEAT_MS, beat);

  function print(lines: readonly string[]): void {
    if (lines.length === 0) return;
    lastPrinted = clock.now();
    stderr.write(joinLines(lines));
  }

  function beat(): void {
    if (clock.now() - lastPrinted >= HEARTBEAT_MS) {
      const pending = state.unpassed().filter(({ state }) => state === "pending");
      const names = pending.length > 0 ? `; waiting for ${nameSome(pending, 3)}` : "";
      print([sanitize(`${stamp()} ${state.status(clock.now())}${names}`)]);
    }
    stopHeartbeat = clock.after(lastPrinted + HEARTBEAT_MS - clock.now(), beat);
  }

  function showProgress(changes: readonly Change[]): void {
    const results = changes.flatMap(news);
    const lines =
      results.length > MOST_LISTED
        ? listWithin(results, MOST_LINES_A_FLUSH, { ...BRIEF, logLines: 0 })
        : listEach(results, { ...FULL, logLines: 0 });
    print(render(lines, stamp(), paint));
  }

  function showTransitions(changes: readonly Change[]): void {
    const results = changes.flatMap(transition);
    if (results.length === 0) return;
    const lines = watch === "json" ? results.map(formatJsonLine) : render(listEach(results), stamp(), paint);
    stdout.write(joinLines(lines));
  }

  return {
    show(changes) {
      if (watch) showTransitions(changes);
      else if (!quiet) showProgress(changes);
    },
    print,
    close: () => stopHeartbeat?.(),
  };
}
