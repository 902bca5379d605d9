import { dump, parseEvents, YAMLException } from "js-yaml";
import { errorAt, type InputError } from "../model/index.ts";
import { type Document, type LineCounter, lineCounter } from "./lines.ts";
import type { TextFile } from "./text.ts";
import { DocumentBuilder } from "./yaml/build.ts";

/** How many characters on each side of a syntax error are searched for its cause. */
const NEARBY = 80;
const SYNTAX_HINTS: readonly (readonly [sign: RegExp, hint: string])[] = [
  [/^```/m, "Remove the Markdown fence (```) around it."],
  [/[:-][\u00a0\u3000]|^ *[\u00a0\u3000]/m, "Replace the no-break or full-width spaces near here with ordinary ones."],
  [/^\s*\/\//m, "Remove the // comment: JSON has no comments, and YAML's start with #."],
  [/^ *\t *[^\s"{}[\]]/m, "Indent with spaces, not tabs."],
  [/\{\{/, "If this is a template, render it first. Otherwise put the value in quotes."],
];
const GENERAL_HINT = "Check the indentation, quotes and brackets here and above. A value with `: ` in it needs quotes.";

/** The non-empty documents of a YAML or JSON file, with their lines and those of a List's items. */
export function parseDocuments(file: TextFile): Document[] {
  return parseYaml(file, lineCounter(file.text), false);
}

/** Keeps the line of every entry, which takes longer. `lineAt` can map offsets back to a template's lines. */
export function parseDocumentsWithLines(file: TextFile, lineAt = lineCounter(file.text)): Document[] {
  return parseYaml(file, lineAt, true);
}

export function toYaml(value: unknown): string {
  return dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true });
}

function parseYaml(file: TextFile, lineAt: LineCounter, keepsAllLines: boolean): Document[] {
  const builder = new DocumentBuilder(file, lineAt, keepsAllLines);
  // `events` is an option that our patch adds. The builder limits the nesting.
  const options = { events: builder, maxDepth: Infinity };
  try {
    parseEvents(file.text, options);
  } catch (error) {
    throw error instanceof YAMLException ? syntaxError(error, file, lineAt) : error;
  }
  return builder.documents;
}

function syntaxError(error: YAMLException, { name, text }: TextFile, lineAt: LineCounter): InputError {
  const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
  // A few reasons go on to quote the file, which may be a Secret.
  const reason = error.reason.replace(/(: | ").*/s, "");
  const nearby = text.slice(Math.max(0, offset - NEARBY), offset + NEARBY);
  const hint = SYNTAX_HINTS.find(([sign]) => sign.test(nearby))?.[1] ?? GENERAL_HINT;
  return errorAt({ file: name, line: lineAt(offset) }, `not valid YAML or JSON: ${reason}`, hint);
}
