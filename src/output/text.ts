import type { InputError, Report, Result } from "../model/index.ts";
import { clip, counted } from "../text/phrases.ts";
import { groupByTest, MOST_LISTED, withoutRepeats } from "./groups.ts";
import { BRIEF, listDistinct, listEach, listWithin } from "./listing.ts";
import { sanitize } from "./sanitize.ts";
import { INDENT, joinLines, type Line, MARKS, painter, rowsOf, type Wrap } from "./style.ts";
import { summarize } from "./summary.ts";
import { countByKind, countDistinct, isUnpassed, nameSome } from "./words.ts";

const SCREEN_ROWS = 24;
const MOST_SKIP_REASONS = 3;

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
  const assumed = passed.filter(({ reason }) => reason === "Assumed");
  const others = report.results.some(isUnpassed) ? ` other${passed.length === 1 ? "" : "s"}` : "";
  const count = `${passed.length}${others} ${report.goal ?? "passed"}`;
  const lines: Line[] = [];
  if (passed.length > MOST_LISTED) lines.push({ state: "passed", text: count });
  else if (!crowded) lines.push(...listEach(passed));
  else if (passed.length > 0) lines.push({ state: "passed", text: `${count}: ${nameSome(passed, MOST_LISTED)}` });
  if (assumed.length > 0) {
    lines.push({
      text: `${assumed.length} only assumed ready, because their kind has no rule: ${countByKind(assumed)}`,
    });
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

interface TextOptions {
  readonly color: boolean;
  readonly quiet: boolean;
  /** Given for a terminal, where a report of many failures is also cut to one screen. */
  readonly wrap?: Wrap;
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

  const wrap: Wrap = options.wrap ?? ((text) => [text]);
  // In the final report, a target that is still pending is marked as failed.
  const render = (lines: readonly Line[]): string[] =>
    lines.flatMap((line) => rowsOf(line.state === "pending" ? { ...line, state: "failed" } : line, paint, wrap));
  const closing = [
    ...render(settled),
    ...notes.flatMap((note) => wrap(sanitize(note), 0)),
    ...wrap(sanitize(summarize(report)), 0).map((row) => paint(outcome === "passed" ? "passed" : "failed", row)),
  ];
  // The shell's prompt takes a row too.
  const rowsLeft = Math.max(SCREEN_ROWS - 1 - closing.length, 1);
  const explained =
    crowded && options.wrap
      ? listWithin(unpassed, rowsLeft, BRIEF, (lines) => render(lines).length)
      : listDistinct(unpassed);
  return joinLines([...render(explained), ...closing]);
}

/** What `--dry-run` prints: every step, however many, since the list is what was asked for. */
export function formatPlan({ results }: Report): string {
  const applies = results.filter(({ step }) => step === "apply").length;
  const applying = applies > 0 ? `apply ${counted(applies, "manifest")} and ` : "";
  return joinLines([
    ...listEach(results).map(({ text }) => sanitize(`${MARKS.skipped} ${text}`)),
    `Dry run: would ${applying}run ${counted(groupByTest(results).length - applies, "test")}. Nothing was checked.`,
  ]);
}

export function formatMistakes({ mistakes }: InputError, options: { color: boolean }): string {
  const paint = painter(options.color);
  return joinLines(
    mistakes.flatMap(({ place, message, hint }) => {
      // A parser's message may quote the source and point at it, on lines of their own.
      const [first = "", ...rest] = `${message.trimEnd()}${hint ? `\nhint: ${hint}` : ""}`.split(/\r?\n/);
      const heading = sanitize(place ? `${place}: ${first}` : first);
      return [`${paint("error", "error:")} ${heading}`, ...rest.map((line) => sanitize(INDENT + line))];
    }),
  );
}
