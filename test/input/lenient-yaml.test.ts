import { expect, test } from "bun:test";
import { parseEvents } from "js-yaml";
import { parseDocuments } from "../../src/input/yaml.ts";

// YAML forbids these and kubectl takes them, so manifests have them. They need the patch to js-yaml.
test.each([
  ['a:\n  args: [\n    "x",\n  ]\nb: 1', { a: { args: ["x"] }, b: 1 }],
  ["a: {\nb: 1\n}", { a: { b: 1 } }],
  ['a:\n  b: "x\n  y"', { a: { b: "x y" } }],
  ["a: 'x\ny'", { a: "x y" }],
  ["a:\t[1]", { a: [1] }],
])("reads %j, whose brackets or quotes go on with too little indentation", (text, value) => {
  expect(parseDocuments({ name: "f", text })).toMatchObject([{ value }]);
});

// Each value is what `kubectl label --local -o json` 1.34 made of the text. These need the patch too.
test.each([
  ['"a"#c', "a"],
  ["'a'#c", "a"],
  ["[a/b]#c", ["a/b"]],
  ["{a: b}#c", { a: "b" }],
  ["[a,#c\n  b]", ["a", "b"]],
  ["[a#c]", ["a#c"]],
  ["|#c\n  x", "x\n"],
  [">-#c\n  x", "x"],
  ["\n|\n x", "x\n"],
  ["[-, -c, --]", ["-", "-c", "--"]],
  ["{-: -}", { "-": "-" }],
  ["{k: a:}", { k: "a:" }],
  ["[x\ny]", ["x y"]],
  ['"\\\'"', "'"],
  ["\n  - &a k\n  - *a: 1", ["k", { k: 1 }]],
  ["[&a k, {*a:1}]", ["k", { k: 1 }]],
])("reads %j as kubectl does", (text, v) => {
  expect(parseDocuments({ name: "f", text: `v: ${text}\n` })[0]?.value).toEqual({ v });
});

test("an anchor's name may still hold a colon, as YAML allows", () => {
  expect(parseDocuments({ name: "f", text: "[&a:b 1, *a:b]" })[0]?.value).toEqual([1, 1]);
});

test.each(['{"a": 1}{"b": 2}', '{"a": 1}\n\n{"b": 2}\n', '{"a": 1}\uFEFF{"b": 2}'])("%j is two documents", (text) => {
  expect(parseDocuments({ name: "f", text }).map(({ value }) => value)).toEqual([{ a: 1 }, { b: 2 }]);
});

test("brackets on the line after an anchor are read once", () => {
  const [document] = parseDocuments({ name: "f", text: "a: &x 1\nb: &y\n  [*x, &x 2]" });
  expect(document?.value).toEqual({ a: 1, b: [1, 2] });
});

test("the parser's errors have no snippet, which takes gigabytes to make for a long file", () => {
  expect(() => parseEvents("a: [", {})).toThrow(/\(1:5\)$/);
});
