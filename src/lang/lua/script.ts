/** Readiness scripts: Lua 5.1 source that evaluates to a function from a resource to a boolean. */

import type { Proto } from "fengari/src/lobject.js";
import type { State } from "fengari/src/lstate.js";
import type { Fields } from "../../model/fields.ts";
import { type KubeObject, LIMITS } from "../../model/index.ts";
import type { Runaway } from "../runaways.ts";
import { withinTimeLimit } from "../time-limit.ts";
import { call, instantiate, parse, ScriptFailure } from "./calls.ts";
import { toLua } from "./lazy-table.ts";
import { clockGlobals } from "./library/os.ts";
import { BUDGET_MIB, freshState, OverBudget } from "./sandbox.ts";
import { described, rawGet, textOf, toBytes } from "./values.ts";

export type ScriptError =
  /** It does not load, uses what is not supported, or returns a value of the wrong type. */
  | { state: "broken"; message: string; line?: number }
  /** A run-time error, which may go away when the object changes. */
  | { state: "raised"; message: string; line?: number }
  | Runaway;

type ScriptAnswer = { state: "answered"; ready: boolean; message?: string } | ScriptError;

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
    const table = call(L, "raised", instantiate(L, code)).at(-1);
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
    if (error instanceof ScriptFailure) return errorFor(error);
    if (error instanceof OverBudget) return runaway(`needed more than ${BUDGET_MIB} MiB of memory`);
    // One of the engine's own limits, such as the depth of its stack, or a check inside fengari.
    return runaway(`stopped the interpreter (${error})`);
  }
}

function compile(L: State, source: string): Proto {
  const code = parse(L, toBytes(source.replace(/^\uFEFF/, "")), CHUNK_NAME);
  if (typeof code === "string") throw new ScriptFailure("broken", code);
  return code;
}

function evaluate(L: State, code: Proto, resource: KubeObject): ScriptAnswer {
  const [judge] = call(L, "broken", instantiate(L, code));
  if (!judge?.ttisfunction()) {
    const message = `the script must return a function, as in "return function(resource) … end", not ${described(judge)}`;
    return { state: "broken", message };
  }

  const [ready, note] = call(L, "raised", judge, toLua(L, resource));
  if (ready && !ready.ttisnil() && !ready.ttisboolean()) {
    return { state: "broken", message: `the function must return a boolean or nil, not ${described(ready)}` };
  }
  const message = note?.ttisstring() && oneLine(textOf(note) ?? "");
  return { state: "answered", ready: ready?.value === true, ...(message && { message }) };
}

function errorFor({ state, message, positions }: ScriptFailure): ScriptError {
  const [line] = [message, ...positions].flatMap((text) => POSITION.exec(text)?.[1] ?? []).map(Number);
  return { state, message: oneLine(message.replace(POSITION, "")) || "error raised with no message", line };
}

function oneLine(bytes: string): string {
  const text = Buffer.from(bytes.slice(0, MESSAGE_BYTES), "latin1")
    .toString()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return bytes.length > MESSAGE_BYTES ? `${text.replace(/\uFFFD$/, "")}…` : text;
}
