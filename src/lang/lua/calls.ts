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
import { cellOf, described, functionOf, rawGet, textOf, typeName, type Value } from "./values.ts";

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

/** The code of a chunk, or its syntax error. Precompiled chunks are refused. */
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

/** What ends an evaluation. It is no Lua error, so a script cannot catch it with `pcall`. */
export class ScriptFailure extends Error {
  constructor(
    readonly state: "broken" | "raised",
    message: string,
    /** The innermost calls, as in `script:3: `, for a message that does not start with its position. */
    readonly positions: readonly string[] = [],
  ) {
    super(message);
  }
}

/** Calls a Lua function. An error that it raises is thrown as a `ScriptFailure` with the state `onError`. */
export function call(L: State, onError: ScriptFailure["state"], ...calleeAndArgs: Value[]): TValue[] {
  let positions: string[] = [];
  const handler = native((args) => {
    positions = [1, 2, 3].map((level) => positionAt(L, level));
    return args.all;
  });
  const [, ...results] = collect(L, () => {
    const handlerAt = lua_gettop(L) + 1;
    push(L, [handler, ...calleeAndArgs]);
    if (lua_pcall(L, calleeAndArgs.length - 1, ALL_RESULTS, handlerAt) === 0) return;
    const error = L.stack[L.top - 1];
    throw new ScriptFailure(onError, textOf(error) ?? `error raised with ${described(error)}`, positions);
  });
  return results;
}

/** Such as `script:3: `. Level 1 is the caller of the running function. */
function positionAt(L: State, level: number): string {
  return textOf(collect(L, () => luaL_where(L, level))[0]) ?? "";
}

/** Raises a Lua error. */
export function raise(L: State, message: string): never {
  push(L, [positionAt(L, 1) + message]);
  return lua_error(L);
}

/** Stops the script, so that it cannot go on to a different answer than in Lua 5.1. */
export function unsupported(L: State, what: string): never {
  throw new ScriptFailure("broken", `${positionAt(L, 1)}${what} is not supported`);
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

export function native(body: LibraryFunction): TValue {
  return functionOf((L) => {
    const results = body(new Args(L));
    push(L, results);
    return results.length;
  });
}

/** Functions that stand in for parts of Lua 5.1 that we leave out, so that calling one is an error which names it. */
export function refusing(prefix: string, names: string): Record<string, LibraryFunction> {
  return Object.fromEntries(names.split(" ").map((name) => [name, ({ L }) => unsupported(L, prefix + name)]));
}

/** Opens one of fengari's libraries where no script can reach it, and takes these functions from it. */
export function fromFengari(open: Native, names: string): Record<string, TValue> {
  const L = lua_newstate();
  open(L);
  const opened = L.stack[L.top - 1]?.value as Table;
  return Object.fromEntries(names.split(" ").map((name) => [name, rawGet(L, opened, name)]));
}
