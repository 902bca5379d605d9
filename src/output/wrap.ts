/** Import this only for a terminal or for help: its library is slow to load. */

import wrapAnsi from "wrap-ansi";
import { sanitize } from "./sanitize.ts";
import type { Wrap } from "./style.ts";

/** Breaks text between words. Only a word that is longer than a row is cut. */
export function wrapTo(columns: number): Wrap {
  return (text, indent) => {
    const width = Math.max(columns - indent, 2);
    const [first = "", ...rest] = wrapAnsi(text, width, { hard: true, trim: false }).split("\n");
    // A break can bring a CI runner's `::` to the start of a row.
    return [first.trimEnd(), ...rest.map((row) => sanitize(row.trim())).filter(Boolean)];
  };
}

const MAX_WIDTH = 110;
/** On a narrow terminal, overlong lines read better than one word to a line. */
const MIN_TEXT_WIDTH = 30;

export type Row = readonly [term: string, text: string];

/** Terms under a heading, each with its text beside it, wrapped to the terminal's `columns`. */
export function formatTable(heading: string, rows: readonly Row[], columns: number | undefined): string {
  const margin = Math.max(...rows.map(([term]) => `  ${term}  `.length));
  const width = Math.max(Math.min(columns || MAX_WIDTH, MAX_WIDTH) - margin, MIN_TEXT_WIDTH);
  const lines = rows.map(
    ([term, text]) => `  ${term}`.padEnd(margin) + wrapAnsi(text, width).replaceAll("\n", `\n${" ".repeat(margin)}`),
  );
  return [`${heading}:`, ...lines].join("\n");
}
