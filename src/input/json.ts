import { errorAt, LIMITS } from "../model/index.ts";
import type { Document, Lines } from "./document.ts";
import { MOST_DOCUMENTS, MOST_VALUES, tooDeep, tooMany } from "./limits.ts";
import { lineCounter } from "./lines.ts";
import type { TextFile } from "./text.ts";

/**
 * The values of a file that holds JSON objects or arrays, one after another.
 * Undefined for any other file, which may still be YAML: `{a: 1}` is.
 */
export function parseJsonDocuments({ name, text }: TextFile): Document[] | undefined {
  const documents: Document[] = [];
  const lineAt = lineCounter(text);
  let valuesSoFar = 0;
  for (let start = skipSpace(text, 0); start < text.length; ) {
    if (text[start] !== "{" && text[start] !== "[") return undefined;
    const line = lineAt(start);
    const { end, itemStarts, values } = outline(text, start);
    if (end === undefined) throw tooDeep({ file: name, line });
    valuesSoFar += values;
    if (valuesSoFar > MOST_VALUES) throw tooMany(name, MOST_VALUES, "values");
    if (documents.length === MOST_DOCUMENTS) throw tooMany(name, MOST_DOCUMENTS, "documents");
    let value: unknown;
    try {
      value = JSON.parse(text.slice(start, end));
    } catch {
      // The YAML parser can say on which line a lone value goes wrong.
      if (documents.length === 0) return undefined;
      const hint = "Check that it is whole, and its commas and quotes.";
      throw errorAt({ file: name, line }, "the value that starts here is not valid JSON", hint);
    }
    const items = new Map<number, Lines>(itemStarts.map((offset, index) => [index, { line: lineAt(offset) }]));
    documents.push({ value, line, entries: new Map([["items", { line, entries: items }]]) });
    start = skipSpace(text, end);
  }
  return documents;
}

function skipSpace(text: string, from: number): number {
  const space = /\s*/y;
  space.lastIndex = from;
  space.test(text);
  return space.lastIndex;
}

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [0x5b, 0x5d, 0x7b, 0x7d];

/** What `JSON.parse` does not tell of a document, or tells too late. */
interface Outline {
  /** Absent if it is nested too deeply. */
  readonly end?: number;
  /** Where a List's items start. */
  readonly itemStarts: readonly number[];
  /** Each follows a comma or an opening bracket. */
  readonly values: number;
}

function outline(text: string, start: number): Outline {
  const itemStarts: number[] = [];
  let values = 0;
  let depth = 0;
  let inItems = false;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (depth === 1) inItems = text.startsWith('"items"', at);
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COMMA) {
      values++;
    } else if (code === OPEN_MAP || code === OPEN_LIST) {
      const isEmpty = text[at + 1] === "}" || text[at + 1] === "]";
      if (!isEmpty) values++;
      if (depth === 2 && inItems) itemStarts.push(at);
      if (++depth > LIMITS.nesting) return { itemStarts, values };
    } else if ((code === CLOSE_MAP || code === CLOSE_LIST) && --depth === 0) {
      return { end: at + 1, itemStarts, values };
    }
  }
  return { end: text.length, itemStarts, values };
}
