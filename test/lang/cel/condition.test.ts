import { describe, expect, test } from "bun:test";
import { compileCondition } from "../../../src/lang/cel/condition.ts";
import { InputError, LIMITS } from "../../../src/model/index.ts";
import samples from "./fixtures/cel.json";
import edges from "./fixtures/edges.json";

const { object } = samples;

function mistakeIn(source) {
  try {
    compileCondition(source);
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.mistakes[0];
  }
}

function evaluated(source, on = object) {
  return compileCondition(source).evaluate(on);
}

describe("gives what cel-go gives", () => {
  for (const { condition, expect: wanted } of [...samples.cases, ...edges.cases]) {
    test(condition, () => expect(mistakeIn(condition) ? "refused" : evaluated(condition).state).toBe(wanted));
  }
});

describe("compiling", () => {
  test.each([
    ["object.status.ready", true],
    ["object.?status.?ready.orValue(false)", true],
    ["object.status.ready == true", false],
    ["object.metadata.name.startsWith('a')", false],
  ])("%s: dynamic is %p", (source, dynamic) => expect(compileCondition(source).dynamic).toBe(dynamic));

  test.each([
    ['object.phase = "x"', '(at: = "x")', "Compare with =="],
    ["object.a &&\n", "(at the end)", "A condition is CEL"],
    ["", "(at the end)", "A condition is CEL"],
    ["objct.ready", "unknown variable: objct", "Did you mean object?"],
    ["true &&\r\n  status.ready\n  && true", "unknown variable: status", "object.status"],
    ["object.name.startswith('a')", "startswith", "Did you mean startsWith?"],
    ["has(object.labels['a'])", "has() needs a field", "A condition is CEL"],
    ["size(object.items)", "gives int, not bool", "Compare it"],
    ["size(object.items) == '1'", "int == string", "int()"],
  ])("refuses %j on one line, with a hint", (source, message, hint) => {
    expect(mistakeIn(source)).toEqual({
      message: expect.stringContaining(message),
      hint: expect.stringContaining(hint),
    });
    expect(mistakeIn(source).message).not.toMatch(/[\r\n]/);
    expect(mistakeIn(source).hint).toMatch(/^[A-Z].*[.?]$/);
  });

  test("the limit on size is in bytes", () => {
    const ofBytes = (bytes) => `true //${"é".repeat(10_000)}`.padEnd(bytes - 10_000);
    expect(mistakeIn(ofBytes(LIMITS.conditionBytes))).toBeUndefined();
    expect(mistakeIn(ofBytes(LIMITS.conditionBytes + 1)).message).toBe("the condition is over the limit of 64 KiB");
  });

  test.each([
    ["brackets", `${"(".repeat(201)}true${")".repeat(201)}`],
    ["fields", `object${".a".repeat(201)}`],
    ["negations", `${"!".repeat(60_000)}true`],
    ["alternatives", `${"true || ".repeat(1000)}true`],
    ["sums", `${"1+".repeat(30_000)}1>0`],
  ])("refuses too many %s", (_, source) => expect(mistakeIn(source).message).toContain("nested too deeply"));

  test("takes a long chain and a long list", () => {
    expect(evaluated(`${"object.kind == 'x' || ".repeat(900)}true`)).toEqual({ state: "true" });
    expect(evaluated(`4999 in [${[...Array(5000).keys()]}]`)).toEqual({ state: "true" });
  });
});

