import { expect, test } from "bun:test";
import { tests } from "@bufbuild/cel-spec/testdata/conformance.js";
import { UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import { resetBudget } from "../../../src/lang/cel/budget.ts";
import { createEnvironment } from "../../../src/lang/cel/environment.ts";
import { LiteralMap } from "../../../src/lang/cel/values.ts";
import KNOWN_FAILURES from "./fixtures/conformance-failures.json";

const CORE = [
  ...["basic", "comparisons", "conversions", "fields", "fp_math", "integer_math", "lists", "logic", "macros"],
  ...["parse", "plumbing", "string", "timestamps"],
];
const NEEDS_PROTOBUF = /TestAllTypes|google\.protobuf|cel\.expr/;

const language = createEnvironment();

function casesOf(suite, path = suite.name) {
  return [
    ...(suite.tests ?? []).map(({ original }) => ({ ...original, path: `${path}/${original.name}` })),
    ...(suite.suites ?? []).flatMap((inner) => casesOf(inner, `${path}/${inner.name}`)),
  ];
}

/** A `cel.expr.Value`, in its JSON form, as the evaluator holds it. */
function valueFrom(json) {
  const [[kind, value]] = Object.entries(json);
  return {
    nullValue: () => null,
    boolValue: () => value,
    stringValue: () => value,
    int64Value: () => BigInt(value),
    uint64Value: () => new UnsignedInt(BigInt(value)),
    doubleValue: () => (value === "-0" ? -0 : Number(value)),
    bytesValue: () => Buffer.from(value, "base64"),
    listValue: () => (value.values ?? []).map(valueFrom),
    mapValue: () => new LiteralMap((value.entries ?? []).map(({ key, value }) => [valueFrom(key), valueFrom(value)])),
    typeValue: () => language.evaluate(value),
  }[kind]();
}

/** Text that tells types apart, which CEL's own `==` would not. */
function described(value) {
  if (Array.isArray(value)) return `[${value.map(described)}]`;
  if (value instanceof Map) return `{${[...value].map(described).sort()}}`;
  if (value instanceof Uint8Array) return `bytes ${value.join(" ")}`;
  return `${value?.constructor.name} ${Object.is(value, -0) ? "-0" : JSON.stringify(String(value))}`;
}

function passes({ expr, bindings = {}, value = { boolValue: true }, evalError }) {
  const wanted = evalError ? "error" : described(valueFrom(value));
  const environment = language.clone();
  for (const name of Object.keys(bindings)) environment.registerVariable(name, "dyn");
  const variables = new Map(Object.entries(bindings).map(([name, bound]) => [name, valueFrom(bound.value)]));
  resetBudget();
  try {
    return described(environment.evaluate(expr, variables)) === wanted;
  } catch (error) {
    if (!error.summary) throw error;
    return wanted === "error";
  }
}

test.each([
  ["core", 1073, CORE],
  ["strings", 205, ["string_ext"]],
  ["optionals", 59, ["optionals"]],
  ["bindings", 5, ["bindings_ext"]],
])("cel-spec's %s cases pass, but for the known failures (%d cases)", (name, count, suites) => {
  const cases = tests.suites
    .filter((suite) => suites.includes(suite.name))
    .flatMap((suite) => casesOf(suite))
    .filter((each) => !NEEDS_PROTOBUF.test(JSON.stringify(each)));
  expect(cases).toHaveLength(count);
  const failures = cases.filter((each) => !passes(each)).map(({ path }) => path);
  expect(failures.sort()).toEqual(Object.values(KNOWN_FAILURES[name]).flat().sort());
});
