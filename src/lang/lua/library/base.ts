import { lua_next } from "fengari/src/lapi.js";
import { luaopen_base } from "fengari/src/lbaselib.js";
import type { TValue } from "fengari/src/lobject.js";
import type { State } from "fengari/src/lstate.js";
import { luaH_getn, type Table } from "fengari/src/ltable.js";
import { tonumber } from "fengari/src/lvm.js";
import { type Args, call, collect, library, native, openPrivateLibrary, protectedCall, push, raise } from "../calls.ts";
import { parseInBase } from "../numbers.ts";
import { rawGet, tableOf, textOf, typeName, type Value } from "../values.ts";

/** As many values as Lua 5.1 lets a library function return. */
export const MAX_RESULTS = 8000;

/** The key after `key` and its value, or nothing at the table's end. */
export function entryAfter(L: State, table: Table, key: Value): TValue[] {
  return collect(L, () => {
    push(L, [tableOf(table), key]);
    lua_next(L, -2);
  }).slice(1);
}

function next(args: Args): Value[] {
  const entry = entryAfter(args.L, args.table(1), args.optional(2));
  return entry.length > 0 ? entry : [undefined];
}

const nextEntry = native(next);
const nextItem = native((args) => {
  const index = args.integer(2) + 1;
  const item = rawGet(args.L, args.table(1), index);
  return item.ttisnil() ? [] : [index, item];
});

function select(args: Args): readonly Value[] {
  if (args.string(1, "").startsWith("#")) return [args.all.length - 1];
  const index = args.integer(1);
  return index === 0 || index <= -args.all.length ? args.refuse(1, "index out of range") : args.all.slice(index);
}

function unpack(args: Args): Value[] {
  const table = args.table(1);
  const first = args.integer(2, 1);
  const length = args.integer(3, luaH_getn(table)) - first + 1;
  if (length >= MAX_RESULTS) raise(args.L, "too many results to unpack");
  return Array.from({ length }, (_, offset) => rawGet(args.L, table, first + offset));
}

function toNumber(args: Args): Value {
  const base = args.integer(2, 10);
  if (base === 10) {
    const number = tonumber(args.any(1));
    return number === false ? undefined : number;
  }
  const text = args.string(1);
  return base < 2 || base > 36 ? args.refuse(2, "base out of range") : parseInBase(text, base);
}

function toText(args: Args): Value {
  const { L } = args;
  const cell = args.any(1);
  const metatable = cell.ttistable() ? cell.value.metatable : L.l_G.mt[cell.ttnov()];
  const method = metatable && rawGet(L, metatable, "__tostring");
  if (method && !method.ttisnil()) return call(L, method, cell);
  if (cell.ttisnil()) return "nil";
  if (cell.ttisboolean()) return String(cell.value);
  return textOf(cell) ?? `${typeName(cell)}: 0x${addressOf(L, cell).toString(16).padStart(8, "0")}`;
}

function addressOf({ l_G: shared }: State, { value }: TValue): number {
  shared.addresses ??= new Map();
  const address = shared.addresses.get(value) ?? shared.addresses.size + 1;
  shared.addresses.set(value, address);
  return address;
}

function error(args: Args): never {
  const level = args.integer(2, 1);
  return raise(args.L, (level > 0 ? textOf(args.optional(1)) : undefined) ?? args.optional(1), level);
}

function outcome({ ok, values }: ReturnType<typeof protectedCall>): Value[] {
  return [ok, ...values];
}

const fengari = openPrivateLibrary(luaopen_base);

export const base = library({
  _VERSION: "Lua 5.1",
  assert: (args) => (args.any(1).l_isfalse() ? raise(args.L, args.string(2, "assertion failed!")) : args.all),
  collectgarbage: (args) => [args.string(1, "collect") === "step" ? true : 0],
  error,
  gcinfo: () => [0],
  getmetatable: fengari("getmetatable"),
  ipairs: (args) => [nextItem, tableOf(args.table(1)), 0],
  next,
  pairs: (args) => [nextEntry, tableOf(args.table(1)), undefined],
  pcall: (args) => outcome(protectedCall(args.L, [args.any(1), ...args.all.slice(1)])),
  print: () => [],
  rawequal: fengari("rawequal"),
  rawget: fengari("rawget"),
  rawset: fengari("rawset"),
  select,
  setmetatable: fengari("setmetatable"),
  tonumber: (args) => [toNumber(args)],
  tostring: (args) => [toText(args)],
  type: fengari("type"),
  unpack,
  xpcall: (args) => outcome(protectedCall(args.L, [args.any(1)], args.any(2))),
});