describe("evaluating", () => {
  test.each([
    ["object.status.nope == 1", "no such key: nope (in object.status.nope)"],
    ["object.spec.replicas *\n 0.5 > 1.0", "no such overload: int * double (in object.spec.replicas * 0.5)"],
    ["int(object.status.phase) > 0", 'not an integer: "Running" (in int(object.status.phase))'],
    ["object.status.phase", "the condition's result is not a bool"],
  ])("%j says what failed and where", (source, message) => {
    expect(evaluated(source)).toMatchObject({ state: "error", message });
  });

  test("a message stays short and on one line, whatever the object holds", () => {
    const { message } = evaluated("object[object.text]", { ...object, text: "line\n".repeat(10_000) });
    expect(message).toMatch(/^no such key: line line .{1,300}$/);
  });

  test("keys that JavaScript gives a meaning are ordinary keys", () => {
    const data = JSON.parse('{"constructor": "a", "__proto__": {"toString": 1}, "hasOwnProperty": null}');
    const source = `object.data.constructor == "a" && object.data.__proto__.toString == 1 && size(object.data) == 3
      && has(object.data.hasOwnProperty) && !has(object.data.toString) && object.data.exists(k, k == "__proto__")`;
    expect(evaluated(source, { ...object, data })).toEqual({ state: "true" });
  });

  test("a whole number past int64 is a double", () => {
    expect(evaluated("type(object.n) == double", { ...object, n: 1e19 })).toEqual({ state: "true" });
  });

  test("a map literal may not repeat a key", () => {
    expect(evaluated("size({'a': 1, object.key: 2}) > 0", { ...object, key: "a" }).message).toBe("repeated key");
  });
});

describe("a runaway", () => {
  const hundred = `[${[...Array(100).keys()]}]`;
  /** Binds `v` to `first`, and then `times` times to `next`, which is written in terms of `v`. */
  const grown = (first, next, times, end) =>
    `cel.bind(v, ${first}, ${`cel.bind(v, ${next}, `.repeat(times)}${end}${")".repeat(times + 1)}`;
  /** Leaves 8 MiB, in no time. On a busy machine, really filling 128 MiB can take longer than the time limit. */
  const nearlySpent = (source) => grown(`'${"a".repeat(15)}'`, "v + v", 21, source);

  test.each([
    ["doubling a string", grown("'a'", "v + v", 40, "size(v) > 0")],
    ["doubling a list", nearlySpent(grown("[1]", "v + v", 40, "size(v) > 0"))],
    ["doubling bytes", nearlySpent(grown("b'a'", "v + v", 40, "size(v) > 0"))],
    ["squaring by replace", grown("'aaaa'", "v.replace('a', v)", 8, "size(v) > 0")],
    ["squaring by join", grown("['a']", "v + v", 16, "v.join(v.join()) != ''")],
    ["repeating by format", grown("'a'", "v + v", 20, `'%s'.format([${hundred}.map(a, v)]) != ''`)],
    ["collecting literals", nearlySpent(`cel.bind(l, ${hundred}, l.map(a, l.map(b, ${hundred})) != [])`)],
    ["doubling where || absorbs errors", `${grown("'a'", "v + v", 40, "size(v) > 0")} || true`],
  ])("%s runs out of memory", (_, source) => {
    expect(evaluated(source)).toEqual({ state: "runaway", message: "the condition built over 128 MiB of values" });
    expect(evaluated("object.kind + '!' == 'Deployment!'")).toEqual({ state: "true" });
  });

  test("a nearly spent budget still has room for the same loops without the literals", () => {
    expect(evaluated(nearlySpent(`cel.bind(l, ${hundred}, l.map(a, l.map(b, l)) != [])`))).toEqual({ state: "true" });
  });

  test("nested comprehensions run out of time, and the condition still works afterwards", () => {
    const source = `${"object.l.all(x, ".repeat(6)}true${")".repeat(6)} || true`;
    const long = { ...object, l: Array(100).fill(0) };
    expect(evaluated(source, long)).toEqual({ state: "runaway", message: "the condition ran for over 1s" });
    expect(evaluated(source, { ...object, l: [0] })).toEqual({ state: "true" });
  });

  test("a type that doubles still compiles", () => {
    expect(evaluated(grown("1", "{v: v}", 60, "size(v) > 0")).message).toBe("unsupported key type");
  });
});
