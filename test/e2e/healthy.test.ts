/** The default goal, on containers and custom resources. `--for-ready` passes each of the broken ones. */
import { describe, expect, test } from "bun:test";
import { conditions, ownedBy } from "../rules/support.ts";
import {
  customType,
  deployment,
  eventually,
  freshNamespace,
  job,
  pod,
  podFailed,
  podWithContainers,
  tempFile,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE } from "./support/results.ts";
import { suite, waitUntil } from "./support/suites.ts";
import { afflict, badImage } from "./support/troubles.ts";

const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
const upFor = (seconds, more = {}) =>
  podWithContainers({ ready: true, started: true, state: { running: { startedAt: ago(seconds) } }, ...more });

/** The exit code and the first result's message, by default and then with `--for-ready`. */
async function bothGoals(ns, ...args) {
  const [healthy, ready] = await Promise.all(
    [[], ["--for-ready"]].map((goal) => ns.tazuna(["wait", ...args, ...goal, ...ONCE])),
  );
  return [healthy.code, healthy.json.results[0].message, ready.code];
}

describe.concurrent("a container", () => {
  const probed = { spec: { containers: [{ name: "app", image: "a", readinessProbe: { tcpSocket: { port: 80 } } }] } };
  const ranFor = (seconds) => ({ terminated: { exitCode: 1, startedAt: ago(1000), finishedAt: ago(1000 - seconds) } });

  test.each([
    ["with no probe that has just started", {}, () => upFor(-3600), 1, /no readiness probe/],
    ["with no probe that has stayed up", {}, () => upFor(12), 0, /^ready$/],
    ["with a probe that has just started", probed, () => upFor(0), 0, /^ready$/],
    ["that restarted once before", probed, () => upFor(0, { restartCount: 1, lastState: ranFor(5) }), 0, /^ready$/],
    ["that was looping", probed, () => upFor(20, { restartCount: 2, lastState: ranFor(90) }), 1, /stay up for 105s/],
    ["that has outlived its loop", probed, () => upFor(30, { restartCount: 9, lastState: ranFor(5) }), 0, /^ready$/],
  ])("%s", async (_, more, status, code, message) => {
    const ns = await freshNamespace();
    await ns.setPodStatus(await ns.create(pod("web", more)), status());
    expect(await bothGoals(ns, "pod/web")).toEqual([code, expect.stringMatching(message), 0]);
  });

  test("that was looping before the wait, and is up now, has its last exit as the cause", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web"));
    const terminated = { ...ranFor(90).terminated, exitCode: 137, reason: "OOMKilled" };
    await ns.setPodStatus("app=web", upFor(0, { restartCount: 4, lastState: { terminated } }));
    await eventually(async () => (await ns.get(deployment("web"))).status.availableReplicas === 1);
    const { json } = await ns.tazuna(["wait", "deploy/web", ...ONCE]);
    expect(json.results[0].causes.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Pod web-\S+: container "app" is running again, last exit 137 \(OOMKilled\), 4 restarts$/),
    ]);
  });

  test("on a node whose clock is an hour ahead is waited for only until it has been seen to stay up", async () => {
    const ns = await freshNamespace();
    await ns.setPodStatus(await ns.create(pod("web")), upFor(-3600));
    expect((await ns.tazuna(["wait", "pod/web", "--wait", "2m"])).code).toBe(0);
  });

  test("of the release before does not come up once a good one has replaced it", async () => {
    const ns = await freshNamespace();
    const web = await ns.create(deployment("web"));
    await ns.setPodStatus("app=web", podWithContainers({ state: { terminated: { exitCode: 7 } } }));
    using run = ns.start(["wait", "deploy/web", ...JSON_OUTPUT]);
    await run.untilStderr("exited with 7");
    await ns.patch(web, { spec: { template: { metadata: { annotations: { fix: "1" } } } } });
    await ns.markNewPodReady("app=web");
    expect((await run.exited).json).toMatchObject({ outcome: "passed", warnings: [], results: [{ causes: [] }] });
  });
});

