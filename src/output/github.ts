import type { InputError, Location, Report } from "../model/index.ts";
import { clip } from "../text/phrases.ts";
import { groupAlike, withoutRepeats } from "./groups.ts";
import { details, FULL, headline } from "./listing.ts";
import { sanitize } from "./sanitize.ts";
import { INDENT, joinLines } from "./style.ts";
import { summarize } from "./summary.ts";
import { formatText } from "./text.ts";
import { formatSubject, isUnpassed } from "./words.ts";

/** GitHub shows this many of each level for a step, and drops the rest in silence. */
const MOST_SHOWN = 10;
/** GitHub drops a step's summary of over 1 MiB, and a character may take three bytes. */
const SUMMARY_CHARACTERS = 250_000;

interface Annotation {
  readonly title?: string;
  readonly lines: readonly string[];
  readonly location?: Location;
}

function data(text: string): string {
  return sanitize(text).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function command(level: "error" | "warning", { title = "kubectl tazuna", lines, location }: Annotation): string {
  const place = location ? `file=${property(location.file.replace(/^\.\//, ""))},line=${location.line},` : "";
  return `::${level} ${place}title=${property(title)}::${lines.map(data).join("%0A")}`;
}

/** With more annotations than GitHub shows, the last one says that there are more. */
function commands(level: "error" | "warning", all: readonly Annotation[], overflow: string): string {
  const shown = all.length > MOST_SHOWN ? [...all.slice(0, MOST_SHOWN - 1), { lines: [overflow] }] : all;
  return joinLines(shown.map((each) => command(level, each)));
}

export function formatAnnotations(report: Report): string {
  const summary = summarize(report);
  const groups = groupAlike(withoutRepeats(report.results.filter(isUnpassed)), FULL.characters);
  const errors = groups.slice(0, MOST_SHOWN + 1).map(
    (group): Annotation => ({
      title: group.example.title || formatSubject(group.example),
      lines: [headline(group.example, FULL), ...details(group, FULL)],
      location: group.example.location,
    }),
  );
  if (errors.length === 0 && report.outcome !== "passed") errors.push({ lines: [summary] });
  const warnings = report.warnings.map((warning) => ({ lines: [warning] }));
  return (
    commands("error", errors, `${summary} Use -o json to see them all.`) +
    commands("warning", warnings, `The log has all ${warnings.length} warnings.`)
  );
}

/**
 * The job summary, in Markdown. All the text from files and the cluster is in an indented code block, which nothing in
 * it can end. Escaping would not do, since GitHub finds links and mentions in escaped text too.
 */
export function formatJobSummary(report: Report): string {
  const warnings = joinLines(report.warnings.map((warning) => sanitize(`warning: ${warning}`)));
  const text = clip(formatText(report, { color: false, quiet: false }) + warnings, SUMMARY_CHARACTERS);
  const mark = report.outcome === "passed" ? "✅" : "❌";
  const heading = `### ${mark} \`kubectl tazuna ${report.command}\`: ${summarize({ ...report, unchecked: [] })}`;
  return joinLines(["", heading, "", INDENT + text.trimEnd().replaceAll("\n", `\n${INDENT}`)]);
}

/** Only a mistake at `FILE:LINE` can be an annotation. */
export function formatMistakeAnnotations({ mistakes }: InputError): string {
  const placed = mistakes.flatMap(({ place = "", message, hint }): Annotation[] => {
    const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
    const lines = [...message.split("\n"), ...(hint ? [`hint: ${hint}`] : [])];
    return file ? [{ lines, location: { file, line: Number(line) } }] : [];
  });
  return commands("error", placed, `The log has all ${mistakes.length} mistakes.`);
}
