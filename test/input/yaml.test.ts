import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { lineCounter } from "../../src/input/lines.ts";
import { parseDocuments, parseDocumentsWithLines } from "../../src/input/yaml.ts";
import { refusal, resultOrClearError } from "./support.ts";

const parse = (text: string) => parseDocuments({ name: "f", text });
const values = (text: string) => parse(text).map(({ value }) => value);
const lines = (text: string) => parse(text).map(({ line }) => line);

// Each value is what `kubectl label --local -o json` 1.34 made of the text.
test.each([
  ["[010, 089, 0o17, 0x1F, 0X1f, 0b11, 1_000, -0x1f, +1]", [8, 89, 15, 31, 31, 3, 1000, -31, 1]],
  ["[1e3, 1.10, .5, 1.]", [1000, 1.1, 0.5, 1]],
  ["[1:30, 1e999, ._5, =, <<]", ["1:30", "1e999", "._5", "=", "<<"]],
  ["[2001-01-01, 2001-01-01T00:00:00Z]", ["2001-01-01", "2001-01-01T00:00:00Z"]],
  ["[y, n, On, oN, ~]", [true, false, true, "oN", null]],
  ['[!Ref 3, !!str 3, !!int "3", !!binary aGk=]', ["3", "3", 3, "hi"]],
  ["{on: 1, 1.50: 2, 010: 3}", { true: 1, "1.5": 2, 8: 3 }],
  ["{a: 1, a: 2}", { a: 2 }],
  [
    "[&b {a: 1, b: 2}, {<<: *b, a: 0}, {a: 0, <<: *b}]",
    [
      { a: 1, b: 2 },
      { a: 0, b: 2 },
      { a: 1, b: 2 },
    ],
  ],
  ["{<<: [{a: 1, b: 2}, {a: 9, c: 3}]}", { a: 1, b: 2, c: 3 }],
])("reads %s as kubectl does", (text, value) => {
  expect(values(`v: ${text}`)).toEqual([{ v: value }]);
});

test.each(["__proto__: {a: 1}", '{"__proto__": {"a": 1}}', "<<: {__proto__: {a: 1}}"])("%s has an own key", (text) => {
  expect(JSON.stringify(values(text))).toBe('[{"__proto__":{"a":1}}]');
});

test("drops empty documents, and gives the line of the others", () => {
  const text = "---\n# nothing\n---\n\na: 1\n...\n%YAML 1.1\n---\nb: |\n  ---\n--- # note\nnull\n--- {c: 3}\n---";
  expect(values(text)).toEqual([{ a: 1 }, { b: "---\n" }, { c: 3 }]);
  expect(lines(text)).toEqual([5, 9, 13]);
  expect(values(" \n")).toEqual([]);
});

test("reads JSON values one after another, or between YAML's separators", () => {
  const text = '{"a": "}\\""}{"b": 2}\n\n{\n\t"c": 3\n}\n';
  expect(values(text)).toEqual([{ a: '}"' }, { b: 2 }, { c: 3 }]);
  expect(lines(text)).toEqual([1, 1, 3]);
  expect(values('{"a": 1}\n---\n{b: 2}')).toEqual([{ a: 1 }, { b: 2 }]);
});

test.each([
  ["a: 1\n---\nb: c: s3cret", "f:3: not valid YAML or JSON"],
  ["a:\n\tb: s3cret", "Indent with spaces"],
  ["a: 1\nb: {{ .Values.s3cret }}", "f:2: a key is empty, or is itself a mapping or a list [If this is a template"],
  ["```yaml\na: s3cret\n```", "Remove the Markdown fence"],
  ["a:\u00a0s3cret\nb: 1", "Replace the no-break"],
  ['// s3cret\n{\n"a": 1\n}', "Remove the // comment"],
  ["a: 1\nb: *s3cret", "f:2: an alias has no anchor"],
  ["a: &s3cret [*s3cret]", "f:1: an alias has no anchor"],
  ["a: &s3cret 1\n---\nb: *s3cret", "f:3: an alias has no anchor"],
  ["a: !s3cret!x y", "f:1: not valid YAML or JSON: undeclared tag handle ["],
  ["a: !s3cret^ y", "f:1: not valid YAML or JSON: tag name cannot contain such characters ["],
  ["<<: s3cret", "f:1: only mappings can be merged"],
  ['{\n"a": "s3cret"\n"b": 1}', "f:3: not valid YAML or JSON"],
  ['{"a": 1}\n{"b": "s3cret', "f:2: not valid YAML or JSON: unexpected end"],
])("refuses %j without quoting it", async (text, message) => {
  const said = await refusal(() => parse(text));
  expect(said).toContain(message);
  expect(said).not.toContain("s3cret");
});

