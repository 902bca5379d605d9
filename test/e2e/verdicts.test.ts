/** --hold, --latch and --fail-fast, with the real controllers. */
import { describe, expect, test } from "bun:test";
import { ANY, FaultProxy, refusal } from "./support/fault-proxy.ts";
import { configMap, deployment, eventually, freshNamespace, pod, podUnready, service } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { afflict, badImage, crashLoop } from "./support/troubles.ts";

const LONG = ["--wait", "2m", ...JSON_OUTPUT];
const NEW_IMAGE = { spec: { template: { spec: { containers: [{ name: "app", image: "example.com/app:2" }] } } } };
const may = (group, resource, ...verbs) => ({ apiGroups: [group], resources: [resource], verbs });

describe("--hold", () => {
  const HOLD_MS = 5000;
  const HOLD = ["--hold", `${HOLD_MS}ms`, ...LONG];

  test.concurrent.each([
    ["a watch", ["list", "watch"]],
    ["polling by list", ["list"]],
    ["polling by get", ["get"]],
  ])("starts again after a flap, under %s", async (_, verbs) => {
    const ns = await freshNamespace();
    const user = await ns.newUser([may("", "configmaps", ...verbs)]);
    const set = (up) => ns.apply(configMap("a", { data: { up } }));
    await set("yes");
    // The flap falls between the first look and the one that ends the hold.
    using run = user.start(["wait", "cm/a", "--for-cel", 'object.data.up == "yes"', "--poll", "1m", ...HOLD]);
    await run.untilStderr("holding for");
    await set("no");
    const flapped = performance.now();
    await set("yes");
    expect((await run.exited).code).toBe(0);
    expect(performance.now() - flapped).toBeGreaterThanOrEqual(HOLD_MS);
  });

  test.concurrent("leaves out the time in which the server could not be read", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    await ns.create(configMap("a"));
    using run = proxy.start(["wait", "cm/a", ...HOLD]);
    await proxy.watchOf("configmaps");
    proxy.fail(ANY, refusal(503, "restarting", { "retry-after": "4" }), 1);
    proxy.cutConnections();
    const { code, json } = await run.exited;
    expect(code).toBe(0);
    expect(json.elapsedMs).toBeGreaterThanOrEqual(HOLD_MS + 4000);
  });
});

test.concurrent("--latch does not keep a Service that has lost its endpoints", async () => {
  const ns = await freshNamespace();
  const [, web] = await ns.createAll([pod("web"), service("web")]);
  await ns.markReady("app=web");
  using run = ns.start(["wait", "svc/web", "cm/go", "--latch", ...LONG]);
  await run.untilStderr("1 ready endpoint");
  await ns.patch(web, { spec: { selector: { app: "typo" } } });
  await run.untilStderr("its selector app=typo matches no Pod");
  expect(states(await run.kill())).toContain("Service/web pending");
});

test.concurrent("--latch keeps a pass through unreadiness, until the Pod template changes", async () => {
  const ns = await freshNamespace();
  await ns.createAll([deployment("web"), deployment("api")]);
  await Promise.all([ns.markReady("app=web"), ns.markReady("app=api")]);
  await eventually(async () => (await ns.tazuna(["wait", "deploy", "--all", ...ONCE])).code === 0);
  const [kept, rolled] = ["web", "api"].map((name) =>
    ns.start(["wait", `deploy/${name}`, "cm/go", "--latch", ...LONG]),
  );
  await Promise.all([kept, rolled].map((run) => run.untilStderr("not found")));
  await Promise.all([kept, rolled].map((run) => run.untilStderr(/passed +Deployment/)));
  await eventually(
    () =>
      ns.requests().filter(({ verb, objectRef }) => verb === "watch" && objectRef.resource === "deployments").length >=
      2,
  );

  await ns.setPodStatus("app=web", podUnready);
  await eventually(async () => !(await ns.get(deployment("web"))).status.readyReplicas);
  await ns.patch(deployment("api"), NEW_IMAGE);
  await ns.create(configMap("go"));
  expect(states(await kept.exited)).toEqual([0, "Deployment/web passed", "ConfigMap/go passed"]);
  await rolled.untilStderr(/pending Deployment/);
  await ns.markNewPodReady("app=api");
  expect((await rolled.exited).code).toBe(0);
});

describe("--fail-fast", () => {
  test.concurrent("fails on a crash loop that outlasts its grace, which a plain wait sits out", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web"));
    using patient = ns.start(["wait", "deploy/web", ...LONG]);
    using hasty = ns.start(["wait", "deploy/web", "--fail-fast=1s", ...LONG]);
    await afflict(ns, await ns.pods("app=web"), crashLoop());
    const { code, json } = await hasty.exited;
    expect([code, json.results[0].message]).toEqual([1, expect.stringContaining("stays in CrashLoopBackOff")]);
    expect(json.elapsedMs).toBeGreaterThanOrEqual(1000);
    await ns.markReady("app=web");
    expect((await patient.exited).code).toBe(0);
  });

  test.concurrent("fails on a progress deadline", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web", { spec: { progressDeadlineSeconds: 1 } }));
    const { code, json } = await ns.tazuna(["wait", "deploy/web", "--fail-fast", ...LONG]);
    expect([code, json.results[0].message]).toEqual([1, expect.stringContaining("timed out progressing")]);
  });

  test.concurrent("blames neither an old revision nor a Pod that cannot be scheduled", async () => {
    const ns = await freshNamespace();
    await ns.createAll([deployment("web"), pod("large")]);
    await afflict(ns, await ns.pods("app=web"), badImage());
    await ns.patch(deployment("web"), NEW_IMAGE);
    await ns.pods("app=web", 2);
    await ns.patchStatus(pod("large"), {
      conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable" }],
    });
    const result = await ns.tazuna(["wait", "deploy/web", "pod/large", "--fail-fast=0", ...ONCE]);
    expect(states(result).slice(1)).toEqual(["Deployment/web pending", "Pod/large pending"]);
  });

  test.concurrent("warns when it may not see the Pods", async () => {
    const ns = await freshNamespace();
    const user = await ns.newUser([may("apps", "deployments", "get")]);
    await ns.create(deployment("web"));
    await ns.untilObserved(deployment("web"));
    const { json } = await user.tazuna(["wait", "deploy/web", "--fail-fast", ...ONCE]);
    expect(json.warnings).toEqual([
      expect.stringMatching(/^--fail-fast could not see what the role may not read: .*pods/),
    ]);
  });
});