test.concurrent.each([
  ["example.com/app:2", 1, /^wanted image example.com.app:2/],
  ["example.com/other:1", 1, /^wanted image/],
  ["example.com/legacy/app:1", 1, /^wanted image/],
  ["mirror.example.org/team/app:1", 0, /admission may have rewritten it$/],
])("a workload that runs example.com/app:1, where its file has %s", async (image, code, message) => {
  const ns = await freshNamespace();
  await ns.create(deployment("web"));
  await ns.markReady("app=web");
  await ns.tazuna(["wait", "deploy/web"]);
  const file = tempFile(
    "web.yaml",
    deployment("web", { spec: { template: { spec: { containers: [{ name: "app", image }] } } } }),
  );
  expect(await bothGoals(ns, "-f", file)).toEqual([code, expect.stringMatching(message), 0]);
  expect((await ns.tazuna(["wait", "-f", file, "--strict", ...ONCE])).code).toBe(1);
});

describe.concurrent("a custom resource", () => {
  async function readyWidget() {
    const ns = await freshNamespace();
    const type = await ns.defineType();
    const widget = await ns.create(type.object("w", { spec: { size: 1 } }));
    await ns.patchStatus(widget, { phase: "Ready" });
    return { ns, widget, name: `${type.resource}/w` };
  }

  test("that says Ready waits for a Deployment that it owns, with no rule that says so", async () => {
    const { ns, widget, name } = await readyWidget();
    await ns.untilObserved(await ns.create(deployment("web", ownedBy(widget))));
    expect(await bothGoals(ns, name)).toEqual([1, expect.stringMatching(/^its Deployment web is not ready/), 0]);
    await ns.markReady("app=web");
    expect((await ns.tazuna(["wait", name])).code).toBe(0);
  });

  test("with no generation in its status is judged by the answer to a change, not by the status before", async () => {
    const { ns, widget, name } = await readyWidget();
    expect(await bothGoals(ns, name)).toEqual([0, "status.phase is Ready", 0]);
    await ns.patch(widget, { spec: { size: 2 } });
    using run = ns.start(["wait", name, "--fail-fast=0", ...JSON_OUTPUT]);
    await run.untilStderr("its spec has just changed");
    await ns.patchStatus(widget, { phase: "Failed" });
    const { code, json } = await run.exited;
    expect([code, json.results[0].message]).toEqual([1, expect.stringMatching(/^status.phase is Failed/)]);
  });

  test("passes after a change that its controller never answers", async () => {
    const { ns, widget, name } = await readyWidget();
    await ns.patch(widget, { spec: { size: 2 } });
    const { code, stderr } = await ns.tazuna(["wait", name]);
    expect([code, stderr]).toEqual([0, expect.stringContaining("its spec has just changed")]);
  });

  const fields = (properties) => ({ type: "object", properties });
  const phase = { status: fields({ phase: { type: "string" }, note: { type: "string" } }) };
  test.each([
    ["no status fields", { status: fields({}) }, [], undefined, 0, /no status to wait for/],
    ["status fields", phase, [], undefined, 1, /saw neither/],
    [
      "a column for its state",
      phase,
      [{ name: "State", type: "string", jsonPath: ".status.note" }],
      { note: "Broken" },
      1,
      /note is Broken/,
    ],
  ])(
    "whose schema has %s is judged alike by a role that may not read its CRD",
    async (_, properties, columns, status, code, message) => {
      const ns = await freshNamespace();
      const type = customType();
      Object.assign(type.crd.spec.versions[0], {
        schema: { openAPIV3Schema: fields(properties) },
        additionalPrinterColumns: columns,
      });
      await ns.create(type.crd);
      const widget = await eventually(() => ns.create(type.object("w")).catch(() => false));
      if (status) await ns.patchStatus(widget, status);
      const user = await ns.newUser([{ apiGroups: [type.group], resources: ["widgets"], verbs: ["get"] }]);
      await eventually(async () => (await ns.cluster.send("GET", "/openapi/v3")).includes(type.group));
      const file = tempFile("w.yaml", type.object("w"));
      for (const who of [ns, user])
        expect(await bothGoals(who, "-f", file)).toEqual([code, expect.stringMatching(message), 0]);
    },
  );

  test("that is not healthy fails a Ready test", async () => {
    const { ns, widget } = await readyWidget();
    await ns.patchStatus(widget, conditions("Ready=False"));
    const ready = { resource: { apiVersion: widget.apiVersion, kind: "Widget" }, name: "w" };
    const file = tempFile("tazuna.yaml", suite({ tests: [{ type: "Ready", minConsecutiveFailureCount: 1, ready }] }));
    expect((await ns.tazuna(["test", "-f", file, "-n", ns.name])).code).toBe(1);
  });
});

