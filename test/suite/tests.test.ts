import { expect, test } from "bun:test";
import { mistakesOf } from "../input/support.ts";
import { errors, exists, load, waits } from "./support.ts";

test("reads every field of both types, and the defaults", async () => {
  const suite = await load(`apiVersion: tazuna.pepabo.com/v1
kind: Tazuna
spec:
  tests:
    - type: WaitUntil
      minConsecutiveSuccessCount: 3
      minConsecutiveFailureCount: 4
      timeoutSeconds: 60
      intervalSeconds: 2
      waitUntil:
        resource: {apiVersion: apps/v1, kind: Deployment}
        namespace: shop
        name: web
        condition: >-
          1 < 2
          && true
    - type: ExistNonExist
      existNonExist:
        resource: {apiVersion: v1, kind: Node}
        name: old
        shouldExist: false
`);
  expect(suite.warnings).toEqual([]);
  expect(suite.tests).toEqual([
    {
      type: "WaitUntil",
      location: { file: "t.yaml", line: 5 },
      target: { form: "object", type: { apiVersion: "apps/v1", kind: "Deployment" }, namespace: "shop", name: "web" },
      goals: [{ type: "cel", values: ["1 < 2 && true"], place: "t.yaml:14" }],
      successStreak: 3,
      failureStreak: 4,
      timeoutMs: 60_000,
      intervalMs: 2000,
    },
    {
      type: "ExistNonExist",
      location: { file: "t.yaml", line: 17 },
      target: { form: "object", type: { apiVersion: "v1", kind: "Node" }, name: "old" },
      goals: [{ type: "absent" }],
      successStreak: 1,
      failureStreak: 0,
      timeoutMs: Number.POSITIVE_INFINITY,
      intervalMs: 0,
    },
  ]);
});

test("a success count of 0 is 1, and a timeout of 0 is none", async () => {
  const { tests } = await load(`tests: [{<<: ${exists("a")}, minConsecutiveSuccessCount: 0, timeoutSeconds: 0}]`);
  expect(tests).toMatchObject([{ successStreak: 1, timeoutMs: Number.POSITIVE_INFINITY }]);
});

test("any letter case, yes and no, anchors, merges and numbers as names", async () => {
  const suite = await load(`x-pod: &pod {Resource: {APIVERSION: v1, kind: Pod}, name: a}
Spec:
  Tests:
    - {Type: ExistNonExist, existnonexist: {<<: *pod, name: 123, SHOULDEXIST: no}, waitUntil: null}
`);
  expect(suite.warnings).toEqual([]);
  expect(suite.tests).toMatchObject([
    { target: { type: { apiVersion: "v1", kind: "Pod" }, name: "123" }, goals: [{ type: "absent" }] },
  ]);
});

test("reads JSON", async () => {
  const existNonExist = { resource: { apiVersion: "v1", kind: "Pod" }, name: "a", shouldExist: true };
  const { tests } = await load(
    JSON.stringify({ spec: { tests: [{ type: "ExistNonExist", existNonExist }] } }, null, "\t"),
  );
  expect(tests).toMatchObject([{ target: { name: "a" }, location: { line: 4 } }]);
});

test("tells every mistake at once, in the order of the lines", async () => {
  expect(
    await errors(`tests:
  - type: waituntil
    timeoutSeconds: 60s
    intervalSeconds: -1
    minConsecutiveSuccessCount: 1.5
    waitUntil:
      resource: {kind: Pod}
      name: pod/web
      condition: broken
  - type: WaitUntil
    existNonExist:
      resource: Pod
      namespace: [a]
      shouldExist: "true"
  - type: ExistNonExist
  - {type: ExistNonExist, existNonExist: {name: 12345678901234567890}}
  - {waitUntil: {resource: {apiVersion: v1}, name: a}}
  -
  - text
`),
  ).toEqual([
    't.yaml:2: type cannot be "waituntil"',
    "t.yaml:3: timeoutSeconds must be a whole number",
    "t.yaml:4: intervalSeconds is negative",
    "t.yaml:5: minConsecutiveSuccessCount must be a whole number",
    "t.yaml:7: apiVersion is missing",
    't.yaml:8: name cannot be "pod/web"',
    "t.yaml:9: the condition is not valid CEL: unknown variable: broken (at: broken)",
    "t.yaml:11: existNonExist does not go with type WaitUntil",
    "t.yaml:11: name is missing",
    "t.yaml:12: resource must be a mapping",
    "t.yaml:13: namespace must be text",
    "t.yaml:14: shouldExist must be true or false",
    "t.yaml:15: existNonExist is missing",
    "t.yaml:16: resource is missing",
    "t.yaml:16: name is too long a number to be read exactly",
    "t.yaml:16: shouldExist is missing",
    "t.yaml:17: type is missing",
    "t.yaml:17: kind is missing",
    "t.yaml:17: condition is missing",
    "t.yaml:17: a test is empty",
    "t.yaml:19: an entry of tests must be a mapping",
  ]);
});

