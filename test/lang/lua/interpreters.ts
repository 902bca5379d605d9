/** Runs the same Lua on our interpreter and on a real Lua 5.1. */

import { spawnSync } from "node:child_process";
import { compileScript } from "../../../src/lang/lua/script.ts";

export const widget = (fields = {}) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "w" },
  ...fields,
});

/** What a function with this body answers; the resource is `r`. */
export const answerOf = (body: string, fields = {}) => compileScript(`return function(r) ${body} end`)(widget(fields));

/** A Lua literal for JSON. */
export function literal(json: unknown): string {
  if (typeof json === "string") {
    return `"${Buffer.from(json)
      .toString("latin1")
      .replace(/[^ -~]|["\\]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, "0")}`)}"`;
  }
  if (typeof json !== "object" || json === null) return String(json ?? "nil");
  if (Array.isArray(json)) return `{${json.map(literal)}}`;
  return `{${Object.entries(json).map(([key, value]) => `[${literal(key)}]=${literal(value)}`)}}`;
}

// Gives the results of a chunk, or its error, as one line of ASCII. The sign of a NaN depends on the processor.
const OBSERVE = String.raw`
local function show(value)
  if type(value) == "string" then
    return "'" .. value:gsub("%-(nan)", "%1"):gsub("[^!-~]", function(c) return "\\" .. c:byte() end) .. "'"
  elseif type(value) == "table" then
    local entries = {}
    for key, item in pairs(value) do entries[#entries + 1] = show(key) .. "=" .. show(item) end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  end
  return value ~= value and "nan" or type(value) == "function" and "function" or tostring(value)
end
local function list(...)
  local shown = {}
  for i = 1, select("#", ...) do shown[i] = show((select(i, ...))) end
  return table.concat(shown, ",")
end
local function outcome(ok, ...) return ok and "ok:" .. list(...) or "error" end
local function observe(source, r)
  local chunk = loadstring("local r = ... return (function() " .. source .. "\nend)()", "=chunk")
  return chunk and outcome(pcall(chunk, r)) or "syntax error"
end
`;

export interface Trial {
  readonly source: string;
  /** The chunk sees it as `r`. */
  readonly resource?: object;
}

const observer = compileScript(`${OBSERVE} return function(r) return true, observe(r.source, r.resource) end`);

export function onOurs(trial: Trial): string {
  const answer = observer(widget(trial));
  return answer.state === "answered" ? String(answer.message) : JSON.stringify(answer);
}

function findLua(): string {
  const isLua51 = (name: string) =>
    spawnSync(name, ["-e", "io.write(_VERSION)"], { encoding: "utf8" }).stdout === "Lua 5.1";
  const found = ["lua5.1", "lua"].find(isLua51);
  if (!found)
    throw new Error(
      "These tests need Lua 5.1 on PATH, as lua5.1 or lua: install Debian's lua5.1 or conda-forge's lua=5.1.",
    );
  return found;
}

export function onRealLua(trials: readonly Trial[]): string[] {
  const calls = trials.map(({ source, resource }) => `print(observe(${literal(source)}, ${literal(resource)}))`);
  const input = [OBSERVE, ...calls].join("\n");
  const { stdout, stderr } = spawnSync(findLua(), ["-"], { input, encoding: "utf8", maxBuffer: 2 ** 26 });
  if (stderr) throw new Error(stderr);
  return stdout.trimEnd().split("\n");
}

/** The trials on which the two disagree, and what the real one gave for all of them. */
export function compare(trials: readonly Trial[]) {
  const results = onRealLua(trials);
  const differences = trials
    .map((trial, index) => ({ ...trial, real: results[index], ours: onOurs(trial) }))
    .filter(({ real, ours }) => real !== ours);
  return { results, differences };
}
