import type { InputError, Location, Report } from "../model/index.ts";
import { groupAlike } from "./alike.ts";
import { details, FULL, headline } from "./listing.ts";
import { withoutRepeats } from "./repeats.ts";
import { sanitize } from "./sanitize.ts";
import { joinLines } from "./style.ts";
import { summarize } from "./summary.ts";
import { formatSubject, isUnpassed } from "./words.ts";

/** GitHub shows this many of each level for a step, and drops the rest in silence. */
const MOST_SHOWN = 10;
const TITLE = "kubectl tazuna";

interface Annotation {
  readonly title: string;
  readonly lines: readonly string[];
  readonly location?: Location;
}

function data(text: string): string {
  return sanitize(text).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function command(level: "error" | "warning", { title, lines, location }: Annotation): string {
  const place = location ? `file=${property(location.file.replace(/^\.\//, ""))},line=${location.line},` : "";
  return `::${level} ${place}title=${property(title)}::${lines.map(data).join("%0A")}`;
}

/** With more items than GitHub shows, the last annotation says that there are more. */
function bounded<T>(items: readonly T[], annotate: (item: T) => Annotation, overflow: string): Annotation[] {
  if (items.length <= MOST_SHOWN) return items.map(annotate);
  return [...items.slice(0, MOST_SHOWN - 1).map(annotate), { title: TITLE, lines: [overflow] }];
}

export function formatAnnotations(report: Report): string {
  const summary = summarize(report);
  const errors = bounded(
    groupAlike(withoutRepeats(report.results.filter(isUnpassed)), FULL.characters),
    (group) => ({
      title: group.example.title || formatSubject(group.example),
      lines: [headline(group.example, FULL), ...details(group, FULL)],
      location: group.example.location,
    }),
    `${summary} Use -o json to see them all.`,
  );
  if (errors.length === 0 && report.outcome !== "passed") errors.push({ title: TITLE, lines: [summary] });
  const warnings = bounded(
    report.warnings,
    (warning) => ({ title: TITLE, lines: [warning] }),
    `The log has all ${report.warnings.length} warnings.`,
  );
  return joinLines([
    ...errors.map((each) => command("error", each)),
    ...warnings.map((each) => command("warning", each)),
  ]);
}

/** Only a mistake at `FILE:LINE` can be an annotation. */
export function formatMistakeAnnotations({ mistakes }: InputError): string {
  const placed = mistakes.flatMap(({ place = "", message, hint }): Annotation[] => {
    const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
    const lines = [...message.split("\n"), ...(hint ? [`hint: ${hint}`] : [])];
    return file ? [{ title: TITLE, lines, location: { file, line: Number(line) } }] : [];
  });
  const shown = bounded(placed, (each) => each, `The log has all ${mistakes.length} mistakes.`);
  return joinLines(shown.map((each) => command("error", each)));
}