test("a mistake under an anchor is told once, at the anchor", async () => {
  expect(await errors(`x: &x ${waits("broken")}\ntests:\n  - *x\n  - <<: *x`)).toEqual([
    "t.yaml:1: the condition is not valid CEL: unknown variable: broken (at: broken)",
  ]);
});

test("stops at 100 mistakes", async () => {
  const mistakes = await mistakesOf(() => load(`tests:\n${"  - {}\n".repeat(500)}`));
  expect(mistakes).toHaveLength(101);
  expect(mistakes.at(-1)?.message).toContain("there may be more");
});

test.each(
  [
    ["", "t.yaml: is empty"],
    [`tests: [${exists('"web "')}]`, 't.yaml:1: name cannot be "web "'],
    [
      "tests: [{type: Ready, ready: {resource: {apiVersion: v1, kind: Pod}, name: a, condition: 'false'}}]",
      "t.yaml:1: condition does not go with type Ready",
    ],
    ["- a", "t.yaml:1: the file must be a mapping"],
    ["kind: Deployment\nspec: 1", "t.yaml:1: kind must be Tazuna"],
    ["apiVersion: tazuna.pepabo.com/v2", "t.yaml:1: apiVersion must be tazuna.pepabo.com/v1"],
    ["spec:\n  tests: {type: WaitUntil}", "t.yaml:2: tests must be a list"],
    [`tests: [${waits("a".repeat(65_537))}]`, "t.yaml:1: the condition is over the limit of 64 KiB"],
    [`tests: [&a {}${", *a".repeat(100_000)}]`, "t.yaml:1: tests has over the limit of 100000 entries in all"],
  ].map(([text = "", message = ""]) => [message, text]),
)("%s", async (message, text) => {
  expect(await errors(text)).toEqual([message]);
});

test.each([
  ["spec:\n  test: []", 't.yaml:2: unknown key "test" is ignored. Did you mean tests?'],
  ["spec:\n  contextMatches: []", "Did you mean context_matches?"],
  ["spec: {manifests: [{depends_on: []}]}", "Did you mean dependsOn?"],
  ["spec: {manifests: [{kustomize: {defaultNamspace: a}}]}", "Did you mean defaultNamespace?"],
  ["context_matches: [prod]", "t.yaml:1: context_matches is outside spec"],
  [`tests: [{<<: ${exists("a")}, retries: 3}]`, 'unknown key "retries" is ignored. Choose from type, waitUntil,'],
  ["spec:\n  tests: []\n  tests: []", "t.yaml:3: tests is given more than once"],
  ["spec:\n  tests: []\n  Tests: []", "t.yaml:2: tests is given more than once"],
  [`spec: {}\ntests: [${exists("a")}]`, "t.yaml:2: tests is outside spec"],
  ["tests: []\n---\ntests: []", "t.yaml:3: only the first document is read"],
  [`tests: [${exists("no")}]`, 'name is read as "false"'],
  [`tests:\n  - ${waits("object.ready")}`, "t.yaml:2: the condition is not known to be a bool until it runs"],
])("warns of %j", async (text, warning) => {
  expect((await load(text)).warnings).toEqual([expect.stringContaining(warning)]);
});

test("passes over what tests do not need", async () => {
  const suite = await load(`spec:
  minimumSupportedTazunaVersion: 99.0.0
  providers: 1
  somethingNew: {}
  manifests: [{description: [], helmfile: {vars: 1}, oras: 2}]`);
  expect(suite.warnings).toEqual([]);
});

test("with no compiler, tests are not read", async () => {
  const suite = await load("spec: {manifests: [{name: a, tests: [1]}], tests: 2}", { goalOptions: undefined });
  expect(suite).toMatchObject({ layers: [[{ name: "a", tests: [] }]], tests: [] });
});
