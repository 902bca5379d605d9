import type { Report, Result } from "../model/index.ts";
import { clip } from "../text/clip.ts";
import { MOST_LISTED } from "./alike.ts";
import { groupByTest } from "./by-test.ts";
import { BRIEF, type Line, listDistinct, listEach, listWithin } from "./listing.ts";
import { withoutRepeats } from "./repeats.ts";
import { sanitize } from "./sanitize.ts";
import { INDENT, joinLines, MARKS, type Paint, painter } from "./style.ts";
import { goalWordOfReport, summarize } from "./summary.ts";
import { countByKind, countDistinct, isUnpassed, nameSome } from "./words.ts";

const SCREEN = { columns: 80, rows: 24 };
/** Roughly the East Asian scripts. An estimate will do here, and spares every run the loading of string-width. */
const DOUBLE_WIDTH = /[\u2e80-\ud7ff\uf900-\uff60]/g;
const MOST_SKIP_REASONS = 3;

function heightOf(lines: readonly Line[]): number {
  const widths = lines.map(({ text }) => sanitize(INDENT + text).replace(DOUBLE_WIDTH, "  ").length);
  return widths.reduce((rows, width) => rows + Math.ceil(width / SCREEN.columns), 0);
}

/** When there are too many passes to list, those of one test become one result. */
function passesOf(results: readonly Result[]): Result[] {
  const passed = results.filter(({ state }) => state === "passed");
  if (passed.length <= MOST_LISTED) return passed;
  return groupByTest(passed).map(([first, ...others]) =>
    others.length === 0 ? first : { ...first, name: "", message: `${others.length + 1} passed` },
  );
}

function passedLines(report: Report, crowded: boolean): Line[] {
  const passed = passesOf(report.results);
  const assumed = passed.filter(({ rule, hasNoStatus }) => rule === "assumed" && !hasNoStatus);
  const others = report.results.some(isUnpassed) ? ` other${passed.length === 1 ? "" : "s"}` : "";
  const count = `${passed.length}${others} ${goalWordOfReport(report)}`;
  const lines: Line[] = [];
  if (passed.length > MOST_LISTED) lines.push({ state: "passed", text: count });
  else if (!crowded) lines.push(...listEach(passed));
  else if (passed.length > 0) lines.push({ state: "passed", text: `${count}: ${nameSome(passed, MOST_LISTED)}` });
  if (assumed.length > 0) {
    lines.push({ text: `${assumed.length} only assumed ready, for want of a rule: ${countByKind(assumed)}` });
  }
  return lines;
}

function skippedLines(results: readonly Result[], crowded: boolean): Line[] {
  const skipped = results.filter(({ state }) => state === "skipped");
  if (skipped.length <= MOST_LISTED && !crowded) {
    return listEach(skipped.map((result) => ({ ...result, message: `skipped: ${result.message}` })));
  }
  const reasons = countDistinct(skipped.map(({ message }) => message)).slice(0, MOST_SKIP_REASONS);
  const texts = reasons.map(([reason, amount]) => `${amount} skipped: ${clip(reason, BRIEF.characters)}`);
  const rest = reasons.reduce((left, [, amount]) => left - amount, skipped.length);
  if (rest > 0) texts.push(`${rest} skipped for other reasons`);
  return texts.map((text) => ({ state: "skipped", text }));
}

/** In the final report, a target that is still pending is marked as failed. */
function render({ state, text }: Line, paint: Paint): string {
  if (!state) return sanitize(INDENT + text);
  const final = state === "pending" ? "failed" : state;
  return `${paint(final, MARKS[final])} ${sanitize(text)}`;
}

interface TextOptions {
  readonly color: boolean;
  readonly quiet: boolean;
  /** For a terminal: a report of many failures is cut to one screen. */
  readonly fitScreen: boolean;
}

export function formatText(report: Report, options: TextOptions): string {
  const { outcome, results } = report;
  if (options.quiet && outcome === "passed") return "";
  const paint = painter(options.color);
  const unpassed = withoutRepeats(results.filter(isUnpassed));
  const crowded = unpassed.length > MOST_LISTED;

  const settled = [...passedLines(report, crowded), ...skippedLines(results, crowded)];
  const releases = new Set(results.flatMap(({ release, isNested }) => (!isNested && release) || []));
  const notes = [...releases].map((release) => `Judged ${release}.`);
  if (crowded) notes.push(`Use -o json to see all ${unpassed.length} in full.`);
  const summary = summarize(report);

  // The shell's prompt takes a row too.
  const rowsLeft = SCREEN.rows - 1 - heightOf([...settled, ...[...notes, summary].map((text) => ({ text }))]);
  const explained =
    crowded && options.fitScreen
      ? listWithin(unpassed, Math.max(rowsLeft, 1), BRIEF, heightOf)
      : listDistinct(unpassed);
  return joinLines([
    ...[...explained, ...settled].map((line) => render(line, paint)),
    ...notes.map(sanitize),
    paint(outcome === "passed" ? "passed" : "failed", summary),
  ]);
}
