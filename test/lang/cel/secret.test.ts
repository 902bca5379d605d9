import { expect, test } from "bun:test";
import fc from "fast-check";
import { compileCondition } from "../../../src/lang/cel/condition.ts";

const APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

function secretHolding(text, kind = "Secret") {
  const copy = JSON.stringify({ data: { x: text } });
  const annotations = { [APPLIED]: text, "kapp.k14s.io/original": copy, owner: "shop" };
  const metadata = { name: "db", labels: { app: "web" }, annotations };
  return { apiVersion: "v1", kind, type: "Opaque", metadata, data: { x: text }, stringData: { y: text } };
}

function printed(source, object) {
  const condition = compileCondition(source);
  return { message: condition.evaluate(object).message, lines: condition.valuesRead(object) };
}

const SOURCES = ["object.data.x", "object.stringData['y']", `object.metadata.annotations["${APPLIED}"]`];
const DERIVED = ["#", "#.reverse()", "(# + '(')", "size(#)", "#.split('')", "{#: 1}", "bytes(#)", "optional.of(#)"];
const FAILING = [
  ...["int(#)", "uint(#)", "double(#)", "bool(#)", "timestamp(#)", "duration(#)", "timestamp(0).getHours(#)"],
  ...["object.metadata.labels[#]", "[1][#]", "'a'.matches(#)", "'a'.substring(#)", "('%' + #).format([])"],
  ...["# + 9223372036854775807", "#.nope", "# && true", "#.all(c, object[c])", "cel.bind(v, #, object[v])"],
];

test("what is printed is the same whatever a Secret holds", () => {
  const parts = [SOURCES, DERIVED, FAILING].map((choices) => fc.constantFrom(...choices));
  const property = fc.property(...parts, (source, derived, failing) => {
    const condition = `dyn(${failing.replace("#", `dyn(${derived.replace("#", source)})`)}) == null`;
    expect(printed(condition, secretHolding("hunter2["))).toEqual(printed(condition, secretHolding("(qwertyuiop")));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ["int(object.data.x) > 0", "not an integer (in int(object.data.x))"],
  ["object.metadata.labels[object.data.x] == ''", "no such key (in object.metadata.labels[object.data.x])"],
  ["'a'.matches(object.data.x)", "invalid RE2 regular expression (in (hidden).matches(object.data.x))"],
  ["object.data.password != ''", "no such key: password (in object.data.password)"],
])("%s still says what went wrong", (source, message) => {
  expect(printed(source, secretHolding("hunter2[")).message).toBe(message);
  if (!source.includes("password")) {
    expect(printed(source, secretHolding("hunter2[", "ConfigMap")).message).toContain("hunter2[");
  }
});

test.each([
  ["object.data.x == '' && has(object.data.z)", ["object.data.x = (hidden)", "object.data.z is absent"]],
  ["size(object.data) > 1 && object.type == ''", ["object.data = {x: (hidden)}", 'object.type = "Opaque"']],
  [
    "size(object.metadata.annotations) > 9",
    [`object.metadata.annotations = {"${APPLIED}": (hidden), "kapp.k14s.io/original": (hidden), owner: "shop"}`],
  ],
])("%s shows keys and other fields", (source, lines) => {
  expect(printed(source, secretHolding("hunter2")).lines).toEqual(lines);
});

test("data of the wrong shape, as a saved file may have it, is hidden whole", () => {
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "db" },
    data: "hunter2",
    stringData: ["hunter2"],
  };
  expect(printed("object.data.x == object.stringData[0]", secret).lines).toEqual([
    "object.data = (hidden)",
    "object.stringData = (hidden)",
  ]);
});
