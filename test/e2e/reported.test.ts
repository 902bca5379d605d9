/** What users of `kubectl wait`, Helm and Flux have reported as wrong answers. */
import { describe, expect, test } from "bun:test";
import { ownedBy } from "../rules/support.ts";
import {
  configMap,
  customType,
  deployment,
  freshNamespace,
  job,
  object,
  pod,
  podFailed,
  podReady,
  podUnready,
  privateCluster,
  statefulSet,
  tempFile,
  uniqueName,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const web = (name) => pod(name, { metadata: { labels: { app: "web" } } });
const NEW_IMAGE = { spec: { template: { spec: { containers: [{ name: "app", image: "example.com/app:2" }] } } } };

describe.concurrent("what appears after the start is waited for", () => {
  test("an object", async () => {
    const ns = await freshNamespace();
    using run = ns.start(["wait", "deploy/web"]);
    await run.untilStderr("not found");
    await ns.create(deployment("web"));
    await ns.markReady("app=web");
    expect((await run.exited).code).toBe(0);
  });

  test("its namespace", async () => {
    const [ns, name] = [await freshNamespace(), uniqueName("later")];
    using run = ns.start(["wait", `ns/${name}`, "cm/c", "-n", name]);
    await run.untilStderr("not found");
    await (await freshNamespace(name)).create(configMap("c"));
    expect((await run.exited).code).toBe(0);
  });

  test.each([
    ["by name", (type) => [type.resource, "w"]],
    ["by selection", (type) => [type.resource, "--all"]],
    ["by file", (type) => ["-f", tempFile("w.yaml", [type.crd, type.object("w")])]],
  ])("its CRD, %s", async (_, args) => {
    const [ns, type] = [await freshNamespace(), customType()];
    using run = ns.start(["wait", ...args(type), ...JSON_OUTPUT]);
    await run.untilStderr("has no type");
    await ns.create(type.crd);
    await ns.create(type.object("w"));
    await ns.patchStatus(type.object("w"), { conditions: [{ type: "Ready", status: "True" }] });
    const result = states(await run.exited);
    expect([result[0], result.at(-1)]).toEqual([0, "Widget/w passed"]);
  });
});

describe.concurrent("a selection", () => {
  test.each([[["pods", "-l", "app=web"]], [["po/a", "po/b"]]])("%j has to be ready all at once", async (targets) => {
    const ns = await freshNamespace();
    await ns.createAll([web("a"), web("b")]);
    await ns.markReady(web("a"));
    using run = ns.start(["wait", ...targets, ...JSON_OUTPUT]);
    await run.untilStderr("/b");
    const from = run.stderr.length;
    await ns.setPodStatus(web("a"), podUnready);
    await ns.markReady(web("b"));
    await run.untilStderr(/\/b\s+ready/, from);
    expect(states(await run.kill())).toEqual([143, "Pod/a pending", "Pod/b passed"]);
  });

  test("passes on the Pod that replaces a deleted one, and not in between", async () => {
    const ns = await freshNamespace();
    const owner = await ns.create(configMap("owner"));
    await ns.create(pod("old", { metadata: { labels: { app: "web" }, ...ownedBy(owner).metadata } }));
    using run = ns.start(["wait", "pods", "-l", "app=web", ...JSON_OUTPUT]);
    await run.untilStderr("/old");
    await ns.delete(web("old"));
    await run.untilStderr("nothing matches");
    await ns.create(web("new"));
    await ns.markReady(web("new"));
    expect(states(await run.exited)).toEqual([0, "Pod/new passed"]);
  });

  test("drops a Pod that loses its label", async () => {
    const ns = await freshNamespace();
    await ns.createAll([web("a"), web("quarantined")]);
    await ns.markReady(web("a"));
    using run = ns.start(["wait", "pods", "-l", "app=web", ...JSON_OUTPUT]);
    await run.untilStderr("/quarantined");
    await ns.patch(web("quarantined"), { metadata: { labels: null } });
    expect(states(await run.exited)).toEqual([0, "Pod/a passed"]);
  });

  test("leaves out an evicted Pod and a CronJob's failed Job, unless they are asked for", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web"));
    const [evicted] = await ns.pods("app=web");
    await ns.setPodStatus(evicted, (each) => ({ ...podFailed(137)(each), reason: "Evicted" }));
    const replacement = (await ns.pods("app=web", 2)).find(({ metadata }) => metadata.name !== evicted.metadata.name);
    await ns.setPodStatus(replacement, podReady);
    const spec = { schedule: "@yearly", suspend: true, jobTemplate: { spec: job("nightly").spec } };
    const cronJob = await ns.create(object("batch/v1", "CronJob", "nightly", { spec }));
    await ns.create(job("nightly", ownedBy(cronJob)));
    await ns.setPodStatus("app=nightly", podFailed());

    const wait = async (...args) => states(await ns.tazuna(["wait", ...args, ...JSON_OUTPUT]));
    expect(await wait("jobs", "--all")).toEqual([1, "Job/nightly failed"]);
    expect(await wait()).toEqual([0, "Deployment/web passed"]);
    expect(await wait("pods", "-l", "app=web")).toEqual([0, `Pod/${replacement.metadata.name} passed`]);
    expect((await wait("all", "--all"))[0]).toBe(0);
    expect(await wait("pod", evicted.metadata.name)).toEqual([1, `Pod/${evicted.metadata.name} failed`]);
  });
});

