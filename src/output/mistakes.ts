import type { InputError } from "../model/index.ts";
import { sanitize } from "./sanitize.ts";
import { INDENT, joinLines, painter } from "./style.ts";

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
