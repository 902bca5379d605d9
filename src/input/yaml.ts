import { type Event, parseEvents, YAMLException } from "js-yaml";
import { errorAt, LIMITS, type Location } from "../model/index.ts";
import type { Document } from "./document.ts";
import { parseJsonDocuments } from "./json.ts";
import { MOST_DOCUMENTS, MOST_VALUES, tooDeep, tooMany } from "./limits.ts";
import { type LineCounter, lineCounter } from "./lines.ts";
import type { TextFile } from "./text.ts";
import { Builder } from "./yaml/build.ts";
import { measureAliases } from "./yaml/measure.ts";

/** A List's `items`, and each item. */
const LIST_DEPTH = 2;
/** Starting the parser costs as much as reading a small document. */
const LEAST_STRETCH = 16 * 1024;

const SEPARATOR = /^---(?=\s)/gm;
/** What a value can follow: a comma, an opening bracket, a line's end, or an indicator such as a list's dash. */
const BEFORE_VALUE = /[,[{\n]\s*|(?<=\s)[-?:](?=\s)/g;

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

// js-yaml's own indexes every line of the file for a snippet that we never show: gigabytes, for 60 million lines.
YAMLException.throwAt = (_source, position, reason) => {
  throw new YAMLException(reason, { position, buffer: "", line: 0, column: 0 });
};

/**
 * The documents of a YAML or JSON file that are not empty, with their lines and those of a List's items.
 * YAML is parsed as they are taken, so a reader that meets a limit is spared the rest.
 */
export function documentsOf(file: TextFile): Iterable<Document> {
  return parseJsonDocuments(file) ?? parseYaml(file, LIST_DEPTH, lineCounter(file.text));
}

export function parseDocuments(file: TextFile): Document[] {
  return [...documentsOf(file)];
}

/** The same with the line of every entry, which takes longer. `lineAt` can lead back to a template's lines. */
export function parseDocumentsWithLines(file: TextFile, lineAt: LineCounter): Document[] {
  return [...parseYaml(file, Number.POSITIVE_INFINITY, lineAt)];
}

function* parseYaml(file: TextFile, depth: number, lineAt: LineCounter): Generator<Document> {
  if (count(SEPARATOR, file.text, MOST_DOCUMENTS) > MOST_DOCUMENTS)
    throw tooMany(file.name, MOST_DOCUMENTS, "documents");
  let bytesLeft: number = LIMITS.inputBytes;
  let valuesLeft = MOST_VALUES;
  for (const [start, end] of stretches(file.text)) {
    const text = file.text.slice(start, end);
    const locate = (offset: number): Location => ({ file: file.name, line: lineAt(start + offset) });
    // The parser cannot be stopped halfway, so the values are first estimated from the punctuation.
    const estimate = count(BEFORE_VALUE, text, valuesLeft);
    if (estimate > valuesLeft) throw tooMany(file.name, MOST_VALUES, "values");
    const parsed = { text, events: eventsOf(text, locate), locate };
    // Punctuation inside strings made no events, and is not held against the rest of the file.
    valuesLeft -= Math.min(estimate, parsed.events.length);
    bytesLeft -= measureAliases(parsed, bytesLeft);
    for (const document of new Builder(parsed).documents(depth)) if (document.value !== null) yield document;
  }
}

/** How often a global pattern matches. It stops counting once that is over `most`. */
function count(pattern: RegExp, text: string, most: number): number {
  let found = 0;
  pattern.lastIndex = 0;
  while (found <= most && pattern.test(text)) found++;
  return found;
}

/** Events take many times the room of their text, so a long file is parsed in stretches that end at a `---`. */
function* stretches(text: string): Generator<[start: number, end: number]> {
  const separator = /\n---(?=\s)/g;
  let start = 0;
  separator.lastIndex = LEAST_STRETCH;
  for (let found = separator.exec(text); found; found = separator.exec(text)) {
    // A directive belongs to the document after it.
    if (text[text.lastIndexOf("\n", found.index - 1) + 1] === "%") continue;
    yield [start, found.index + 1];
    start = found.index + 1;
    separator.lastIndex = start + LEAST_STRETCH;
  }
  yield [start, text.length];
}

function eventsOf(text: string, locate: (offset: number) => Location): Event[] {
  try {
    // This only guards the stack: the parser counts some levels twice, and `Builder` has the exact limit.
    return parseEvents(text, { maxDepth: 2 * LIMITS.nesting });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    if (error.reason.startsWith("nesting exceeded")) throw tooDeep(locate(offset));
    // A few reasons go on to quote the file, which may be a Secret.
    const reason = error.reason.replace(/(: | ").*/s, "");
    const nearby = text.slice(Math.max(0, offset - NEARBY), offset + NEARBY);
    const hint = SYNTAX_HINTS.find(([sign]) => sign.test(nearby))?.[1] ?? GENERAL_HINT;
    throw errorAt(locate(offset), `not valid YAML or JSON: ${reason}`, hint);
  }
}
