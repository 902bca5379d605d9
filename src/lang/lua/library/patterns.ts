/** `find`, `match`, `gmatch` and `gsub` on fengari's matcher. Its own three differ from 5.1's over empty matches. */

import { lua_gettable, lua_settop } from "fengari/src/lapi.js";
import type { TValue } from "fengari/src/lobject.js";
import type { Native, State } from "fengari/src/lstate.js";
import { luaopen_string } from "fengari/src/lstrlib.js";
import { type Args, call, collect, native, openPrivateLibrary, push, raise } from "../calls.ts";
import { cellOf, textOf, typeName, type Value } from "../values.ts";

interface Match {
  /** Offsets from 0; `end` is just past the match. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly captures: readonly TValue[];
}

type Search = (L: State, from: number) => Match | undefined;

export const fengariString = openPrivateLibrary(luaopen_string);
const fengariFind = fengariString("find").value as Native;

/** The first argument is the subject. A search runs in its caller's frame, so that an error names the script's line. */
function searcher(args: Args, pattern: string, plain = false): Search {
  const text = args.string(1);
  const subject = cellOf(args.any(1).ttisstring() ? args.any(1) : text);
  const wanted = cellOf(pattern);
  return (L, from) => {
    if (from > text.length) return undefined;
    lua_settop(L, 0);
    push(L, [subject, wanted, from + 1, plain]);
    const [first, last, ...captures] = collect(L, () => fengariFind(L));
    if (!first?.ttisnumber() || !last?.ttisnumber()) return undefined;
    return { start: first.value - 1, end: last.value, text: text.slice(first.value - 1, last.value), captures };
  };
}

function searchFromThirdArgument(args: Args, plain: boolean): Match | undefined {
  const { length } = args.string(1);
  const search = searcher(args, args.string(2), plain);
  const start = args.integer(3, 1);
  return search(args.L, Math.min(Math.max(start < 0 ? length + start : start - 1, 0), length));
}

function capturesOrWhole({ captures, text }: Match): readonly Value[] {
  return captures.length > 0 ? captures : [text];
}

/** Where the next search starts: after an empty match, a byte further on. */
function after({ start, end }: Match): number {
  return end > start ? end : end + 1;
}

export function find(args: Args): readonly Value[] {
  const found = searchFromThirdArgument(args, args.optional(4)?.l_isfalse() === false);
  return found ? [found.start + 1, found.end, ...found.captures] : [undefined];
}

export function match(args: Args): readonly Value[] {
  const found = searchFromThirdArgument(args, false);
  return found ? capturesOrWhole(found) : [undefined];
}

export function gmatch(args: Args): Value[] {
  const pattern = args.string(2).replace(/^\^/, "%^"); // here it is no anchor
  const search = searcher(args, pattern);
  args.L.l_G.spend("object", 2);
  args.L.l_G.spend("byte", pattern.length);
  let from = 0;
  const iterator = native(({ L }) => {
    const found = search(L, from);
    if (!found) return [];
    from = after(found);
    return capturesOrWhole(found);
  });
  return [iterator];
}

export function gsub(args: Args): Value[] {
  const { L } = args;
  const text = args.string(1);
  const pattern = args.string(2);
  const limit = Math.min(args.integer(4, text.length + 1), pattern.startsWith("^") ? 1 : Infinity);
  const replace = replacer(args);
  const search = searcher(args, pattern);
  let result = "";
  let done = 0;
  let count = 0;
  for (let from = 0; count < limit; count++) {
    const found = search(L, from);
    if (!found) break;
    const replacement = replace(found);
    L.l_G.spend("piece", 1);
    L.l_G.spend("byte", replacement.length);
    result += text.slice(done, found.start) + replacement;
    done = found.end;
    from = after(found);
  }
  return [result + text.slice(done), count];
}

function replacer(args: Args): (found: Match) => string {
  const { L } = args;
  const source = args.optional(3);
  const template = textOf(source);
  if (template !== undefined) return (found) => expand(L, template, found);
  if (!source?.ttisfunction() && !source?.ttistable()) args.refuse(3, "string/function/table expected");
  return (found) => {
    const captures = capturesOrWhole(found);
    const value = source.ttisfunction() ? call(L, source, ...captures) : lookUp(L, source, captures[0]);
    if (!value || value.l_isfalse()) return found.text;
    return textOf(value) ?? raise(L, `invalid replacement value (a ${typeName(value)})`);
  };
}

function lookUp(L: State, table: TValue, key: Value): TValue | undefined {
  return collect(L, () => {
    push(L, [table, key]);
    lua_gettable(L, -2);
  })[1];
}

function expand(L: State, template: string, { text, captures }: Match): string {
  L.l_G.spend("piece", template.length);
  return template.replace(/%(.?)/gs, (_, escaped: string) => {
    if (!/\d/.test(escaped)) return escaped || "\0";
    const whole = escaped === "0" || (escaped === "1" && captures.length === 0);
    const piece = whole ? text : (textOf(captures[Number(escaped) - 1]) ?? raise(L, "invalid capture index"));
    L.l_G.spend("byte", piece.length);
    return piece;
  });
}