describe.concurrent("test", () => {
  const fileOf = (...tests) => tempFile("tazuna.yaml", suite({ tests }));

  test("keeps the crash of a Pod that has been deleted", async () => {
    const ns = await freshNamespace();
    await ns.create(job("migrate", { spec: { backoffLimit: 5, parallelism: 1 } }));
    const ready = { resource: { apiVersion: "batch/v1", kind: "Job" }, namespace: ns.name, name: "migrate" };
    using run = ns.start(["test", "-f", fileOf({ type: "Ready", ready }), ...JSON_OUTPUT]);
    await ns.setPodStatus("app=migrate", podFailed(42));
    await run.untilStderr("exited with 42");
    await ns.kubectl(["delete", "pods", "--all"]);
    run.process.kill("SIGINT");
    const { code, json } = await run.exited;
    expect([code, JSON.stringify(json.results[0].causes)]).toEqual([130, expect.stringContaining("exited with 42")]);
  });

  test("does not count the first seconds of a container with no probe as failures", async () => {
    const ns = await freshNamespace();
    const web = await ns.create(pod("web"));
    const running = { startedAt: new Date().toISOString() };
    await ns.setPodStatus(web, podWithContainers({ ready: true, started: true, state: { running } }));
    const ready = { resource: { apiVersion: "v1", kind: "Pod" }, namespace: ns.name, name: "web" };
    const { code, stderr } = await ns.tazuna([
      "test",
      "-f",
      fileOf({ type: "Ready", ready, minConsecutiveFailureCount: 1 }),
    ]);
    expect([code, stderr]).toEqual([0, expect.stringContaining("has no readiness probe")]);
  });

  test("does not pass when all that it selects is skipped", async () => {
    const ns = await freshNamespace();
    await ns.create(job("backfill", { spec: { suspend: true } }));
    const ready = { resource: { apiVersion: "batch/v1", kind: "Job" }, namespace: ns.name, selector: "app" };
    const { code, stderr } = await ns.tazuna(["test", "-f", fileOf({ type: "Ready", ready })]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("every target is skipped (suspended")]);
  });

  test("--fail-fast ends a WaitUntil on a Pod that cannot start", async () => {
    const ns = await freshNamespace();
    const web = await ns.create(deployment("web"));
    await afflict(ns, await ns.pods("app=web"), badImage());
    const file = fileOf(waitUntil(web, "object.status.readyReplicas == 1"));
    const { code, stdout } = await ns.tazuna(["test", "-f", file, "--fail-fast=0"]);
    expect([code, stdout]).toEqual([1, expect.stringContaining("stays in ImagePullBackOff (--fail-fast)")]);
  });

  test.each([{}, { minConsecutiveSuccessCount: 2 }])(
    "--hold keeps a test with %j from passing at once",
    async (loop) => {
      const ns = await freshNamespace();
      const web = await ns.create(pod("web"));
      const file = fileOf(waitUntil(web, "object.metadata.labels.app == 'web'", loop));
      using run = ns.start(["test", "-f", file, "--hold", "1h"]);
      await run.untilStderr(/hold|held/);
      await ns.patch(web, { metadata: { labels: { app: "other" } } });
      await run.untilStderr("other");
      const { json } = await ns.tazuna([
        "test",
        "-f",
        fileOf(waitUntil(web, "1 == 1", loop)),
        "--hold",
        "1s",
        ...JSON_OUTPUT,
      ]);
      expect([json.outcome, json.elapsedMs >= 1000]).toEqual(["passed", true]);
    },
  );
});

test.concurrent.each([
  ["configmap", [], "assumed"],
  ["resourcequota", [], "assumed"],
  ["poddisruptionbudget", [], "catalog"],
  ["poddisruptionbudget", ["--for-ready"], "assumed"],
  ["ingress", [], "built-in"],
  ["ingress", ["--for-ready"], "assumed"],
])("rules %s %j names the rule that wait uses", async (type, goal, word) => {
  const ns = await freshNamespace();
  const [described, waited] = await Promise.all([
    ns.tazuna(["rules", type, ...goal]),
    ns.tazuna(["wait", `${type}/none`, ...goal, ...ONCE]),
  ]);
  expect([described.stdout, waited.json.results[0].rule]).toEqual([
    expect.stringContaining(word),
    word.replace("-", ""),
  ]);
});
