import { expect, test } from "bun:test";
import fc from "fast-check";
import { parseArguments, splitCommand } from "../../src/cli/arguments.ts";
import { WAIT_FLAGS } from "../../src/cli/wait/flags.ts";

const parse = (line) => parseArguments(typeof line === "string" ? line.split(" ") : line, WAIT_FLAGS);

test.each([
  ["-n shop", { namespace: "shop" }],
  ["-nshop", { namespace: "shop" }],
  ["-n=shop", { namespace: "shop" }],
  ["--namespace=shop", { namespace: "shop" }],
  ["-n a -n a --token a --token b", { namespace: "a", token: "b" }],
  ["-ojson -v6", { output: "json", v: "6" }],
  ["--v=6", { v: "6" }],
  ["-Aqojson", { "all-namespaces": true, quiet: true, output: "json" }],
  ["-Al app=web", { "all-namespaces": true, selector: "app=web" }],
  ["-lapp=web", { selector: "app=web" }],
  ["--all=false --strict=True -q=0", { all: false, strict: true, quiet: false }],
  ["--all --all=false", { all: false }],
  ["--no-color --no-load-custom-readiness", { "no-color": true, "load-custom-readiness": undefined }],
  ["--timeout 1m", { wait: "1m" }],
  ["-f - -f b", { filename: ["-", "b"] }],
  ["--token --all", { token: "--all", all: undefined }],
  ["--fail-fast", { "fail-fast": "30s" }],
  ["--fail-fast=5s", { "fail-fast": "5s" }],
])("%s", (line, flags) => {
  expect(parse(line)).toMatchObject({ flags, operands: [] });
});

test.each([
  ["a --all false", ["a", "false"]],
  ["--fail-fast a", ["a"]],
  ["a -- -n -- b", ["a", "-n", "--", "b"]],
  ["007 1e3 -", ["007", "1e3", "-"]],
])("the operands of %s", (line, operands) => {
  expect(parse(line).operands).toEqual(operands);
});

test("a value arrives exactly as typed", () => {
  const piece = fc.constantFrom("-", "--", "=", '"', "'", " ", "\n", "a", "1", "true", "é", ".", "__proto__");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 5 }), (value) => {
      const { flags } = parse(["--for-cel", value, `--token=${value}`, "-f", value, "-f", value]);
      expect(flags).toMatchObject({ "for-cel": [value], token: value, filename: [value, value] });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["wait a", "wait", ["a"]],
  ["-o json -n test wait a", "wait", ["-o", "json", "-n", "test", "a"]],
  ["-qA --fail-fast wait", "wait", ["-qA", "--fail-fast"]],
  ["-n wait", undefined, ["-n", "wait"]],
])("the command of %s", (line, name, rest) => {
  expect(splitCommand(line.split(" "), WAIT_FLAGS)).toEqual({ name, rest });
});

test.each(["-n a -n b", "-l a=1 --selector b=2", "--field-selector a=1 --field-selector b=2"])(
  "%s is refused, since only one value could count",
  (line) => expect(() => parse(line)).toThrow("is given twice"),
);
