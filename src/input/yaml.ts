import type { Document } from "./document.ts";
import { parseJsonDocuments } from "./json.ts";
import { ParseBudget } from "./limits.ts";
import { type LineCounter, lineCounter } from "./lines.ts";
import type { TextFile } from "./text.ts";
import { DocumentBuilder } from "./yaml/build.ts";
import { parseChunk } from "./yaml/events.ts";

/** Starting the parser costs as much as reading a small document, so small ones are parsed together. */
const MIN_CHUNK_LENGTH = 16 * 1024;
/** A value takes this many times the memory when its line is kept. */
const WEIGHT_WITH_LINES = 4;

/**
 * The non-empty documents of a YAML or JSON file, with their lines and those of a List's items.
 * YAML is parsed on demand, so a caller that stops at a limit does not pay for the rest.
 */
export function documentsOf(file: TextFile): Iterable<Document> {
  return parseJsonDocuments(file) ?? parseYaml(file, false, lineCounter(file.text));
}

export function parseDocuments(file: TextFile): Document[] {
  return [...documentsOf(file)];
}

/** Keeps the line of every entry, which takes longer. `lineAt` can map offsets back to a template's lines. */
export function parseDocumentsWithLines(file: TextFile, lineAt: LineCounter): Document[] {
  return [...parseYaml(file, true, lineAt)];
}

function* parseYaml({ name, text }: TextFile, allLines: boolean, lineAt: LineCounter): Generator<Document> {
  const builder = new DocumentBuilder(new ParseBudget(name, allLines ? WEIGHT_WITH_LINES : 1), allLines);
  for (const [start, end] of chunks(text)) {
    yield* builder.build(
      parseChunk(text.slice(start, end), (offset) => ({ file: name, line: lineAt(start + offset) })),
    );
  }
}

/** Parser events take many times the memory of their text, so a long file is parsed in chunks that end at a `---`. */
function* chunks(text: string): Generator<[start: number, end: number]> {
  const separator = /\n---(?=\s)/g;
  let start = 0;
  separator.lastIndex = MIN_CHUNK_LENGTH;
  for (let found = separator.exec(text); found; found = separator.exec(text)) {
    // A directive belongs to the document after it.
    if (text[text.lastIndexOf("\n", found.index - 1) + 1] === "%") continue;
    yield [start, found.index + 1];
    start = found.index + 1;
    separator.lastIndex = start + MIN_CHUNK_LENGTH;
  }
  yield [start, text.length];
}
