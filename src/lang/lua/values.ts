/** Lua's values as we hold them. A Lua string is bytes, so in this folder a `string` has one character for each byte. */

/// <reference path="./fengari.d.ts" />
import { constant_types as tags } from "fengari/src/defs.js";
import lobject, { type LClosure, TValue } from "fengari/src/lobject.js";
import type { Native, State } from "fengari/src/lstate.js";
import { luaS_hashlongstr, TString } from "fengari/src/lstring.js";
import ltable, { type Table } from "fengari/src/ltable.js";
import { numberText, parseNumber } from "./numbers.ts";

export type Value = undefined | boolean | number | string | TValue;

// Numerals and coercions go through these two. With them replaced, a script never meets a 32-bit integer or a "3.0".
lobject.luaO_str2num = (bytes, result) => {
  const number = parseNumber(Buffer.from(bytes).toString("latin1"));
  if (number === undefined) return 0;
  result.setfltvalue(number);
  return bytes.length + 1;
};
lobject.luaO_tostring = (_, cell) => cell.setsvalue(luaString(numberText(Number(cell.value))));

function luaString(bytes: string): TString {
  const text = new TString(null, Buffer.from(bytes, "latin1"));
  text.hash = `|${bytes}`;
  return text;
}

/** A new cell that holds `value`. */
export function cellOf(value: Value): TValue {
  switch (typeof value) {
    case "undefined":
      return new TValue(tags.LUA_TNIL, null);
    case "boolean":
      return new TValue(tags.LUA_TBOOLEAN, value);
    case "number":
      return new TValue(tags.LUA_TNUMFLT, value);
    case "string":
      return new TValue(tags.LUA_TLNGSTR, luaString(value));
    default:
      return new TValue(value.type, value.value);
  }
}

export function functionOf(code: Native | LClosure): TValue {
  return new TValue(typeof code === "function" ? tags.LUA_TLCF : tags.LUA_TLCL, code);
}

const TYPE_NAMES = ["nil", "boolean", "userdata", "number", "string", "table", "function", "userdata", "thread"];

export function typeName(cell: TValue | undefined): string {
  return (cell && TYPE_NAMES[cell.ttnov()]) ?? "no value";
}

export function described(cell: TValue | undefined): string {
  return !cell || cell.ttisnil() ? "nil" : `a ${typeName(cell)}`;
}

/** The bytes of a string, or of a number, which Lua takes wherever it wants a string. */
export function textOf(cell: TValue | undefined): string | undefined {
  if (cell?.ttisstring()) return luaS_hashlongstr(cell.value).slice(1);
  return cell?.ttisnumber() ? numberText(cell.value) : undefined;
}

/** A number, or the one that a string spells, which Lua takes wherever it wants a number. */
export function numberOf(cell: TValue | undefined): number | undefined {
  return cell?.ttisnumber() ? cell.value : parseNumber(textOf(cell) ?? "");
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

export function toBytes(text: string): string {
  return isAscii(text) ? text : Buffer.from(text).toString("latin1");
}

export function rawGet(L: State, table: Table, key: Value): TValue {
  return cellOf(ltable.luaH_get(L, table, cellOf(key)));
}
