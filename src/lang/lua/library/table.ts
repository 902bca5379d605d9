import type { TValue } from "fengari/src/lobject.js";
import { luaH_getn } from "fengari/src/ltable.js";
import { luaV_lessthan } from "fengari/src/lvm.js";
import { type Args, call, library, raise } from "../calls.ts";
import { rawGet, rawSet, textOf, typeName, type Value } from "../values.ts";
import { entryAfter } from "./base.ts";

interface List {
  readonly length: number;
  get(index: number): TValue;
  set(index: number, value: Value): void;
}

/** The first argument. In 5.1 this library ignores metamethods. */
function listOf(args: Args): List {
  const table = args.table(1);
  return {
    length: luaH_getn(table),
    get: (index) => rawGet(args.L, table, index),
    set: (index, value) => rawSet(args.L, table, index, value),
  };
}

function concat(args: Args): Value[] {
  const separator = args.string(2, "");
  const list = listOf(args);
  const last = args.integer(4, list.length);
  const pieces: string[] = [];
  for (let index = args.integer(3, 1); index <= last; index++) {
    const item = list.get(index);
    const piece =
      textOf(item) ?? raise(args.L, `invalid value (${typeName(item)}) at index ${index} in table for 'concat'`);
    args.L.l_G.spend("byte", piece.length + separator.length);
    pieces.push(piece);
  }
  return [pieces.join(separator)];
}

function insert(args: Args): Value[] {
  const list = listOf(args);
  const count = args.all.length;
  if (count !== 2 && count !== 3) raise(args.L, "wrong number of arguments to 'insert'");
  const position = count === 3 ? args.integer(2) : list.length + 1;
  for (let index = list.length; index >= position; index--) list.set(index + 1, list.get(index));
  list.set(position, args.any(count));
  return [];
}

function remove(args: Args): Value[] {
  const list = listOf(args);
  const position = args.integer(2, list.length);
  if (position < 1 || position > list.length) return [];
  const removed = list.get(position);
  for (let index = position; index < list.length; index++) list.set(index, list.get(index + 1));
  list.set(list.length, undefined);
  return [removed];
}

/** 5.1's quicksort, step for step: it is not stable, so another algorithm would order equal items differently. */
function sort(args: Args): Value[] {
  const { L } = args;
  const { length, get, set } = listOf(args);
  const comparator = args.optional(2) && args.function(2);
  const less = (a: TValue, b: TValue): boolean =>
    comparator ? !call(L, comparator, a, b).l_isfalse() : luaV_lessthan(L, a, b) === 1;

  function swap(i: number, j: number): void {
    const held = get(i);
    set(i, get(j));
    set(j, held);
  }

  function partition(low: number, high: number): number {
    const pivot = get(high - 1);
    for (let i = low, j = high - 1; ; swap(i, j)) {
      while (less(get(++i), pivot)) if (i > high) raise(L, "invalid order function for sorting");
      while (less(pivot, get(--j))) if (j < low) raise(L, "invalid order function for sorting");
      if (j < i) return i;
    }
  }

  function sortRange(low: number, high: number): void {
    if (low >= high) return;
    if (less(get(high), get(low))) swap(low, high);
    if (high - low === 1) return;
    const middle = Math.floor((low + high) / 2);
    if (less(get(middle), get(low))) swap(middle, low);
    else if (less(get(high), get(middle))) swap(middle, high);
    if (high - low === 2) return;
    swap(middle, high - 1);
    const split = partition(low, high);
    swap(split, high - 1);
    sortRange(low, split - 1);
    sortRange(split + 1, high);
  }

  sortRange(1, length);
  return [];
}

function foreach(args: Args): Value[] {
  const { L } = args;
  const table = args.table(1);
  const visit = args.function(2);
  for (let entry = entryAfter(L, table, undefined); entry.length > 0; entry = entryAfter(L, table, entry[0])) {
    const result = call(L, visit, ...entry);
    if (!result.ttisnil()) return [result];
  }
  return [];
}

function foreachi(args: Args): Value[] {
  const list = listOf(args);
  const visit = args.function(2);
  for (let index = 1; index <= list.length; index++) {
    const result = call(args.L, visit, index, list.get(index));
    if (!result.ttisnil()) return [result];
  }
  return [];
}

function maxn(args: Args): Value[] {
  let greatest = 0;
  for (const { key } of args.table(1).strong.values()) if (key.ttisnumber()) greatest = Math.max(greatest, key.value);
  return [greatest];
}

export const table = library({
  concat,
  foreach,
  foreachi,
  getn: (args) => [listOf(args).length],
  insert,
  maxn,
  remove,
  setn: ({ L }) => raise(L, "'setn' is obsolete"),
  sort,
});
