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
