import { expect, test } from "bun:test";
import fc from "fast-check";
import { compare, literal } from "./interpreters.ts";

const resource = { n: 3, big: 5368709120, f: 0.5, s: "héllo😀", digits: "42", list: [3, 1, 2], none: null };

type Source = fc.Arbitrary<string>;
const any = (...choices: string[]) => fc.constantFrom(...choices);
const joined = (part: Source, maxLength: number, separator = "") =>
  fc.array(part, { maxLength }).map((parts) => parts.join(separator));

/** A template whose holes are generated. */
const lua = (text: TemplateStringsArray, ...holes: Source[]): Source =>
  fc.tuple(...holes).map((values) => String.raw(text, ...values));

const small = fc.oneof(
  fc.integer({ min: -6, max: 9 }).map((n) => `(${n})`),
  any("1.5", "-2.5", "'2'"),
);
const numeral = fc.oneof(
  small,
  any(
    "r.n",
    "r.big",
    "r.f",
    "#r.s",
    "#r.list",
    "2147483647",
    "0x7fffffff",
    "0xffffffffff",
    "1e14",
    "1e15",
    "1e-5",
    "1e100",
    "0.1",
    "2.5",
    "0.125",
    "999999.5",
  ),
  fc.double({ noNaN: true, noDefaultInfinity: true, min: -1e18, max: 1e18 }).map((n) => `(${n || 1})`),
  fc.integer({ min: 1, max: 10 ** 7 }).map((n) => `${n / 1000}`),
);
const text = fc.oneof(
  any("r.s", "r.digits", "'v1.20.3-rc.1'", "'key=value, k2 = v2'", "'(a(b)c)'"),
  joined(any("a", "b", "ab", "A", "g", "1", "20", " ", ".", "-", "%", "(", ")", "\n", "é", '"', "^"), 7).map(literal),
);
const number: Source = fc.letrec<{ number: string }>((tie) => ({
  number: fc.oneof(
    { maxDepth: 3 },
    numeral,
    lua`(${tie("number")} ${any("+", "-", "*", "/", "%")} ${tie("number")})`,
    lua`(- ${tie("number")})`,
    lua`math.${any("floor", "ceil", "abs", "sqrt", "modf")}(${tie("number")})`,
    lua`math.${any("min", "max", "fmod", "mod")}(${tie("number")}, ${tie("number")})`,
  ),
})).number;
const item = lua`${any("a", "b", ".", "%a", "%d", "%s", "%w", "%p", "%W", "%g", "%.", "%%", "[ab]", "[^a]", "[%d-]", "[a-z]")}${any("", "", "*", "+", "-", "?")}`;
const patternWith = (...faults: string[]) =>
  lua`${any("", "", "^")}${joined(fc.oneof(item, item, lua`(${item})`, any("()", "%b()", "%f[%w]", "%1", ...faults)), 3)}${any("", "", "$")}`.map(
    literal,
  );
const pattern = patternWith("(", "%", "[");
const replacement = any(
  "''",
  "'x'",
  "'%0%0'",
  "'<%1>'",
  "'%2'",
  "'%%'",
  "'%.'",
  "7",
  "{a = 'A', b = false}",
  "string.upper",
  "function() end",
  "function(a, b) return b end",
);
const directive = (conversions: string, precision = any("", "", ".0", ".2", ".17")) =>
  lua`%${any("", "", "-", "0", "-0")}${any("", "", "3", "12")}${precision}${any(...conversions)}`;
const list = joined(small, 7, ",").map((items) => `{${items}}`);
const value = fc.oneof(numeral, text, any("nil", "true", "false", "{}", "r.none", "r.list"));
const digits = joined(any("0", "1", "9", "z", "F", ".", "e", "-", "+", " ", "0x"), 4)
  .filter((s) => !/0x.*\./.test(s))
  .map(literal);

const kinds: Record<string, Source> = {
  arithmetic: lua`local n = ${number} return n, n .. "", n == ${number}, n < ${number}`,
  powers: lua`return ${small} ^ ${small}, math.${any("log", "log10", "exp")}(${small})`,
  operators: lua`return ${value} ${any("==", "~=", "<", ">=", "..", "+", "and", "or")} ${value}`,
  conversions: lua`return tonumber(${digits}), tonumber(${digits.filter((s) => !s.includes("-"))}, ${any("2", "16", "36", "nil")}), tonumber(${value})`,
  "formatted floats": lua`return string.format("${directive("fg")}", ${numeral})`,
  "formatted integers": lua`return string.format("${directive("dix", any(""))}", ${fc.oneof(small, any("r.big", "0", "2^53"))})`,
  "formatted strings": lua`return string.format("<${fc.oneof(directive("s"), any("%q"))}> 100%%", ${value})`,
  slices: lua`local s = ${text} return s:sub(${small}, ${small}), s:sub(${small}), s:rep(${small}), s:upper(), s:reverse(), s:len(), s:byte(${small}, ${small})`,
  find: lua`return string.${any("find", "match")}(${text}, ${pattern}, ${fc.oneof(any("nil"), small)}, ${any("nil", "nil", "true")})`,
  gmatch: lua`local all = {} for a, b in string.gmatch(${text}, ${pattern}) do all[#all + 1] = {a, b} end return all`,
  gsub: lua`return string.gsub(${text}, ${patternWith("[")}, ${replacement}, ${fc.oneof(any("nil"), small)})`,
  lists: lua`local t = ${list} return t, ${fc.oneof(
    lua`table.insert(t, ${small})`,
    lua`table.insert(t, ${small}, "new")`,
    lua`table.remove(t, ${fc.oneof(any("nil"), small)})`,
    lua`table.concat(t, "-", ${any("nil", "1", "2")}, ${any("nil", "3")})`,
    lua`unpack(t, ${small}, ${small})`,
    lua`select(${small}, unpack(t))`,
    any("table.maxn(t)", "table.getn(t)"),
  )}`,
  "sorts with ties": lua`local t = {} for i, key in ipairs({${joined(any("1", "2", "3"), 20, ",")}}) do t[i] = {key, i} end table.sort(t, function(a, b) return a[1] ${any("<", ">", "<=")} b[1] end) return t`,
};

test.each(Object.entries(kinds))("generated %s give what Lua 5.1 gives", (_, kind) => {
  const trials = fc.sample(kind, { seed: 51, numRuns: 300 }).map((source) => ({ source, resource }));
  const { results, differences } = compare(trials);
  expect(differences.map(({ source, real, ours }) => ({ source, real, ours }))).toEqual([]);
  expect(results.filter((result) => result.startsWith("ok:")).length).toBeGreaterThan(trials.length / 4);
});
