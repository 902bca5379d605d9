import { Chalk } from "chalk";
import type { State } from "../model/index.ts";
import { sanitize } from "./sanitize.ts";

type Tone = State | "warning" | "heading";
export type Paint = (tone: Tone, text: string) => string;

export function painter(color: boolean): Paint {
  if (!color) return (_, text) => text;
  const { green, yellow, red, dim, cyan } = new Chalk({ level: 1 });
  const tones = {
    passed: green,
    pending: yellow,
    failed: red,
    error: red,
    skipped: dim,
    warning: yellow,
    heading: cyan,
  };
  return (tone, text) => tones[tone](text);
}

export const MARKS: Record<State, string> = { passed: "✔", pending: "•", failed: "✖", error: "✖", skipped: "-" };

export const INDENT = "    ";
/** Before each row of a wrapped line but the first. */
const CONTINUED = `${INDENT}  `;

/** Breaks sanitized text into rows that fit after an indent. */
export type Wrap = (text: string, indent: number) => string[];

/** A line with a state heads an entry. One without is a detail of the entry above. */
export interface Line {
  readonly state?: State;
  readonly text: string;
  /** In the live tree: whether it names a release, or the release that it stands under. */
  readonly isHeading?: boolean;
  readonly under?: string;
}

/** A line's rows: the first after its mark or indent, and the others indented further. */
export function rowsOf({ state, text, isHeading, under }: Line, paint: Paint, wrap: Wrap): string[] {
  if (isHeading) return wrap(sanitize(text), 0).map((row) => paint("heading", row));
  const margin = under ? "  " : "";
  const line = sanitize(text);
  // A timeline's times and a log's bars keep a column to themselves.
  const [column = ""] = /^ +\S+ {1,2}/.exec(line) ?? [];
  const lead = margin + (state ? `${paint(state, MARKS[state])} ` : INDENT) + column;
  const continued = margin + (column ? INDENT + " ".repeat(column.length) : CONTINUED);
  return wrap(line.slice(column.length), continued.length).map((row, index) => (index === 0 ? lead : continued) + row);
}

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
