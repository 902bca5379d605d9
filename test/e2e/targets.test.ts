/** Each way to name what to wait for, and what it costs in requests. */
import { describe, expect, test } from "bun:test";
import {
  configMap,
  customType,
  daemonSet,
  deployment,
  eventually,
  freshNamespace,
  job,
  object,
  pod,
  podSucceeded,
  service,
  statefulSet,
  tempDirectory,
  tempFile,
  uniqueName,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const idle = (name) => deployment(name, { spec: { replicas: 0 } });
const labelled = (labels) => ({ metadata: { labels } });

describe.concurrent("forms", () => {
  test("a type resolves to what kubectl resolves it to", async () => {
    const ns = await freshNamespace();
    const [short, category] = [uniqueName("short"), uniqueName("category")];
    const type = customType("Service");
    await ns.create(
      object(type.crd.apiVersion, type.crd.kind, type.resource, type.crd, {
        spec: { names: { shortNames: [short], categories: [category] } },
      }),
    );
    const suspended = job("x", { spec: { suspend: true } });
    await ns.createAll([
      type.object("x"),
      idle("x"),
      service("x"),
      suspended,
      object("v1", "LimitRange", "x", labelled({ app: "x" })),
    ]);
    await ns.patch(type.object("x"), labelled({ app: "x" }));
    await eventually(() => ns.kubectl(["get", short, "x"]));
    await eventually(async () => (await ns.list({ apiVersion: "apps/v1", kind: "ReplicaSet" })).length > 0);

    const types = [
      "deploy,svc,limits",
      "Deployment.apps,JOBS.v1.batch,service",
      `service.${type.group.slice(0, 10)}`,
      `services.v1.${type.group}`,
      short,
      category,
      "all",
    ];
    const named = (objects) => objects.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).sort();
    const [theirs, ours] = [[], []];
    for (const each of types) {
      theirs.push(named((await ns.kubectl(["get", each, "-l", "app=x", "-o", "json"])).json.items));
      ours.push(named((await ns.tazuna(["wait", each, "-l", "app=x", "--for-cel", "true", ...ONCE])).json.results));
    }
    expect(ours).toEqual(theirs);
    expect(theirs.map(({ length }) => length)).toEqual([3, 3, 1, 1, 1, 1, 4]);
  });

  test("names, selectors, -n and -A", async () => {
    const [ns, other] = await Promise.all([freshNamespace(), freshNamespace()]);
    const team = labelled({ team: ns.name });
    await Promise.all([ns.createAll([configMap("a", team), configMap("b")]), other.create(configMap("c", team))]);
    const names = async (...args) =>
      (await ns.tazuna(["wait", ...args, ...JSON_OUTPUT])).json.results.map(({ name }) => name);
    expect(await names("cm", "b", "a", "node/node-1")).toEqual(["b", "a", "node-1"]);
    expect(await names("cm", "-l", "team")).toEqual(["a"]);
    expect(await names("cm", "-l", "team", "-n", other.name)).toEqual(["c"]);
    expect(await names("cm", "--field-selector", "metadata.name=b")).toEqual(["b"]);
    expect((await names("cm", "-A", "-l", `team=${ns.name}`)).sort()).toEqual(["a", "c"]);
  });

  test("a field that the server cannot select by, or a category with a name, is exit 2", async () => {
    const ns = await freshNamespace();
    expect(await ns.tazuna(["wait", "pods", "--field-selector", "spec.nope=1"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("spec.nope"),
    });
    expect(await ns.tazuna(["wait", "all/web"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("several types"),
    });
  });

  test("files, directories and stdin, less hooks and exclusions", async () => {
    const [ns, other] = await Promise.all([freshNamespace(), freshNamespace()]);
    const elsewhere = configMap("b", { metadata: { namespace: other.name } });
    await ns.createAll([configMap("a"), elsewhere, configMap("c")]);
    const directory = tempDirectory({
      "1.yaml": [configMap("a"), job("hook", { metadata: { annotations: { "helm.sh/hook": "test" } } })],
      "2.json": { apiVersion: "v1", kind: "List", items: [elsewhere, object("absent.example.com/v1", "Monitor", "m")] },
      "README.md": "not: [yaml",
      "sub/3.yml": configMap("c"),
    });
    const wait = ["wait", "-f", directory, "--exclude", "monitors", ...JSON_OUTPUT];
    const flat = [0, "ConfigMap/a passed", "Job/hook skipped", "ConfigMap/b passed", "Monitor/m skipped"];
    expect(states(await ns.tazuna(wait))).toEqual(flat);
    expect(states(await ns.tazuna([...wait, "-R"]))).toEqual([...flat, "ConfigMap/c passed"]);
    expect(states(await ns.tazuna(["wait", "-f", "-", ...JSON_OUTPUT], { stdin: [elsewhere] }))).toEqual([
      0,
      "ConfigMap/b passed",
    ]);
    expect(await ns.tazuna(["wait", "-f", "-"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("holds no"),
    });
    expect(await ns.tazuna(["wait", "cm/a", "--exclude", "configmaps"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("every target is skipped"),
    });
  });

  test("with no type, what runs in the namespace, less what another target owns", async () => {
    const ns = await freshNamespace();
    expect(states(await ns.tazuna(["wait", ...ONCE]))).toEqual([1, "workloads/ pending"]);
    const bare = { ...deployment("bare"), kind: "ReplicaSet" };
    await ns.createAll([
      deployment("web"),
      statefulSet("db"),
      daemonSet("agent"),
      bare,
      job("once"),
      pod("lone"),
      service("web"),
      configMap("c"),
    ]);
    await ns.markReady("app", 6);
    await ns.setPodStatus("app=once", podSucceeded);
    const wanted = [
      "Deployment/web",
      "StatefulSet/db",
      "DaemonSet/agent",
      "ReplicaSet/bare",
      "Job/once",
      "Pod/lone",
      "Service/web",
    ];
    const passed = (names) => [0, ...names.map((name) => `${name} passed`)];
    expect(states(await ns.tazuna(["wait", ...JSON_OUTPUT]))).toEqual(passed(wanted));
    expect(states(await ns.tazuna(["wait", "-l", "app=web", ...JSON_OUTPUT]))).toEqual(
      passed(["Deployment/web", "Service/web"]),
    );
    expect(states(await ns.tazuna(["wait", "-l", "app=web", "--exclude", "deploy/web", ...JSON_OUTPUT]))).toEqual([
      0,
      "Deployment/web skipped",
      "Service/web passed",
    ]);
  });

  test("--min-count waits for members to come", async () => {
    const ns = await freshNamespace();
    await ns.create(configMap("a", labelled({ app: "web" })));
    using run = ns.start(["wait", "cm", "-l", "app=web", "--min-count", "2", ...JSON_OUTPUT]);
    await run.untilStderr("1 of at least 2");
    await ns.create(configMap("b", labelled({ app: "web" })));
    expect(states(await run.exited)).toEqual([0, "ConfigMap/a passed", "ConfigMap/b passed"]);
  });
});

describe.concurrent("what has finished", () => {
  const cases = [
    ["a named Job", job, ["job/once"]],
    ["a selected Job", job, ["jobs", "--all"]],
    ["a named Pod", pod, ["pod/once"]],
    ["a selected Pod", pod, ["pods", "--all"]],
  ];

  /** The wait has seen it succeed and it is gone, while the ConfigMap `gate` keeps the wait going. */
  async function finishedAndRemoved(make, args) {
    const ns = await freshNamespace();
    await ns.create(make("once"));
    const run = ns.start(["wait", "cm/gate", ...args, ...JSON_OUTPUT]);
    await run.untilStderr("/once");
    await ns.setPodStatus("app=once", podSucceeded);
    await run.untilStderr(/complete\b|succeeded/);
    await ns.delete(make("once"));
    return { ns, run, kind: make("once").kind };
  }

  test.each(cases)("%s stays passed when it is removed", async (_, make, args) => {
    const { ns, run, kind } = await finishedAndRemoved(make, args);
    await ns.create(configMap("gate"));
    expect(states(await run.exited)).toEqual([0, "ConfigMap/gate passed", `${kind}/once passed`]);
  });

  test.each(cases)("%s is judged afresh when it is made again", async (_, make, args) => {
    const { ns, run, kind } = await finishedAndRemoved(make, args);
    const from = run.stderr.length;
    await ns.create(make("once"));
    await ns.create(configMap("gate"));
    await run.untilStderr("/gate", from);
    await run.untilStderr("/once", from);
    expect(states(await run.kill())).toEqual([143, "ConfigMap/gate passed", `${kind}/once pending`]);
  });
});

describe.concurrent("goals", () => {
  test("--for-delete waits for a name and a selection to be gone, finalizers and all", async () => {
    const ns = await freshNamespace();
    const held = configMap("held", { metadata: { finalizers: ["example.com/hold"] } });
    await ns.createAll([held, pod("a"), pod("b")]);
    using run = ns.start(["wait", "cm/held", "pods", "--all", "--for-delete", ...JSON_OUTPUT]);
    await run.untilStderr("still exists");
    await Promise.all([held, pod("a"), pod("b")].map((each) => ns.delete(each)));
    await run.untilStderr(/held.*and is being deleted/);
    await ns.patch(held, { metadata: { finalizers: null } });
    expect(states(await run.exited)).toEqual([0, "ConfigMap/held passed", "Pod/ passed"]);
  });

  test.each([["w"], ["--all"]])("--for-delete of widgets %s passes when their CRD is removed", async (which) => {
    const ns = await freshNamespace();
    const type = await ns.defineType();
    await ns.createAll([type.object("w"), configMap("gate")]);
    using run = ns.start(["wait", "cm/gate", type.resource, which, "--for-delete"]);
    await run.untilStderr(/Widget.*still exists/);
    await ns.delete(type.crd);
    await eventually(async () => (await ns.get(type.crd)) === undefined);
    await ns.delete(configMap("gate"));
    expect((await run.exited).code).toBe(0);
  });

  test("--for-cel replaces readiness, and with --for-ready adds to it", async () => {
    const ns = await freshNamespace();
    await ns.create(pod("web"));
    const wait = ["wait", "po/web", "--for-cel", 'object.metadata.labels.track == "stable"', ...JSON_OUTPUT];
    using alone = ns.start(wait);
    using both = ns.start([...wait, "--for-ready"]);
    await Promise.all([alone.untilStderr(/no such key/i), both.untilStderr("Pending")]);
    await ns.patch(pod("web"), labelled({ track: "stable" }));
    expect((await alone.exited).json).toMatchObject({ outcome: "passed", results: [{ rule: "cel" }] });
    await ns.patch(pod("web"), labelled({ track: "canary" }));
    await ns.markReady(pod("web"));
    await both.untilStderr('"canary"');
    await ns.patch(pod("web"), labelled({ track: "stable" }));
    expect((await both.exited).json).toMatchObject({ outcome: "passed", results: [{ rule: "builtin" }] });
  });
});

describe.concurrent("requests", () => {
  const summary = (user) =>
    user
      .requests()
      .map(({ verb, requestURI, objectRef }) =>
        [verb, objectRef?.resource ?? requestURI, objectRef?.name].filter(Boolean).join(" "),
      );

  test("one name is asked for by name, with no discovery, and --wait 0 watches nothing", async () => {
    const ns = await freshNamespace();
    await ns.createAll([configMap("a"), configMap("b")]);
    expect((await ns.tazuna(["wait", "cm/a", "--wait", "0"])).code).toBe(0);
    expect(summary(ns.admin)).toEqual([expect.stringMatching(/^(get|list) configmaps a$/)]);
  });

  test("hundreds of objects are one list, however they are named", async () => {
    const ns = await freshNamespace();
    const names = Array.from({ length: 300 }, (_, index) => `c${index}`);
    const objects = names.map((name) => configMap(name));
    await ns.createAll(objects);
    for (const args of [
      ["cm", "--all", "--min-count", "300"],
      ["cm", ...names],
      ["-f", tempFile("all.yaml", objects)],
    ]) {
      const user = await ns.newAdmin();
      expect((await user.tazuna(["wait", ...args])).code).toBe(0);
      // A watch may or may not have begun by the time that the list has been judged.
      expect(summary(user).join()).toMatch(/^list configmaps(,watch configmaps)?$/);
    }
  });

  test("Services share one list of EndpointSlices", async () => {
    const ns = await freshNamespace();
    await ns.createAll(Array.from({ length: 10 }, (_, index) => service(`s${index}`, { spec: { clusterIP: "None" } })));
    await eventually(
      async () => (await ns.list({ apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice" })).length === 10,
    );
    expect((await ns.tazuna(["wait", "svc", "--all", "--for-ready", "--wait", "0"])).code).toBe(0);
    expect(summary(ns.admin)).toEqual(["list services", "list endpointslices"]);
    // The healthy goal asks why they are empty, and they share those lists too.
    const user = await ns.newAdmin();
    expect((await user.tazuna(["wait", "svc", "--all", "--wait", "0"])).code).toBe(0);
    const workloads = ["pods", "deployments", "statefulsets", "daemonsets", "replicasets", "jobs", "cronjobs"];
    expect(summary(user).sort()).toEqual(
      ["services", "endpointslices", ...workloads].map((each) => `list ${each}`).sort(),
    );
  });

  test("objects that come one by one are followed by one watch", async () => {
    const ns = await freshNamespace();
    using run = ns.start(["wait", "cm", "-l", "app=web", "--min-count", "30"]);
    await eventually(() => summary(ns.admin).includes("watch configmaps"));
    for (let index = 0; index < 30; index++) await ns.create(configMap(`c${index}`, labelled({ app: "web" })));
    expect((await run.exited).code).toBe(0);
    // Finding causes reads other kinds, if there is time for it.
    expect(summary(ns.admin).filter((request) => request.includes("configmaps"))).toEqual([
      "list configmaps",
      "watch configmaps",
    ]);
  });
});

test.concurrent("under --for-cel too, a Pod that has succeeded stays passed when it is removed", async () => {
  const ns = await freshNamespace();
  await ns.createAll([pod("a"), pod("b")]);
  await ns.setPodStatus(pod("a"), podSucceeded);
  const run = ns.start(["wait", "pod", "a", "b", "--for-cel", 'object.status.phase != "Pending"', ...JSON_OUTPUT]);
  await run.untilStderr(/passed +Pod \S+\/a/);
  await run.untilStderr(/pending Pod \S+\/b/);
  await ns.delete(pod("a"));
  await ns.markReady(pod("b"));
  expect(states(await run.exited)).toEqual([0, "Pod/a passed", "Pod/b passed"]);
});

test.concurrent("an empty selection in a namespace that does not exist says so", async () => {
  const ns = await freshNamespace();
  const { json } = await ns.tazuna(["wait", "-n", "no-such-namespace", ...ONCE]);
  expect(json.results[0].causes[0].message).toContain("no-such-namespace does not exist");
});

test.concurrent("names joined by a comma are refused, not found gone", async () => {
  const ns = await freshNamespace();
  expect((await ns.tazuna(["wait", "deploy/a,b", "--for-delete"])).code).toBe(2);
});

test.concurrent("a condition and a script see the whole object, managed fields included", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("c", { data: { key: "value" } }));
  const metadata = { labels: { "resource.yoke.cd/readiness": "lua" } };
  const data = { ConfigMap: "return function(r) return #r.metadata.managedFields > 0 end" };
  for (const goal of [
    ["--for-cel", "size(object.metadata.managedFields) > 0"],
    ["--readiness-file", tempFile("rules.json", configMap("rules", { metadata, data }))],
  ]) {
    expect(
      states(await ns.tazuna(["wait", "cm", "--all", "--field-selector", "metadata.name=c", ...goal, ...ONCE])),
    ).toEqual([0, "ConfigMap/c passed"]);
  }
});
