/** Loading source text, and the environments of functions. */

import { luaL_loadbufferx } from "fengari/src/lauxlib.js";
import { LClosure, type Proto, type TValue } from "fengari/src/lobject.js";
import type { State } from "fengari/src/lstate.js";
import { luaS_hashlongstr } from "fengari/src/lstring.js";
import { type Args, call, collect, library, raise } from "../calls.ts";
import { cellOf, functionOf, tableOf, textOf, type Value } from "../values.ts";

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

/**
 * fengari keeps a function's environment in an upvalue, which the functions that it makes inherit, just as 5.1's
 * environments are. A function that names no global has none, and gets a spare place after its last.
 */
function environmentIndex({ p: { upvalues } }: LClosure): number {
  const index = upvalues.findIndex(({ name }) => luaS_hashlongstr(name) === "|(env)");
  return index < 0 ? upvalues.length : index;
}

/** The first argument, or the function that it names by its level on the stack. */
function targetFunction(args: Args, fallbackLevel?: number): TValue {
  if (args.optional(1)?.ttisfunction()) return args.any(1);
  let level = args.integer(1, fallbackLevel);
  if (level < 0) args.refuse(1, "level must be non-negative");
  let frame = args.L.ci;
  for (; level > 0 && frame.previous; level--) frame = frame.previous;
  return frame.previous ? frame.func : args.refuse(1, "invalid level");
}

function readPieces(args: Args): string {
  const reader = args.function(1);
  let source = "";
  for (;;) {
    const result = call(args.L, reader);
    const piece = result.ttisnil() ? "" : (textOf(result) ?? raise(args.L, "reader function must return a string"));
    if (piece === "") return source;
    args.L.l_G.spend("source", piece.length);
    source += piece;
  }
}

function load(L: State, source: string, name: string): Value[] {
  const code = parse(L, source, name);
  return typeof code === "string" ? [undefined, code] : [instantiate(L, code)];
}

function getfenv(args: Args): Value[] {
  const target = targetFunction(args, 1);
  return [(target.ttisLclosure() && target.value.upvals[environmentIndex(target.value)]) || args.L.l_G.globals];
}

function setfenv(args: Args): Value[] {
  const environment = tableOf(args.table(2));
  if (args.optional(1)?.value === 0) {
    args.L.l_G.globals = environment;
    return [];
  }
  const target = targetFunction(args);
  if (!target.ttisLclosure()) return raise(args.L, "'setfenv' cannot change environment of given object");
  target.value.upvals[environmentIndex(target.value)] = environment;
  return [target];
}

export const chunks = library({
  getfenv,
  load: (args) => load(args.L, readPieces(args), args.string(2, "=(load)")),
  loadstring: (args) => load(args.L, args.string(1), args.string(2, args.string(1))),
  setfenv,
});
