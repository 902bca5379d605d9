/** Names, selectors, counts, partial objects, variables and readiness in a tazuna.yaml. */
import { expect, test } from "bun:test";
import { configMap, deployment, freshNamespace, job, podFailed, tempFile } from "./support/index.ts";
import { waitUntil } from "./support/suites.ts";

const SUITE = `tests:
  - name: the shop is rolled out
    type: Ready
    ready: { resource: { apiVersion: apps/v1, kind: Deployment }, selector: app=shop, strict: true }
  - name: two Pods run {{ .Vars.TAG }}
    type: WaitUntil
    minConsecutiveSuccessCount: 2
    intervalSeconds: 0
    waitUntil:
      resource: { apiVersion: v1, kind: Pod }
      selector: app=shop
      count: 2
      match: { status: { conditions: [{ type: Ready, status: "True" }] } }
      condition: object.spec.containers[0].image.endsWith(vars.TAG)
  - type: ExistNonExist
    existNonExist: { resource: { apiVersion: v1, kind: Pod }, selector: app=old, shouldExist: false }
`;

const start = (ns, stdin, ...flags) => ns.start(["test", "-f", "-", "-n", ns.name, "-o", "json", ...flags], { stdin });
const states = ({ code, json }) => [code, ...json.results.map(({ kind, state }) => `${kind} ${state}`)];

test.concurrent("a smoke suite waits for a rollout, and judges its saved objects alike", async () => {
  const ns = await freshNamespace();
  using running = start(ns, SUITE, "--var", "TAG=:1");
  await running.untilStderr("nothing matches");
  await ns.create(deployment("shop", { spec: { replicas: 2 } }));
  await ns.markReady("app=shop", 2);
  const passed = [0, "Deployment passed", "Pod passed", "Pod passed", "Pod passed"];
  expect(states(await running.exited)).toEqual(passed);

  const saved = (await ns.kubectl(["get", "deploy,rs,pods", "-o", "json"])).stdout;
  const offline = (text, tag, objects = saved) =>
    start(ns, text, "--var", `TAG=${tag}`, "--offline", tempFile("saved.json", objects)).exited;
  expect(states(await offline(SUITE, ":1"))).toEqual(passed);
  expect(states(await offline(SUITE, ":2"))).toEqual([
    1,
    "Deployment passed",
    "Pod failed",
    "Pod failed",
    "Pod passed",
  ]);
  expect((await offline(SUITE.replace("count: 2", "count: 1"), ":1")).stdout).toContain("at most 1");
  expect((await offline(SUITE.replace("app=old", "app=shop"), ":1")).stdout).toContain("still exists");
  expect((await offline(SUITE.replace('"True"', '"False"'), ":1")).json.results[1].message).toBe(
    'status.conditions[type=Ready].status: wanted "False", saw "True"',
  );
});

test.concurrent.each([{}, { minConsecutiveSuccessCount: 2 }])(
  "a Ready test of a failed Job ends at once, with %j",
  async (loop) => {
    const ns = await freshNamespace();
    await ns.create(job("migrate"));
    const ready = { resource: { apiVersion: "batch/v1", kind: "Job" }, name: "migrate" };
    using running = start(ns, { tests: [{ type: "Ready", ...loop, ready }] });
    await ns.setPodStatus("app=migrate", podFailed());
    expect(states(await running.exited)).toEqual([1, "Job failed"]);
  },
);

test.concurrent("a definition outranks the convention, and strict is each test's own", async () => {
  const ns = await freshNamespace();
  const { apiVersion, kind, group, object } = await ns.defineType();
  await ns.patchStatus(await ns.create(object("w")), {
    conditions: [
      { type: "Ready", status: "False" },
      { type: "Up", status: "True" },
    ],
  });
  const tests = [false, true].map((strict) => ({
    type: "Ready",
    minConsecutiveFailureCount: 1,
    ready: { resource: { apiVersion, kind }, name: "w", strict },
  }));
  expect(states(await start(ns, { tests }).exited)).toEqual([1, "Widget failed", "Widget skipped"]);
  const labels = { "resource.yoke.cd/readiness": "conditions" };
  const definition = (name) => configMap(name, { metadata: { labels }, data: { [`Widget.${group}`]: "Up" } });
  const once = tempFile("rules.yaml", definition("r"));
  expect((await start(ns, { tests }, "--readiness-file", once).exited).code).toBe(0);
  const twice = tempFile("rules.yaml", [definition("r"), definition("s")]);
  expect(states(await start(ns, { tests }, "--readiness-file", twice).exited)).toEqual([
    4,
    "Widget passed",
    "Widget error",
  ]);
});

test.concurrent("a selector with no namespace does not reach into all of them when its CRD comes late", async () => {
  const ns = await freshNamespace();
  const group = `${ns.name}.example.com`;
  const existNonExist = { resource: { apiVersion: `${group}/v1`, kind: "Widget" }, selector: "a", shouldExist: false };
  using running = ns.start(["test", "-f", "-"], { stdin: { tests: [{ type: "ExistNonExist", existNonExist }] } });
  await running.untilStderr("no type");
  await ns.defineType("Widget", { group });
  const { code, stdout } = await running.exited;
  expect([code, stdout]).toEqual([4, expect.stringContaining("no namespace is given")]);
});

test.concurrent("a condition on now is judged again while the object does not change", async () => {
  const ns = await freshNamespace();
  const { metadata } = await ns.create(configMap("c"));
  const old = waitUntil(configMap("c"), 'now - timestamp(object.metadata.creationTimestamp) > duration("4s")');
  expect((await start(ns, { tests: [old] }).exited).code).toBe(0);
  expect(Date.now() - Date.parse(metadata.creationTimestamp)).toBeGreaterThan(4000);
});
