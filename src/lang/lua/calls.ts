/** Calls between Lua and us, in both directions, so that nothing else has to handle fengari's stack. */

// fengari's modules require each other in a circle, which cannot be entered at lobject.js: this import has to run first.
import { lua_checkstack, lua_error, lua_gettop, lua_pcall, lua_settop } from "fengari/src/lapi.js";
import {
  luaL_argerror,
  luaL_checkinteger,
  luaL_checknumber,
  luaL_loadbufferx,
  luaL_where,
} from "fengari/src/lauxlib.js";
import { LClosure, type Proto, type TValue } from "fengari/src/lobject.js";
import { lua_newstate, type Native, type State } from "fengari/src/lstate.js";
import type { Table } from "fengari/src/ltable.js";
import { cellOf, functionOf, rawGet, textOf, typeName, type Value } from "./values.ts";

const ALL_RESULTS = -1;

function push(L: State, values: readonly Value[]): void {
  if (!lua_checkstack(L, values.length)) raise(L, "stack overflow");
  for (const value of values) {
    if (typeof value === "string") L.l_G.spend("byte", value.length);
    L.stack[L.top++] = cellOf(value);
  }
}

/** Runs `work`, and takes from the stack whatever it left there. */
function collect(L: State, work: () => void): TValue[] {
  const height = lua_gettop(L);
  const start = L.top;
  work();
  const values = L.stack.slice(start, L.top);
  lua_settop(L, height);
  return values;
}

/** The code of a chunk, which holds no state, or its syntax error. Precompiled chunks are refused. */
export function parse(L: State, source: string, name: string): Proto | string {
  L.l_G.spend("source", source.length);
  const [result] = collect(L, () =>
    luaL_loadbufferx(L, Buffer.from(source, "latin1"), source.length, Buffer.from(name, "latin1"), "t"),
  );
  return result?.ttisLclosure() ? result.value.p : String(textOf(result));
}

export function instantiate(L: State, code: Proto): TValue {
  const chunk = new LClosure(L, 1);
  chunk.p = code;
  chunk.upvals = [cellOf(L.l_G.globals)];
  return functionOf(chunk);
}

/** When the call fails, `values` holds what `handler` made of the error. */
export function protectedCall(
  L: State,
  calleeAndArgs: readonly Value[],
  handler: TValue,
): { ok: boolean; values: TValue[] } {
  let ok = false;
  const [, ...values] = collect(L, () => {
    const handlerAt = lua_gettop(L) + 1;
    push(L, [handler, ...calleeAndArgs]);
    ok = lua_pcall(L, calleeAndArgs.length - 1, ALL_RESULTS, handlerAt) === 0;
  });
  return { ok, values };
}

/** Raises a Lua error. */
export function raise(L: State, message: string): never {
  push(L, [callerPosition(L) + message]);
  return lua_error(L);
}

/** Such as `script:3: `. */
function callerPosition(L: State): string {
  return textOf(collect(L, () => luaL_where(L, 1))[0]) ?? "";
}

/** Not a Lua error, so a script cannot catch it with `pcall` and go on to a different answer than in Lua 5.1. */
export class Unsupported extends Error {}

export function unsupported(L: State, what: string): never {
  throw new Unsupported(`${callerPosition(L)}${what} is not supported`);
}

/** The arguments of a library function, counted from 1 and checked as Lua 5.1 checks them. */
export class Args {
  readonly all: readonly TValue[];

  constructor(readonly L: State) {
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
    return this.optional(position) || fallback === undefined ? luaL_checknumber(this.L, position) : fallback;
  }

  integer(position: number, fallback?: number): number {
    return this.optional(position) || fallback === undefined ? luaL_checkinteger(this.L, position) : fallback;
  }

  string(position: number, fallback?: string): string {
    const cell = this.optional(position);
    return (cell ? textOf(cell) : fallback) ?? this.#expected(position, "string");
  }

  table(position: number): Table {
    const cell = this.optional(position);
    return cell?.ttistable() ? cell.value : this.#expected(position, "table");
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

/** Functions that stand in for parts of Lua 5.1 that we leave out, so that calling one is an error which names it. */
export function refusing(prefix: string, names: string): Library {
  return Object.fromEntries(names.split(" ").map((name) => [name, native(({ L }) => unsupported(L, prefix + name))]));
}

/** Opens one of fengari's libraries where no script can reach it, and takes these functions from it. */
export function fromFengari(open: Native, names: string): Library {
  const L = lua_newstate();
  open(L);
  const opened = L.stack[L.top - 1]?.value as Table;
  return Object.fromEntries(names.split(" ").map((name) => [name, rawGet(L, opened, name)]));
}
