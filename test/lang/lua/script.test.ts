import { describe, expect, test } from "bun:test";
import { compileChunk, compileScript } from "../../../src/lang/lua/script.ts";
import { answerOf, widget } from "./interpreters.ts";

const answerOfScript = (source: string, fields = {}) => compileScript(source)(widget(fields));

describe("answers", () => {
  test("the two scripts in Yoke's documentation", () => {
    const deployed = compileScript(`return function(resource)
      return resource.status.deployed > 0 and #resource.status.errors == 0
    end`);
    expect(deployed(widget({ status: { deployed: 1, errors: [] } }))).toEqual({ state: "answered", ready: true });
    expect(deployed(widget({ status: { deployed: 1, errors: ["x"] } }))).toEqual({ state: "answered", ready: false });

    const cluster = compileScript("return function(r) return r.status.readyInstances == r.spec.instances end");
    const instances = (ready: number) => widget({ spec: { instances: 3 }, status: { readyInstances: ready } });
    expect([cluster(instances(2)), cluster(instances(3))]).toMatchObject([{ ready: false }, { ready: true }]);
  });

  test.each(["return nil", "return", "", "return r.missing", "return false, 3", "return false, ''"])(
    "%p is not ready, with no message",
    (body) => expect(answerOf(body)).toStrictEqual({ state: "answered", ready: false }),
  );

  test("a second result that is a string is the message, on one line", () => {
    expect(answerOf(String.raw`return nil, " 準備中\n\t1 of 3\27[0m\255"`)).toEqual({
      state: "answered",
      ready: false,
      message: "準備中 1 of 3 [0m\uFFFD",
    });
  });

  test("a long message is cut between characters", () => {
    expect(answerOf(`return true, ("あ"):rep(1e5)`).message).toBe(`${"あ".repeat(341)}…`);
    expect(answerOf(`error(("x"):rep(1e5))`).message).toBe(`${"x".repeat(1024)}…`);
  });

  test("a BOM and CRLF change nothing", () => {
    const source = "-- 準備\nreturn function(r)\n  error([[a\nb]])\nend\n";
    expect(answerOfScript(source)).toEqual({ state: "raised", message: "a b", line: 3 });
    expect(answerOfScript(`\uFEFF${source.replaceAll("\n", "\r\n")}`)).toEqual(answerOfScript(source));
  });
});

describe("the resource", () => {
  const spec = JSON.parse(
    `{"list": [null, "b"], "none": null, "off": false, "1": "text", "鍵": "値", "__proto__": {"a": 1}}`,
  );

  test.each([
    "r.kind == 'Widget' and r.metadata.name == 'w'",
    "#r.spec.list == 2 and r.spec.list[1] == nil and r.spec.list[2] == 'b'",
    "r.spec.none == nil and r.spec.off == false",
    "r.spec['1'] == 'text' and r.spec[1] == nil and r.spec['鍵'] == '値'",
    "r.spec.__proto__.a == 1 and r.spec.constructor == nil and r.spec.list.length == nil",
    "r.spec == r.spec and getmetatable(r.spec) == nil and rawget(r.spec, 'off') == false",
    "next(r.metadata) == 'name' and table.maxn(r.spec.list) == 2",
    "table.insert(r.spec.list, 'c') or r.spec.list[3] == 'c'",
    "setmetatable({}, {__index = r.spec}).off == false",
  ])("is a plain table: %s", (expression) => {
    expect(answerOf(`return ${expression}`, { spec })).toEqual({ state: "answered", ready: true });
  });
});

