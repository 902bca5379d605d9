/** Calls between Lua and us, in both directions, so that nothing else has to handle fengari's stack. */

// fengari's modules require each other in a circle, which cannot be entered at lobject.js: this import has to run first.
import { lua_call, lua_checkstack, lua_error, lua_gettop, lua_pcall, lua_settop } from "fengari/src/lapi.js";
import { luaL_argerror, luaL_where } from "fengari/src/lauxlib.js";
import type { TValue } from "fengari/src/lobject.js";
import { lua_newstate, type Native, type State } from "fengari/src/lstate.js";
import type { Table } from "fengari/src/ltable.js";
import { tonumber } from "fengari/src/lvm.js";
import { cellOf, functionOf, rawGet, textOf, typeName, type Value } from "./values.ts";

const ALL_RESULTS = -1;

export function push(L: State, values: readonly Value[]): void {
  if (!lua_checkstack(L, values.length)) raise(L, "stack overflow");
  for (const value of values) {
    if (typeof value === "string") L.l_G.spend("byte", value.length);
    L.stack[L.top++] = cellOf(value);
  }
}

/** Runs `work`, and takes from the stack whatever it left there. */
export function collect(L: State, work: () => void): TValue[] {
  const height = lua_gettop(L);
  const start = L.top;
  work();
  const values = L.stack.slice(start, L.top);
  lua_settop(L, height);
  return values;
}

/** Calls a function for its first result. */
export function call(L: State, callee: Value, ...args: Value[]): TValue {
  const [result] = collect(L, () => {
    push(L, [callee, ...args]);
    lua_call(L, args.length, 1);
  });
  return result ?? cellOf(undefined);
}

/** When the call fails, `values` holds the error, or what `handler` made of it. */
export function protectedCall(
  L: State,
  calleeAndArgs: readonly Value[],
  handler?: TValue,
): { ok: boolean; values: TValue[] } {
  let ok = false;
  const [, ...values] = collect(L, () => {
    const handlerAt = lua_gettop(L) + 1;
    push(L, [handler, ...calleeAndArgs]);
    ok = lua_pcall(L, calleeAndArgs.length - 1, ALL_RESULTS, handler ? handlerAt : 0) === 0;
  });
  return { ok, values };
}

/** Raises a Lua error. A text gets the position of the caller at `level` before it. */
export function raise(L: State, error: Value, level = 1): never {
  push(L, [typeof error === "string" ? textOf(collect(L, () => luaL_where(L, level))[0]) + error : error]);
  return lua_error(L);
}

/** The arguments of a library function, counted from 1 and checked as Lua 5.1 checks them. */
export class Args {
  readonly L: State;
  readonly all: readonly TValue[];

  constructor(L: State) {
    this.L = L;
    this.all = L.stack.slice(L.ci.funcOff + 1, L.top);
  }

  /** Undefined for nil too. */
  optional(position: number): TValue | undefined {
    const cell = this.all[position - 1];
    return cell?.ttisnil() ? undefined : cell;
  }

  any(position: number): TValue {
    return this.all[position - 1] ?? this.refuse(position, "value expected");
  }

  number(position: number, fallback?: number): number {
    const cell = this.optional(position);
    const number = cell ? tonumber(cell) : fallback;
    return typeof number === "number" ? number : this.#expected(position, "number");
  }

  /** A fraction is cut off. As in Yoke, `math.huge` serves as a very large position or count. */
  integer(position: number, fallback?: number): number {
    return Math.max(-(2 ** 63), Math.min(Math.trunc(this.number(position, fallback)) || 0, 2 ** 63));
  }

  string(position: number, fallback?: string): string {
    const cell = this.optional(position);
    return (cell ? textOf(cell) : fallback) ?? this.#expected(position, "string");
  }

  table(position: number): Table {
    const cell = this.optional(position);
    return cell?.ttistable() ? cell.value : this.#expected(position, "table");
  }

  function(position: number): TValue {
    const cell = this.optional(position);
    return cell?.ttisfunction() ? cell : this.#expected(position, "function");
  }

  refuse(position: number, reason: string): never {
    return luaL_argerror(this.L, position, reason);
  }

  #expected(position: number, type: string): never {
    return this.refuse(position, `${type} expected, got ${typeName(this.all[position - 1])}`);
  }
}

export type LibraryFunction = (args: Args) => readonly Value[];
type Library = Readonly<Record<string, TValue>>;

export function native(body: LibraryFunction): TValue {
  return functionOf((L) => {
    const results = body(new Args(L));
    push(L, results);
    return results.length;
  });
}

export function library(members: Readonly<Record<string, LibraryFunction | Value>>): Library {
  const cells: Record<string, TValue> = {};
  for (const [name, member] of Object.entries(members)) {
    cells[name] = typeof member === "function" ? native(member) : cellOf(member);
  }
  return cells;
}

/** Opens one of fengari's libraries where no script can reach it, to take functions from it by name. */
export function openPrivateLibrary(open: Native): (name: string) => TValue {
  const L = lua_newstate();
  const [opened] = collect(L, () => open(L));
  return (name) => (opened?.ttistable() ? rawGet(L, opened.value, name) : cellOf(undefined));
}
