import { expect, test } from "bun:test";
import { compileScript } from "../../../src/lang/lua/script.ts";
import { answerOf, widget } from "./interpreters.ts";

const OUT_OF_TIME = { state: "runaway", message: "the script ran for more than 1 s" };
const OUT_OF_MEMORY = { state: "runaway", message: "the script needed more than 128 MiB of memory" };

test.each([
  "while true do pcall(function() while true do end end) end",
  "xpcall(error, function() while true do end end) return true",
  `return ("a"):rep(40):find(("a*"):rep(40) .. "b")`,
])("runs out of time: %s", (body) => {
  expect(answerOf(body)).toEqual(OUT_OF_TIME);
});

// Which budget ends first must not depend on the machine, so these start with less than 1 MiB left.
// Source text is the dearest thing there is, and text that is refused at its first byte takes no time.
const NEARLY_SPENT = String.raw`loadstring(("\27"):rep(1013000))`;

test.each([
  `local s = "x" while true do s = s .. s end`,
  `local s = ("x"):rep(1e4) for i = 1, 1e3 do s:upper() end`,
  `local s = ("x"):rep(1e4) s:gsub(".", s)`,
  `local s = ("x"):rep(1e4) s:gsub(".+", ("%0"):rep(1e3))`,
  `local s, t = ("x"):rep(1e4), {} for i = 1, 100 do t[i] = s end table.concat(t)`,
  `local s = ("x"):rep(1e4) for i = 1, 1e3 do s:sub(2) end`,
  `local s = ("x"):rep(1e4) s:gsub(".", function(c) count = (count or 0) + 1 return count < 500 and s or error() end)`,
  `for i = 1, 1e4 do string.gmatch("", "") end`,
  `local s = ("x"):rep(1e4) for i = 1, 100 do string.format("%s", s) end`,
  "local t = {} for i = 1, 1e4 do table.insert(t, i) end",
  "local t = {} for i = 1, 1e4 do t[i] = i end",
  "for i = 1, 1e4 do local t = {} end",
  `for i = 1, 200 do local t = {${"0,".repeat(20)}} end`,
  `local t = {("x"):rep(5000):byte(1, 700)} local function list(...) for i = 1, 20 do local t = {...} end end list(unpack(t))`,
  "for i = 1, 1e4 do local f = function() return i end end",
  "local function f(n) return n > 0 and not f(n - 1) end f(1e4)",
])("runs out of memory, under pcall too: %s", (body) => {
  expect(answerOf(`local _ = ${NEARLY_SPENT} return (pcall(function() ${body} end))`)).toEqual(OUT_OF_MEMORY);
});

test("what those start with is within the budget, in every evaluation", () => {
  const judge = compileScript(`return function() return ${NEARLY_SPENT} == nil end`);
  expect([judge(widget()), judge(widget())]).toEqual(Array(2).fill({ state: "answered", ready: true }));
});

test.each([
  `return (pcall(string.rep, "x", 2^40))`,
  `return (pcall(string.rep, "x", math.huge))`,
  "local function f() return not f() end return (pcall(f))",
])("runs away from a full budget: %s", (body) => {
  expect(answerOf(body).state).toBe("runaway");
});

test("recursion through a metamethod overflows the stack, as in Lua 5.1", () => {
  const answer = answerOf("return setmetatable({}, {__index = function(t, key) return not t[key] end}).x");
  expect(answer).toMatchObject({ state: "raised", message: expect.stringContaining("stack overflow") });
});

test("a script may run away before it returns its function", () => {
  expect(compileScript(`local s = ("x"):rep(2^40)`)(widget())).toEqual(OUT_OF_MEMORY);
});

test("a script that was stopped halfway works on the next resource", () => {
  const judge = compileScript("return function(r) while r.spin do r.kind:gsub('.', string.len) end return true end");
  expect(judge(widget({ spin: true })).state).toBe("runaway");
  expect(judge(widget())).toEqual({ state: "answered", ready: true });
});
