/** Readiness scripts: Lua 5.1 source that evaluates to a function from a resource to a boolean. */

import type { Proto, TValue } from "fengari/src/lobject.js";
import type { Frame, State } from "fengari/src/lstate.js";
import type { Fields } from "../../model/fields.ts";
import { type KubeObject, LIMITS } from "../../model/index.ts";
import type { Runaway } from "../runaways.ts";
import { withinTimeLimit } from "../time-limit.ts";
import { instantiate, native, parse, protectedCall, Unsupported } from "./calls.ts";
import { toLua } from "./lazy-table.ts";
import { clockGlobals } from "./library/os.ts";
import { BUDGET_MIB, freshState, OverBudget } from "./sandbox.ts";
import { fromBytes, rawGet, textOf, toBytes, typeName, type Value } from "./values.ts";

export type ScriptError =
  /** It does not load, uses what is not supported, or returns a value of the wrong type. */
  | { state: "broken"; message: string; line?: number }
  /** A run-time error, which may go away when the object changes. */
  | { state: "raised"; message: string; line?: number }
  | Runaway;

type ScriptAnswer = { state: "answered"; ready: boolean; message?: string } | ScriptError;

interface Failure {
  readonly message: string;
  readonly line?: number;
}

const CHUNK_NAME = "=script";
const POSITION = /^script:(\d+): /;
const MESSAGE_BYTES = 1024;

/** Parses at the first call, once. Each call then runs the whole script in a fresh state. Neither throws. */
export function compileScript(source: string): (resource: KubeObject) => ScriptAnswer {
  let code: Proto | ScriptError | undefined;
  return (resource) => {
    code ??= sandboxed((L) => compile(L, source));
    const compiled = code;
    return "state" in compiled ? compiled : sandboxed((L) => evaluate(L, compiled, resource));
  };
}

type ChunkAnswer = { state: "answered"; fields: Partial<Record<string, string>> } | ScriptError;
/** A script that reads globals and returns a table. `now` gives `os.time` and `os.date` the time, in milliseconds. */
type Chunk = (globals: Fields, now: () => number) => ChunkAnswer;

/** Parses at once. Each call of the result gives the text under these `keys` of the table that the script returns. */
export function compileChunk(source: string, keys: readonly string[]): Chunk | ScriptError {
  const code = sandboxed((L) => compile(L, source));
  if ("state" in code) return code;
  const evaluateChunk = (L: State): ChunkAnswer => {
    const results = run(L, code, instantiate(L, code));
    if ("message" in results) return { state: "raised", ...results };
    const table = results.at(-1);
    if (!table || table.ttisnil()) return { state: "answered", fields: {} };
    if (!table.ttistable())
      return { state: "broken", message: `the script must return a table, not ${described(table)}` };
    const fields = keys.map((key) => [key, oneLine(textOf(rawGet(L, table.value, key)) ?? "")]);
    return { state: "answered", fields: Object.fromEntries(fields) };
  };
  return (globals, now) => sandboxed(evaluateChunk, { ...globals, ...clockGlobals(now) });
}

function sandboxed<T>(work: (L: State) => T, globals: Fields = {}): T | ScriptError {
  const runaway = (what: string): Runaway => ({ state: "runaway", message: `the script ${what}` });
  try {
    const finished = withinTimeLimit(() => work(freshState(globals)));
    return finished ? finished.value : runaway(`ran for more than ${LIMITS.evaluationMs / 1000} s`);
  } catch (error) {
    if (error instanceof Unsupported) return { state: "broken", ...failure(error.message) };
    if (error instanceof OverBudget) return runaway(`needed more than ${BUDGET_MIB} MiB of memory`);
    // One of the engine's own limits, such as the depth of its stack, or a check inside fengari.
    return runaway(`stopped the interpreter (${error})`);
  }
}

function compile(L: State, source: string): Proto | ScriptError {
  const code = parse(L, toBytes(source.replace(/^\uFEFF/, "")), CHUNK_NAME);
  return typeof code === "string" ? { state: "broken", ...failure(code) } : code;
}

function evaluate(L: State, code: Proto, resource: KubeObject): ScriptAnswer {
  const loaded = run(L, code, instantiate(L, code));
  if ("message" in loaded) return { state: "broken", ...loaded };
  const [judge] = loaded;
  if (!judge?.ttisfunction()) {
    const message = `the script must return a function, as in "return function(resource) … end", not ${described(judge)}`;
    return { state: "broken", message };
  }

  const results = run(L, code, judge, toLua(L, resource));
  if ("message" in results) return { state: "raised", ...results };
  const [ready, note] = results;
  if (ready && !ready.ttisnil() && !ready.ttisboolean()) {
    return { state: "broken", message: `the function must return a boolean or nil, not ${described(ready)}` };
  }
  const message = note?.ttisstring() && oneLine(textOf(note) ?? "");
  return { state: "answered", ready: ready?.value === true, ...(message && { message }) };
}

function run(L: State, code: Proto, ...calleeAndArgs: Value[]): TValue[] | Failure {
  let line: number | undefined;
  const noteLine = native((args) => {
    line = currentLine(args.L, code);
    return args.all;
  });
  const { ok, values } = protectedCall(L, calleeAndArgs, noteLine);
  return ok ? values : failure(textOf(values[0]) ?? `error raised with ${described(values[0])}`, line);
}

/** The innermost line of the script itself, for an error whose text gives none. */
function currentLine(L: State, code: Proto): number | undefined {
  for (let frame: Frame | null = L.ci; frame?.previous; frame = frame.previous) {
    const running = frame.func.ttisLclosure() ? frame.func.value.p : undefined;
    if (running?.source === code.source) return running.lineinfo[frame.l_savedpc - 1];
  }
  return undefined;
}

function failure(text: string, fallbackLine?: number): Failure {
  const [position = "", stated] = POSITION.exec(text) ?? [];
  const line = stated ? Number(stated) : fallbackLine;
  return { message: oneLine(text.slice(position.length)) || "error raised with no message", ...(line && { line }) };
}

function described(cell: TValue | undefined): string {
  return !cell || cell.ttisnil() ? "nil" : `a ${typeName(cell)}`;
}

function oneLine(bytes: string): string {
  const text = fromBytes(bytes.slice(0, MESSAGE_BYTES))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return bytes.length > MESSAGE_BYTES ? `${text.replace(/\uFFFD$/, "")}…` : text;
}
