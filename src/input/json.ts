import { errorAt, LIMITS, type Location } from "../model/index.ts";
import { type Document, isIdentityKey, type Lines } from "./document.ts";
import { ParseBudget, tooDeep } from "./limits.ts";
import { lineCounter } from "./lines.ts";
import type { TextFile } from "./text.ts";

const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [0x5b, 0x5d, 0x7b, 0x7d];

/** A mapping or a list whose end has not been reached. */
interface OpenCollection {
  /** For a document or a List's item, its own lines; for its `metadata`, the same. */
  readonly lines?: { -readonly [Key in keyof Lines]: Lines[Key] };
  readonly parentKey?: string;
  lastKey?: string;
  keysHash: number;
  identityKeys?: string[];
}

/**
 * The values of a file that holds JSON objects or arrays, one after another.
 * Undefined for any other file, which may still be YAML: `{a: 1}` is.
 */
export function parseJsonDocuments({ name, text }: TextFile): Document[] | undefined {
  const documents: Document[] = [];
  const lineAt = lineCounter(text);
  const budget = new ParseBudget(name);
  // JavaScript counts U+FEFF as a space, so this also skips the byte order marks of files joined by `cat`.
  const nonSpace = /\S/g;
  for (let found = nonSpace.exec(text); found; found = nonSpace.exec(text)) {
    if (found[0] !== "{" && found[0] !== "[") return undefined;
    budget.count("documents");
    const { end, lines } = scan(text, found.index, budget, (offset) => ({ file: name, line: lineAt(offset) }));
    try {
      documents.push({ value: JSON.parse(text.slice(found.index, end)), ...lines });
    } catch {
      // The YAML parser can say on which line a lone value goes wrong.
      if (documents.length === 0) return undefined;
      const hint = "Check that it is whole, and its commas and quotes.";
      throw errorAt({ file: name, line: lines.line }, "the value that starts here is not valid JSON", hint);
    }
    nonSpace.lastIndex = end;
  }
  return documents;
}

/** Finds what `JSON.parse` does not report: a value's end, its lines and its repeated keys. Enforces the limits. */
function scan(text: string, start: number, budget: ParseBudget, locate: (offset: number) => Location) {
  const location = locate(start);
  const lines: NonNullable<OpenCollection["lines"]> = { line: location.line };
  const items = new Map<number, Lines>();
  const open: OpenCollection[] = [];
  let [at, stringStart, stringEnd] = [start, 0, 0];
  do {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      stringStart = at + 1;
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
      stringEnd = at;
    } else if (code === COLON) {
      const mapping = open.at(-1);
      if (mapping === undefined || stringStart === stringEnd) continue;
      // Digits are unescaped so that a numeric key is counted however it is written.
      const written = text.slice(stringStart, stringEnd);
      const key = written.includes("\\u003") ? written.replace(/\\u003(?=\d)/g, "") : written;
      stringStart = stringEnd;
      mapping.lastKey = key;
      mapping.keysHash = budget.countKey(key, mapping.keysHash);
      if (!mapping.lines || !isIdentityKey(key, mapping.parentKey)) continue;
      if (mapping.identityKeys?.includes(key)) mapping.lines.repeatedIdentity ??= { key, line: locate(at).line };
      else mapping.identityKeys = [...(mapping.identityKeys ?? []), key];
      if (key === "items" && open.length === 1) items.clear();
    } else if (code === COMMA) {
      budget.count("values");
    } else if (code === OPEN_MAP || code === OPEN_LIST) {
      budget.count("mappings and lists");
      if (text[at + 1] !== "}" && text[at + 1] !== "]") budget.count("values");
      const parent = open.at(-1);
      let own = parent ? (parent.lastKey === "metadata" ? parent.lines : undefined) : lines;
      if (open.length === 2 && parent?.parentKey === "items" && items.size <= LIMITS.targets) {
        own = { line: locate(at).line };
        items.set(items.size, own);
      }
      if (open.push({ lines: own, parentKey: parent?.lastKey, keysHash: 0 }) > LIMITS.nesting) throw tooDeep(location);
    } else if (code === CLOSE_MAP || code === CLOSE_LIST) {
      open.pop();
    }
  } while (++at < text.length && open.length > 0);
  if (items.size > 0) lines.entries = new Map([["items", { line: lines.line, entries: items }]]);
  return { end: at, lines };
}
