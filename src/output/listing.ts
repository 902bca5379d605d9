/** Results as plain lines. Each format adds its own marks, colours and escaping. */

import type { Result, TimelineEntry } from "../model/index.ts";
import { excerpt } from "../text/excerpt.ts";
import { clip, firstFew } from "../text/phrases.ts";
import { mergeCauses } from "./causes.ts";
import { groupAlike, type ResultGroup } from "./groups.ts";
import type { Line } from "./style.ts";
import { countByKind, describeChange, formatDuration, isUnpassed, labelOf, nameSome, originOf } from "./words.ts";

/** How much of an entry is shown. */
interface Detail {
  readonly characters: number;
  readonly causes: number;
  readonly logLines: number;
  /** How many of the timeline's last entries. */
  readonly changes?: number;
  /** For the live tree, which also puts each entry under its release. */
  readonly pods?: number;
}

export const FULL: Detail = { characters: 4000, causes: Infinity, logLines: Infinity, changes: 8 };
export const BRIEF: Detail = { characters: 230, causes: 3, logLines: 3 };
const SHORTEST: Detail = { ...BRIEF, causes: 1, logLines: 0 };

/** How many causes a report in a log gives. */
const MOST_CAUSES = 200;
/** One long name must not push every message off the screen. */
const WIDEST_COLUMN = 40;
/** What a row holds when it is wrapped for 80 columns. */
const ONE_ROW = 73;

function columnFor(results: readonly Result[]): number {
  const widths = results.map((result) => labelOf(result).length);
  return widths.reduce((widest, width) => (width > WIDEST_COLUMN ? widest : Math.max(widest, width)), 0);
}

export function headline(result: Result, detail: Detail, column = 0): string {
  const origin = originOf(result);
  const parts = [
    labelOf(result).padEnd(column),
    (result.reason === "Degraded" ? "degraded: " : "") + clip(result.message, detail.characters),
    origin && `(${origin})`,
  ];
  return parts.filter(Boolean).join("  ").trimEnd();
}

/** Nothing if the target and its Pods stayed as they were first seen. */
function timelineOf(result: Result, { changes = 0 }: Detail): string[] {
  const { timeline = [] } = result;
  if (!changes || !isUnpassed(result) || new Set(timeline.map(({ pod }) => pod)).size === timeline.length) return [];
  const row = (each: TimelineEntry): string =>
    `  ${formatDuration(each.elapsedMs).padStart(6)}  ${describeChange(each)}`;
  const heading = timeline.length > changes ? `timeline, the last ${changes} changes:` : "timeline:";
  return [heading, ...timeline.slice(-changes).map((each) => clip(row(each), BRIEF.characters))];
}

function branchesTo({ pods = [] }: Result, { pods: most }: Detail): string[] {
  const rows = most ? firstFew(pods, most, ({ name, message }) => `Pod ${name}  ${message}`) : [];
  return rows.map((row, index) => `${index === rows.length - 1 ? "└" : "├"} ${row}`);
}

/** The causes, their logs, the timeline or the Pods, and the results that the example stands for. */
export function details({ example, others }: ResultGroup, detail: Detail): string[] {
  const causes = mergeCauses(example.causes);
  const lines = causes.slice(0, detail.causes).flatMap(({ message, logs = [] }) => {
    const shown = logs.length > detail.logLines ? excerpt(logs, detail.logLines) : logs;
    return [message, ...shown.map((line) => `  | ${line}`.trimEnd())].map((line) => clip(line, detail.characters));
  });
  if (causes.length > detail.causes) lines.push(`(${causes.length - detail.causes} more of its causes not shown)`);
  lines.push(...timelineOf(example, detail), ...branchesTo(example, detail));
  if (others.length > 0) lines.push(`and ${others.length} more like it: ${nameSome(others, 2)}`);
  return lines;
}

function entry(group: ResultGroup, detail: Detail, column: number): Line[] {
  const head = { state: group.example.state, text: headline(group.example, detail, column) };
  return [head, ...details(group, detail).map((text) => ({ text }))];
}

export function listEach(results: readonly Result[], detail: Detail = FULL): Line[] {
  const column = columnFor(results);
  return results.flatMap((example) => entry({ example, others: [] }, detail, column));
}

function countRest(groups: readonly ResultGroup[]): Line[] {
  const rest = groups.flatMap(({ example, others }) => [example, ...others]);
  return [...new Set(rest.map(({ state }) => state))].map((state) => {
    const alike = rest.filter((result) => result.state === state);
    return { state, text: clip(`${alike.length} more: ${countByKind(alike)}`, ONE_ROW) };
  });
}

/** Every distinct cause, up to a limit. An entry with no cause counts as one. Then a count of the rest. */
export function listDistinct(results: readonly Result[]): Line[] {
  const groups = groupAlike(results, FULL.characters);
  const shown = groups.slice(0, MOST_CAUSES);
  const column = columnFor(shown.map(({ example }) => example));
  // Each entry is sure of its first cause, so that one with hundreds does not crowd out the others.
  let spare = MOST_CAUSES - shown.length;
  const lines = shown.flatMap((group) => {
    const further = Math.min(spare, Math.max(0, mergeCauses(group.example.causes).length - 1));
    spare -= further;
    return entry(group, { ...FULL, causes: 1 + further }, column);
  });
  return [...lines, ...countRest(groups.slice(MOST_CAUSES))];
}

/** The entries that fit in `rows`, if need be with one cause only, and always the first; then a count of the rest. */
export function listWithin(
  results: readonly Result[],
  rows: number,
  detail: Detail,
  heightOf: (lines: readonly Line[]) => number = (lines) => lines.length,
): Line[] {
  const groups = groupAlike(results, detail.characters);
  const column = columnFor(groups.slice(0, rows).map(({ example }) => example));
  const rowsForRest = heightOf(countRest(groups));
  const lines: Line[] = [];
  let rowsUsed = 0;
  for (const [index, group] of groups.entries()) {
    const room = (index === groups.length - 1 ? rows : rows - rowsForRest) - rowsUsed;
    const release = detail.pods ? group.example.release : undefined;
    const heading = release && release !== lines.at(-1)?.under ? [{ text: release, isHeading: true }] : [];
    const placed = (some: Detail): Line[] => [
      ...heading,
      ...entry(group, some, column).map((line) => ({ ...line, under: release })),
    ];
    const whole = placed(detail);
    const next = heightOf(whole) <= room ? whole : placed(SHORTEST);
    if (index > 0 && heightOf(next) > room) return [...lines, ...countRest(groups.slice(index))];
    lines.push(...next);
    rowsUsed += heightOf(next);
  }
  return lines;
}