describe("limits", () => {
  const repeat = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, at) => line(at)).join("\n");

  test.each([
    ["JSON", (depth: number) => "[".repeat(depth) + "]".repeat(depth)],
    ["flow YAML", (depth: number) => `${"[".repeat(depth)}a${"]".repeat(depth)}`],
    ["block YAML", (depth: number) => `${"- ".repeat(depth)}a`],
    ["aliases", (depth: number) => `a0: &a0 1\n${repeat(depth - 1, (at) => `a${at + 1}: &a${at + 1} [*a${at}]`)}`],
  ])("%s may nest 200 deep", async (_, nest) => {
    expect(parse(nest(200))).toHaveLength(1);
    for (const depth of [201, 20_000]) expect(await refusal(() => parse(nest(depth)))).toContain("limit of 200 levels");
  });

  const doubling = (times: number, twice: (alias: string) => string) =>
    `a0: &a0 {k: v}\n${repeat(times, (at) => `a${at + 1}: &a${at + 1} ${twice(`*a${at}`)}`)}\n`;

  test.each([
    ["an alias bomb", doubling(60, (alias) => `[${alias}, ${alias}]`)],
    ["a merge bomb", doubling(60, (alias) => `{<<: [${alias}, ${alias}]}`)],
    ["a long string used often", `a: &a ${"x".repeat(2 ** 20)}\nb: [${"*a,".repeat(65)}]`],
    ["small bombs that add up", `${doubling(19, (alias) => `[${alias}, ${alias}]`)}---\n`.repeat(10)],
  ])("refuses %s", async (_, text) => {
    expect(await refusal(() => parse(text))).toContain("aliases expand to over the limit of 64 MiB");
  });

  test("refuses more than 8,000,000 values, in documents that add up", async () => {
    const said = await refusal(() => parse(`[${"1,".repeat(1e6)}1]\n---\n`.repeat(8)));
    expect(said).toContain("f: holds more than the limit of 8000000 values");
  });

  // The limit is lower where every line is kept, so these are quick.
  test.each([
    ["items", () => "- 1\n".repeat(2e6)],
    ["entries", () => "- {a, b, c}\n".repeat(5e5)],
    ["merged entries", () => `- &a {${repeat(1000, (at) => `k${at},`)}}\n${"- <<: *a\n".repeat(2000)}`],
    ["distinct keys", () => repeat(250_000, (at) => `k${at}:`)],
    ["few keys in many orders", () => repeat(250_000, (at) => `- {a${at % 500}, b${Math.floor(at / 500)}}`)],
    ["numeric keys", () => "- {9: 1}\n".repeat(250_000)],
    ["anchors", () => "- &a 1\n".repeat(250_000)],
    ["empty documents", () => "---\n".repeat(250_001)],
  ])("counts %s as values", async (_, write) => {
    const text = write();
    const said = await refusal(() => parseDocumentsWithLines({ name: "f", text }, lineCounter(text)));
    expect(said).toContain("f: holds more than the limit of 2000000 values");
  });

  test("a string may have 4 MiB", async () => {
    const text = "x".repeat(4 * 2 ** 20);
    expect(values(`- ${text}`)).toEqual([[text]]);
    for (const written of [`- ${text}x`, `{"${text}x": 1}`, `|\n${" a\n".repeat(2e6)}`])
      expect(await refusal(() => parse(written))).toContain("a string is over the limit of 4 MiB");
  });

  test("refuses more than 100,000 documents that are not empty", async () => {
    expect(parse("{}".repeat(100_000))).toHaveLength(100_000);
    expect(await refusal(() => parse("{}".repeat(100_001)))).toContain("limit of 100000 objects");
  });

  test("commas in strings do not add up to too many values", () => {
    const table = "1,".repeat(5e5);
    expect(parse(`data: |\n  ${table}\n---\n`.repeat(17))).toHaveLength(17);
  });
});

// js-yaml reads a node before it knows whether it is a key, and then inserts a mapping or takes the node back.
test.each([
  ["&k a: 1\nb: *k", { a: 1, b: "a" }],
  ["a: &m\n  !!str 1: x\nb: *m", { a: { 1: "x" }, b: { 1: "x" } }],
  ["a: &s\n  text\nb: *s", { a: "text", b: "text" }],
  ["a: &s\n  !!str 1\nb: *s", { a: "1", b: "1" }],
  ["- &k a: 1\n- &s b\n- [*k, *s]", [{ a: 1 }, "b", ["a", "b"]]],
  ["[a: 1, ? b, c]", [{ a: 1 }, { b: null }, "c"]],
  ["? a\n? b\n: 1", { a: null, b: 1 }],
])("reads %j", (text, value) => expect(values(text)).toEqual([value]));

test("a number for a key can be written again", () => {
  expect(JSON.stringify(values("{999: a, b: c, 999: d}"))).toBe('[{"999":"d","b":"c"}]');
});

test("JSON reads as JSON.parse reads it", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: "binary" })), fc.constantFrom("", "  ", "\t"), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(values(text)).toEqual([JSON.parse(text)]);
    }),
    { seed: 1 },
  );
});

test("any text gives documents or a clear error", async () => {
  const piece = fc.constantFrom(
    ..."a|: |- |\n|  |[|]|{|}|,|&a |*a|<<|? |!!int |---\n|...\n|\"|'|#|>|\t|%|\\".split("|"),
  );
  const text = fc.string({ unit: piece, maxLength: 16 });
  await fc.assert(
    fc.asyncProperty(text, (text) => resultOrClearError(() => parse(text))),
    { seed: 1, numRuns: 5000 },
  );
});

test("a long file keeps its documents, lines and directives", () => {
  const numbers = Array.from({ length: 3000 }, (_, index) => index);
  const documents = parse(numbers.map((index) => `%YAML 1.1\n---\na: ${index}\n...\n---\n...\n`).join(""));
  expect(documents.map(({ value, line }) => [value, line])).toEqual(numbers.map((a) => [{ a }, 6 * a + 3]));
});