describe.concurrent("ending", () => {
  test("a Job that fails is exit 1 without waiting for the rest, with the reason", async () => {
    const ns = await freshNamespace();
    await ns.createAll([job("migrate"), pod("stuck")]);
    using run = ns.start(["wait", "po/stuck", "job/migrate", "--wait", "1h", ...JSON_OUTPUT]);
    await run.untilStderr("not Complete");
    await ns.setPodStatus("app=migrate", podFailed());
    expect(states(await run.exited)).toEqual([1, "Pod/stuck pending", "Job/migrate failed"]);
    expect((await run.exited).json.results[1].message).toContain("BackoffLimitExceeded");
  });

  test("old replicas beside the new are pending", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web"));
    await ns.markReady("app=web");
    expect((await ns.tazuna(["wait", "deploy/web"])).code).toBe(0);
    await ns.patch(deployment("web"), NEW_IMAGE);
    using run = ns.start(["wait", "deploy/web"]);
    await run.untilStderr("2 replicas for 1 wanted, 1 of them old");
    await ns.markNewPodReady("app=web");
    expect((await run.exited).code).toBe(0);
    expect((await ns.get(deployment("web"))).status).toMatchObject({ replicas: 1, updatedReplicas: 1 });
  });
});

describe.concurrent("absence is never read from", () => {
  const absent = (apiVersion, kind, namespace) =>
    tempFile("tazuna.yaml", {
      tests: [
        {
          type: "ExistNonExist",
          timeoutSeconds: 2,
          existNonExist: { resource: { apiVersion, kind }, namespace, name: "x", shouldExist: false },
        },
      ],
    });
  const gone = ["--for-delete", "--wait", "2s"];
  const codes = async (user, commands) =>
    (await Promise.all(commands.map((args) => user.tazuna(args)))).map(({ code }) => code);

  // One control plane with no controllers serves both, since a second would take as long to start as all the rest.
  // It runs alone, so that the short deadlines below fall neither while it starts nor among the tests above.
  test.serial("a server that is down; nor readiness from an old generation's status", async () => {
    await using cluster = await privateCluster({ controllers: false });
    const ns = await cluster.freshNamespace();
    const counts = { observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1 };
    const workloads = await ns.createAll([deployment("web"), statefulSet("web")]);
    for (const each of workloads)
      await ns.patchStatus(each, { ...counts, conditions: [{ type: "Available", status: "True" }] });
    const wait = ["wait", "deploy,sts", "web", ...ONCE];
    expect((await ns.tazuna(wait)).code).toBe(0);
    for (const each of workloads) await ns.patch(each, NEW_IMAGE);
    expect(states(await ns.tazuna(wait))).toEqual([1, "Deployment/web pending", "StatefulSet/web pending"]);

    await cluster.apiServer.stop();
    const commands = [
      ["wait", "cm/x", ...gone],
      ["wait", "cm", "--all", ...gone],
      ["test", "-f", absent("v1", "ConfigMap", ns.name)],
    ];
    expect(await codes(ns.admin, commands)).toEqual([4, 4, 4]);
  });

  test("a 403", async () => {
    const ns = await freshNamespace();
    const commands = [
      ["wait", "cm/x", ...gone],
      ["wait", "cm", "-l", "a=b", ...gone],
      ["test", "-f", absent("v1", "ConfigMap", ns.name)],
    ];
    expect(await codes(await ns.newUser(), commands)).toEqual([4, 4, 4]);
  });

  test("a misspelt kind or version", async () => {
    const ns = await freshNamespace();
    const commands = [
      ["wait", "configmpa/x", ...gone],
      ["wait", "pods,configmpa", "--all", ...gone],
      ["wait", "-f", tempFile("x.yaml", object("apps/v1beta1", "Deployment", "x")), ...gone],
      ["test", "-f", absent("v1", "ConfigMpa", ns.name)],
    ];
    expect(await codes(ns.admin, commands)).toEqual([3, 3, 3, 3]);
  });

  test("a misspelt namespace, without a warning", async () => {
    const ns = await freshNamespace();
    const run = await ns.tazuna(["wait", "cm/x", "--for-delete", "-n", `${ns.name}x`]);
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("is it misspelt?") });
  });
});

describe.concurrent("at the deadline", () => {
  test.each([[["pods"]], [["deploy,sts"]], [[]]])(
    "a selection of %j that matches nothing is pending, then exit 3",
    async (types) => {
      const ns = await freshNamespace();
      const { code, json } = await ns.tazuna(["wait", ...types, "-l", "app=web", "--wait", "2s", ...JSON_OUTPUT]);
      expect(code).toBe(3);
      expect(json.results).toMatchObject([{ state: "pending", message: expect.stringContaining("nothing matches") }]);
    },
  );

  test("five stuck Pods share one deadline, and are all listed", async () => {
    const ns = await freshNamespace();
    const names = ["a", "b", "c", "d", "e"];
    await ns.createAll(names.map(web));
    const run = await ns.tazuna(["wait", "pods", ...names, "--wait", "2s", ...JSON_OUTPUT]);
    expect(states(run)).toEqual([3, ...names.map((name) => `Pod/${name} pending`)]);
    expect(run.json.elapsedMs).toBeWithin(2000, 10_000);
  });
});
