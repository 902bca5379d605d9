import { expect, test } from "bun:test";
import { APPLIED_GOAL } from "../../src/goals/applied.ts";
import { matchGoal } from "../../src/goals/match.ts";
import { isSameImage } from "../../src/kube/image-names.ts";
import { configMap, object, verdictOn, widget } from "../rules/support.ts";

const builtIn = (spec) => object("v1", "PodTemplate", "t", { spec });
const env = (...names) => names.map((name) => ({ name, value: "1" }));

test.each([
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 } }, undefined],
  [{ a: { b: 1, c: 2 } }, { a: { b: "1", c: 2 } }, 'spec.a.b: wanted 1, saw "1"'],
  [{ hard: { pods: 0 } }, { hard: { secrets: "9" } }, "spec.hard.pods: wanted 0, saw nothing"],
  [{ hard: { pods: 0 } }, { hard: { pods: "0" } }, undefined],
  [{ volumes: env("B", "A") }, { volumes: env("A", "C", "B") }, undefined],
  [{ env: env("A", "B") }, { env: env("A", "C", "B") }, undefined],
  [
    { env: [{ name: "A", value: "" }] },
    { env: [{ name: "A", valueFrom: { fieldRef: {} } }] },
    'spec.env[name=A].valueFrom: wanted nothing, saw {"fieldRef":{}}',
  ],
  [{ env: env("B") }, { env: env("A") }, 'spec.env[name=B]: wanted {"name":"B","value":"1"}, saw nothing'],
  [{ env: [{ name: "A", value: "1000m" }] }, { env: env("A") }, 'spec.env[name=A].value: wanted "1000m", saw "1"'],
  [{ env: [{ name: "A", value: "" }] }, { env: env("A") }, 'spec.env[name=A].value: wanted "", saw "1"'],
  [
    { ports: [{ port: 53, protocol: "UDP" }] },
    { ports: ["TCP", "UDP"].map((protocol) => ({ port: 53, protocol })) },
    undefined,
  ],
  [{ args: ["a"] }, { args: ["a", "b"] }, 'spec.args: wanted ["a"], saw ["a","b"]'],
  [{ args: ["a", "b"] }, { args: ["a", "c"] }, 'spec.args[1]: wanted "b", saw "c"'],
  [{ limits: { cpu: 0.5, memory: "1024Mi" } }, { limits: { cpu: "500m", memory: "1Gi" } }, undefined],
  [{ limits: { memory: "1G" } }, { limits: { memory: "1Gi" } }, 'spec.limits.memory: wanted "1G", saw "1Gi"'],
  [{ paused: false, args: [], value: "", resources: {} }, {}, undefined],
  [{ resources: {} }, { resources: { limits: {} } }, undefined],
  [
    { podSelector: {} },
    { podSelector: { matchLabels: { a: "b" } } },
    'spec.podSelector: wanted {}, saw {"matchLabels":{"a":"b"}}',
  ],
  [{ allowPrivilegeEscalation: false }, {}, "spec.allowPrivilegeEscalation: wanted false, saw nothing"],
  [{ labels: { "a/b": "" } }, { labels: {} }, 'spec.labels["a/b"]: wanted "", saw nothing'],
  [{ interval: "1h", timeout: "1h30m" }, { interval: "1h0m0s", timeout: "1h30m0s" }, undefined],
  [
    { a: `${"x".repeat(200)}new` },
    { a: `${"x".repeat(200)}old` },
    `spec.a: wanted …${"x".repeat(20)}new", saw …${"x".repeat(20)}old"`,
  ],
])("%j in %j", (wanted, live, difference) => {
  const target = builtIn(live);
  expect(verdictOn(target, { goal: matchGoal({ spec: wanted }) })).toBe(
    difference ? `pending: ${difference}` : "passed: matches in spec",
  );
  expect(verdictOn(target, { goal: APPLIED_GOAL, filed: builtIn(wanted) })).toBe(
    difference ? `pending: not applied: ${difference}` : "passed: as written",
  );
});

test.each([
  [{ strategy: null }, { strategy: "Recreate" }],
  [{ clusterIP: "" }, { clusterIP: "10.0.0.1" }],
  [{ httpGet: { path: "" } }, { httpGet: { path: "/" } }],
  [{ env: [] }, { env: env("A") }],
  [{ finalizers: [] }, { finalizers: ["example.com/keep"] }],
])("a manifest leaves %j to the server, and a match does not", (spec, live) => {
  const target = builtIn(live);
  expect(verdictOn(target, { goal: APPLIED_GOAL, filed: { ...target, spec } })).toStartWith("passed");
  expect(verdictOn(target, { goal: matchGoal({ spec }) })).toStartWith("pending");
});

test.each([
  [{ suspend: false, retries: 0 }, {}],
  [{ env: env("B", "A") }, { env: env("A", "B") }],
  [{ backends: env("A") }, { backends: env("A", "B") }],
  [{ rules: [{}] }, { rules: [{ from: "a" }] }],
])("a custom resource matches %j, which is not applied in %j", (spec, live) => {
  const target = widget({}, { spec: live });
  expect(verdictOn(target, { goal: matchGoal({ spec }) })).toStartWith("passed");
  expect(verdictOn(target, { goal: APPLIED_GOAL, filed: { ...target, spec } })).toStartWith("pending");
});

test("a Secret's values are compared and never shown, and a ConfigMap's are shown", () => {
  const secret = object("v1", "Secret", "s", { data: { a: btoa("old"), b: btoa("same") } });
  expect(verdictOn(secret, { goal: matchGoal({ stringData: { a: "new", b: "same" } }) })).toBe(
    "pending: data.a: wanted (hidden), saw (hidden)",
  );
  expect(verdictOn(configMap("c", { data: { a: "old" } }), { goal: matchGoal({ data: { a: "new" } }) })).toBe(
    'pending: data.a: wanted "new", saw "old"',
  );
});

test.each([
  ["nginx", "docker.io/library/nginx:latest", true],
  ["index.docker.io/bitnami/redis:7", "bitnami/redis:7", true],
  ["localhost:5000/app:1", "localhost:5000/app:1@sha256:aa", true],
  ["app:1@sha256:aa", "app@sha256:aa", true],
  ["app:1@sha256:aa", "app:1@sha256:bb", false],
  ["app:1@sha256:aa", "app:1", false],
  ["app:2", "app:1@sha256:aa", false],
  ["app:2", "app@sha256:aa", false],
  ["localhost/app", "app", false],
  ["quay.io/app:1", "app:1", false],
])("%s is %s: %p", (wanted, live, same) => expect(isSameImage(wanted, live)).toBe(same));
