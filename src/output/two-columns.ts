import wrapAnsi from "wrap-ansi";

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