describe("errors", () => {
  test.each([
    ["return function(r)\n  return r.status ==\nend", "unexpected symbol near 'end'", 3],
    ["\nlocal x = resource.status", "attempt to index global 'resource' (a nil value)", 2],
    ["", 'the script must return a function, as in "return function(resource) … end", not nil', undefined],
    [
      "return true",
      'the script must return a function, as in "return function(resource) … end", not a boolean',
      undefined,
    ],
    ["return function() return 'True' end", "the function must return a boolean or nil, not a string", undefined],
    ["return function() return 0 end", "the function must return a boolean or nil, not a number", undefined],
    ["return function(r) return r end", "the function must return a boolean or nil, not a table", undefined],
    ["\x1bLua", "attempt to load a binary chunk (mode is 't')", undefined],
    [`return ${"(".repeat(1000)}`, expect.stringContaining("too many"), 1],
  ])("broken %#", (source, message, line) => {
    expect(answerOfScript(source)).toEqual({ state: "broken", message, line });
  });

  test.each([
    ["return r.status.ready", "attempt to index field 'status' (a nil value)"],
    ["return r.replicas > 0", "attempt to compare number with nil"],
    ["for _ in ipairs(r.status) do end", "bad argument #1 to 'ipairs' (table expected, got nil)"],
    ["error('no luck')", "no luck"],
    ["error('no luck', 0)", "no luck"],
    ["error({})", "error raised with a table"],
    ["error('')", "error raised with no message"],
    ["table.sort({1, 'a'})", "attempt to compare string with number"],
    ["string.gsub('a', '.', error)", "a"],
    ["loadstring('\\n\\n\\nerror(\"x\", 0)')()", "x"],
  ])("raised, with its line: %s", (statement, message) => {
    expect(answerOf(`\n${statement}\n`)).toEqual({ state: "raised", message, line: 2 });
  });
});

describe("the sandbox", () => {
  test("has these globals and no others, in loaded chunks too", () => {
    const names = `local all = {} for name in pairs(loadstring("return _G")()) do all[#all + 1] = name end
      table.sort(all) return true, table.concat(all, " ")`;
    expect(answerOf(names).message).toBe(
      "_G _VERSION assert collectgarbage coroutine error gcinfo getfenv getmetatable ipairs load loadstring math next " +
        "pairs pcall print rawequal rawget rawset select setfenv setmetatable string table tonumber tostring type unpack xpcall",
    );
  });

  test("neither makes nor loads precompiled code", () => {
    expect(answerOf(String.raw`return string.dump == nil, select(2, loadstring("\27Lua"))`)).toEqual({
      state: "answered",
      ready: true,
      message: "attempt to load a binary chunk (mode is 't')",
    });
  });

  test.each([
    ["a global", "seen", "seen = true"],
    ["an upvalue", "count", "count = 1"],
    [
      "a library",
      "string.seen or math.seen or table.seen",
      "for _, l in ipairs{string, math, table} do l.seen = true end",
    ],
    ["a library's function", "string.upper == nil or type == nil", "string.upper, type = nil"],
    ["the strings' metatable", "('').seen", "getmetatable('').__index = {seen = true}"],
    ["the globals' metatable", "seen", "setmetatable(_G, {__index = {seen = true}})"],
    ["the resource", "r.metadata.seen", "r.metadata.seen = true"],
  ])("carries nothing over in %s", (_, seen, leave) => {
    const judge = compileScript(`local count
      return function(r)
        if ${seen} then return false, "carried over" end
        ${leave}
        return not not (${seen})
      end`);
    const resource = widget();
    expect([judge(resource), judge(resource)]).toEqual(Array(2).fill({ state: "answered", ready: true }));
    expect(resource).toEqual(widget());
  });

  test("shows the same addresses each time, and a different one for each table", () => {
    const judge = compileScript(`return function(r)
      return tostring(r) ~= tostring(r.metadata), tostring(r) .. tostring({}) .. tostring(function() end)
    end`);
    const first = judge(widget());
    expect(first).toMatchObject({ ready: true, message: expect.stringMatching(/^(\w+: 0x[\da-f]+){3}$/) });
    expect(judge(widget())).toEqual(first);
  });
});

describe("the clock of Argo CD's scripts", () => {
  const answerOfChunk = (expression) =>
    compileChunk(`return {message = ${expression}}`, ["message"])({}, () => Date.parse("2026-02-03T04:05:06.7Z"));

  test.each([
    ['os.date("!%Y-%m-%dT%H:%M:%SZ")', "2026-02-03T04:05:06Z"],
    ['os.date("%F %T 100%%", 0)', "1970-01-01 00:00:00 100%"],
    ['os.difftime(os.time(os.date("!*t")), os.time{year = 2026, month = 2, day = 3, hour = 4})', "306"],
    ['os.date("*t").yday .. " " .. os.date("*t").wday', "34 3"],
  ])("%s is %s", (expression, message) => expect(answerOfChunk(expression).fields).toEqual({ message }));

  test("a directive that is left out is an error which names it", () => {
    expect(answerOfChunk('os.date("%A")')).toEqual({
      state: "broken",
      message: "%A in os.date is not supported",
      line: 1,
    });
  });
});
