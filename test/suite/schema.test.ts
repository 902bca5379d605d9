/** The JSON Schema and the loader must agree on which files are right, and on which keys there are. */
import { expect, test } from "bun:test";
import { Ajv } from "ajv";
import SCHEMA from "../../docs/tazuna.schema.json";
import { load } from "./support.ts";

const validate = new Ajv({ strictTypes: false }).compile(SCHEMA);

const resource = { apiVersion: "v1", kind: "Pod" };
const named = { resource, namespace: "shop", name: "web" };
const selected = { resource, namespace: "shop", selector: "app=web" };
const context = { context_matches: ["a"], context_match_mode: "or" };
const loop = { minConsecutiveSuccessCount: 1, minConsecutiveFailureCount: 1, timeoutSeconds: 1, intervalSeconds: 1 };
const TESTS = [
  { name: "a", type: "WaitUntil", ...loop, waitUntil: { ...named, condition: "true" } },
  { type: "WaitUntil", waitUntil: { ...selected, count: 2, condition: "true", match: { spec: {} } } },
  { type: "ExistNonExist", existNonExist: { ...selected, count: { min: 0, max: 9 }, shouldExist: true } },
  { type: "ExistNonExist", existNonExist: { ...named, shouldExist: false } },
  { type: "Ready", ready: { ...selected, strict: true } },
  { type: "HTTP", http: { service: "web", namespace: "shop", port: 80, scheme: "https", path: "/", status: 200 } },
  { type: "HTTP", http: { url: "https://a/", method: "PUT", headers: { a: "b" }, body: "c", status: [200, 404] } },
  { type: "HTTP", http: { url: "https://a/", insecureSkipVerify: true, condition: "response.json.ok == true" } },
];
const FILES = [
  ...TESTS.map((each) => ({ tests: [each] })),
  { spec: { ...context, manifests: [{ name: "m", tags: ["t"], dependsOn: [], tests: [] }], tests: [] } },
];

/** What can stand in place of a value, text aside: the loader checks names and CEL, which a schema cannot. */
const REPLACEMENTS = [undefined, -1.5, false, [[]], {}];
const ADDITIONS = [{ name: "b" }, { selector: "a" }, { count: 1 }, { ready: named }];

/** The value with one change somewhere in it. */
function variantsOf(value) {
  if (typeof value !== "object") return [];
  const isTarget = "resource" in value || "type" in value;
  const changed = Object.entries(value).flatMap(([key, inner]) =>
    [...REPLACEMENTS, ...variantsOf(inner)].map((other) => Object.assign(structuredClone(value), { [key]: other })),
  );
  return [...changed, ...(isTarget ? ADDITIONS.map((more) => ({ ...value, ...more })) : [])];
}

test.each(FILES)("the schema accepts just the variants of %j that load with no warning", async (file) => {
  expect(validate(file)).toBe(true);
  const disagreements = [];
  for (const text of [file, ...variantsOf(file)].map((each) => JSON.stringify(each))) {
    const loads = await load(text).then(
      ({ warnings }) => warnings.length === 0,
      () => false,
    );
    // The loader also passes over an empty entry of a list that it does not need.
    if (loads !== validate(JSON.parse(text)) && !(loads && text.includes("[null]"))) disagreements.push(text);
  }
  expect(disagreements).toEqual([]);
});

const { test: TEST, resource: RESOURCE, count: COUNT } = SCHEMA.definitions;
const unknown = { zzzzzz: 1 };

test.each([
  [TEST, { ...TESTS[4], ...unknown }],
  [TEST.properties.waitUntil, { type: "WaitUntil", waitUntil: { ...named, condition: "true", ...unknown } }],
  [
    TEST.properties.existNonExist,
    { type: "ExistNonExist", existNonExist: { ...named, shouldExist: true, ...unknown } },
  ],
  [TEST.properties.ready, { type: "Ready", ready: { ...named, ...unknown } }],
  [RESOURCE, { type: "Ready", ready: { ...named, resource: { ...resource, ...unknown } } }],
  [COUNT, { type: "Ready", ready: { ...selected, count: { min: 1, ...unknown } } }],
])("the schema has the keys that the loader offers (%#)", async ({ properties }, written) => {
  const [warning] = (await load(JSON.stringify({ tests: [written] }))).warnings;
  const [, keys] = /Choose from (.*)\.$/.exec(warning);
  expect(keys.split(", ").sort()).toEqual(Object.keys(properties).sort());
});
