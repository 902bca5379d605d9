/** The standard string functions, and cel-go's strings and encoders. Positions count code points, not UTF-16 units. */

import { isUtf8 } from "node:buffer";
import { RE2JS } from "re2js";
import { LIMITS } from "../../model/index.ts";
import { ELEMENT_BYTES, spend } from "./budget.ts";
import { fail, type Overloads } from "./values.ts";

function unitsAt(text: string, offset: number): number {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

/** The UTF-16 offset of a position, which may be the end. */
function offsetOf(text: string, position: bigint): number {
  let offset = 0;
  for (let left = Number(position); left > 0 && offset <= text.length; left--) offset += unitsAt(text, offset);
  return position < 0n || offset > text.length ? fail("index out of range", position) : offset;
}

/** The position of a UTF-16 offset; -1 stays -1. */
function positionOf(text: string, offset: number): bigint {
  let position = 0;
  for (let at = 0; at < offset; at += unitsAt(text, at)) position++;
  return BigInt(offset < 0 ? -1 : position);
}

/** The engine's search can take quadratic time and cannot be interrupted, so it is given only a prefix this long. */
const HEAD_LENGTH = 8;

function findFirst(text: string, part: string, from: number): number {
  const head = part.slice(0, HEAD_LENGTH);
  let at = text.indexOf(head, from);
  while (at >= 0 && !text.startsWith(part, at)) at = text.indexOf(head, at + 1);
  return at;
}

function findLast(text: string, part: string, from: number): number {
  const head = part.slice(0, HEAD_LENGTH);
  let at = text.lastIndexOf(head, from);
  while (at >= 0 && !text.startsWith(part, at)) at = at === 0 ? -1 : text.lastIndexOf(head, at - 1);
  return at;
}

function indexOf(text: string, part: string, from = 0n): bigint {
  if (part === "") return from;
  if (from >= positionOf(text, text.length)) return -1n;
  return positionOf(text, findFirst(text, part, offsetOf(text, from)));
}

function lastIndexOf(text: string, part: string, from?: bigint): bigint {
  if (from !== undefined && part === "") return from;
  if (from !== undefined && from >= positionOf(text, text.length)) return -1n;
  return positionOf(text, findLast(text, part, from === undefined ? text.length : offsetOf(text, from)));
}

function charAt(text: string, position: bigint): string {
  const offset = offsetOf(text, position);
  return text.slice(offset, offset + unitsAt(text, offset));
}

function substring(text: string, start: bigint, end?: bigint): string {
  const [from, to] = [offsetOf(text, start), end === undefined ? text.length : offsetOf(text, end)];
  return from <= to ? text.slice(from, to) : fail("invalid substring range");
}

/** At most `limit` parts, the last holding the rest; a negative limit is none. */
function split(text: string, separator: string, limit = -1n): string[] {
  if (limit === 0n || (text === "" && separator === "")) return [];
  const parts: string[] = [];
  const cuts = Number(limit) - 1;
  let start = 0;
  while (parts.length !== cuts) {
    const end = separator === "" ? start + unitsAt(text, start) : findFirst(text, separator, start);
    if (end < 0 || end === text.length) break;
    spend(ELEMENT_BYTES);
    parts.push(text.slice(start, end));
    start = end + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}

function join(parts: readonly unknown[], separator = ""): string {
  for (const part of parts) {
    if (typeof part !== "string") fail("join needs a list of strings");
    spend(part.length + separator.length);
  }
  return parts.join(separator);
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  if (old !== "" || limit === 0n) return join(split(text, old, limit < 0n ? -1n : limit + 1n), replacement);
  // The empty string is found before each code point, and at the end.
  const parts = ["", ...split(text, "", limit)];
  return join(limit < 0n || parts.length <= limit ? [...parts, ""] : parts, replacement);
}

/** Go's white space has U+0085 and lacks U+FEFF, unlike JavaScript's. */
function trim(text: string): string {
  const isSpace = (offset: number): boolean => /\p{White_Space}/u.test(text.charAt(offset));
  let [start, end] = [0, text.length];
  while (isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return text.slice(start, end);
}

const ESCAPED = '\x07\b\f\n\r\t\v\\"';
const ESCAPE_LETTERS = 'abfnrtv\\"';

function quote(text: string): string {
  const characters = split(text, "").map((character) =>
    ESCAPED.includes(character) ? `\\${ESCAPE_LETTERS[ESCAPED.indexOf(character)]}` : character,
  );
  return `"${characters.join("")}"`;
}

/** Changes the case of ASCII letters only. */
function changeCase(text: string, letters: RegExp, change: (letters: string) => string): string {
  spend(text.length * 4);
  return text.replace(letters, change);
}

/** Patterns can come from objects, so the cache needs a bound. */
const MAX_CACHED_PATTERNS = 32;
const compiled = new Map<string, RE2JS>();

function compilePattern(pattern: string): RE2JS {
  if (pattern.length > LIMITS.conditionBytes) fail("regular expression too long");
  try {
    return RE2JS.compile(pattern);
  } catch {
    return fail("invalid RE2 regular expression", pattern);
  }
}

/** With RE2's syntax and its linear time, in place of cel-js's RegExp. */
function matches(text: string, pattern: string): boolean {
  const regex = compiled.get(pattern) ?? compilePattern(pattern);
  // It is out of the cache while it runs: the time limit could stop it with its tables half written.
  compiled.delete(pattern);
  const found = regex.test(text);
  if (compiled.size >= MAX_CACHED_PATTERNS) compiled.clear();
  compiled.set(pattern, regex);
  return found;
}

/** Buffer skips whatever is not base64. Go allows only line breaks, and padding that is whole or left out. */
function fromBase64(text: string): Uint8Array {
  const joined = text.replace(/[\r\n]/g, "");
  const [, padding] = /^[A-Za-z0-9+/]*(={0,2})$/.exec(joined) ?? fail("not base64");
  const isWhole = padding ? joined.length % 4 === 0 : joined.length % 4 !== 1;
  return isWhole ? new Uint8Array(Buffer.from(joined, "base64")) : fail("not base64");
}

export const stringFunctions: Overloads = {
  "string(bytes): string": (bytes: Uint8Array) =>
    isUtf8(bytes) ? Buffer.from(bytes).toString() : fail("invalid UTF-8 in bytes"),
  "string.contains(string): bool": (text: string, part: string) => findFirst(text, part, 0) >= 0,
  "string.charAt(int): string": charAt,
  "string.indexOf(string): int": indexOf,
  "string.indexOf(string, int): int": indexOf,
  "string.lastIndexOf(string): int": lastIndexOf,
  "string.lastIndexOf(string, int): int": lastIndexOf,
  "string.substring(int): string": substring,
  "string.substring(int, int): string": substring,
  "string.split(string): list<string>": split,
  "string.split(string, int): list<string>": split,
  "list<string>.join(): string": join,
  "list<string>.join(string): string": join,
  "string.replace(string, string): string": replace,
  "string.replace(string, string, int): string": replace,
  "string.trim(): string": trim,
  "string.reverse(): string": (text: string) => split(text, "").reverse().join(""),
  "string.lowerAscii(): string": (text: string) => changeCase(text, /[A-Z]+/g, (run) => run.toLowerCase()),
  "string.upperAscii(): string": (text: string) => changeCase(text, /[a-z]+/g, (run) => run.toUpperCase()),
  "StringsNamespace.quote(string): string": (_: unknown, text: string) => quote(text),
  "string.matches(string): bool": matches,
  "matches(string, string): bool": matches,
  "Base64Namespace.decode(string): bytes": (_: unknown, text: string) => fromBase64(text),
  "Base64Namespace.encode(bytes): string": (_: unknown, bytes: Uint8Array) => Buffer.from(bytes).toString("base64"),
};
