import { Chalk } from "chalk";
import type { State } from "../model/index.ts";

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

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
