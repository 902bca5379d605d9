/** The catalog, the convention and the formats of definition, through the binary. */
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { conditions, definitions, ownedBy } from "../rules/support.ts";
import {
  configMap,
  customType,
  freshNamespace,
  object,
  PROJECT_ROOT,
  pod,
  privateCluster,
  tazuna,
  tempDirectory,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const make = (apiVersion, kind, status, more = {}) =>
  object(apiVersion, kind, "x", { metadata: { namespace: "shop", generation: 1 }, status }, more);
const widget = (status) => make("example.com/v1", "Widget", status);
const is = (type, status, more = {}) => ({ type, status, ...more });

function judge(stdin, flags = [], files = {}) {
  return tazuna(["wait", "--offline", "-", ...flags, ...JSON_OUTPUT], { stdin, cwd: tempDirectory(files) });
}

async function answer(...args) {
  const { state, degraded, message } = (await judge(...args)).json.results[0];
  return `${degraded ? "degraded" : state}: ${message}`;
}

const suspended = make(
  "helm.toolkit.fluxcd.io/v2",
  "HelmRelease",
  { observedGeneration: 3, ...conditions("Ready@1") },
  { metadata: { generation: 3 }, spec: { suspend: true } },
);
const listener = {
  name: "https",
  ...conditions(is("ResolvedRefs", "False", { reason: "InvalidCertificateRef", message: "no Secret tls" })),
};
const gateway = make("gateway.networking.k8s.io/v1", "Gateway", {
  ...conditions("Accepted", "Programmed"),
  listeners: [listener],
});
const externalSecret = make(
  "external-secrets.io/v1",
  "ExternalSecret",
  { syncedResourceVersion: "1-a", ...conditions(is("Ready", "True", { reason: "SecretMissing" })) },
  { spec: {} },
);

describe.concurrent("with no flags", () => {
  test.each([
    [widget({ observedGeneration: 1, ...conditions("NotReady") }), /^pending: NotReady is True/],
    [make("monitoring.coreos.com/v1", "Prometheus", conditions("Available", "Reconciled")), /^passed/],
    [make("monitoring.coreos.com/v1", "Prometheus"), /^pending: wanted a status/],
    [make("argoproj.io/v1alpha1", "Rollout", { observedGeneration: "1", phase: "Healthy" }), /^passed/],
    [make("monitoring.coreos.com/v1", "ServiceMonitor"), /^passed/],
    [
      make("v1", "ReplicationController", { observedGeneration: 1, replicas: 2 }, { spec: { replicas: 2 } }),
      /^pending: 0 of 2/,
    ],
    [
      make("argoproj.io/v1alpha1", "Workflow", { phase: "Failed", message: "step 2 failed" }),
      /^failed: .*step 2 failed/,
    ],
    [make("velero.io/v1", "Backup", { phase: "Failed" }), /^failed/],
  ])("%j", async (target, wanted) => expect(await answer(target)).toMatch(wanted));

  test.each([
    ["flux.yaml", suspended, /^pending: .*suspended/],
    ["gateway-api.yaml", gateway, /^pending: listener https: ResolvedRefs is False: no Secret tls/],
    ["external-secrets.yaml", externalSecret, /^pending: .*SecretMissing/],
  ])("and the example %s agree", async (file, target, wanted) => {
    expect(await answer(target)).toMatch(wanted);
    expect(await answer(target, ["--readiness-file", join(PROJECT_ROOT, "examples/readiness", file)])).toMatch(wanted);
  });
});

describe.concurrent("--for-ready", () => {
  test.each([
    [
      object("v1", "Node", "a", { status: conditions(is("Ready", "Unknown", { message: "Kubelet stopped posting" })) }),
      "Kubelet stopped posting",
    ],
    [
      object("apiregistration.k8s.io/v1", "APIService", "a", {
        status: conditions(is("Available", "False", { reason: "MissingEndpoints" })),
      }),
      "MissingEndpoints",
    ],
    [make("monitoring.coreos.com/v1", "Prometheus"), "wanted a status"],
  ])("%j passes with a warning", async (target, reason) => {
    expect((await judge(target, ["--for-ready"])).json).toMatchObject({
      outcome: "passed",
      warnings: [expect.stringContaining(reason)],
      results: [{ rule: "assumed" }],
    });
  });

  test("the report counts as only assumed what could have had something to report", async () => {
    const stdin = [
      configMap("c"),
      object("batch/v1", "CronJob", "c"),
      make("traefik.io/v1alpha1", "Middleware"),
      make("monitoring.coreos.com/v1", "ServiceMonitor"),
      widget(),
    ];
    expect((await tazuna(["wait", "--offline", "-", "--for-ready"], { stdin })).stdout).toContain(
      "1 only assumed ready, because their kind has no rule: Widget (1)\n",
    );
  });

  test.each([
    "Alertmanager",
    "AlertManager.monitoring.coreos.com",
    "Alertmanager.monitoring.coreos.com/v1",
    "monitoring.coreos.com/Alertmanager",
    "Alertmanager.monitoring.coreos.io",
    "Alertmanager.monitoring",
    "*.monitoring.coreos.com",
  ])("the key %s gets a warning", async (key) => {
    const target = make("monitoring.coreos.com/v1", "Alertmanager", conditions("Available"));
    const { json } = await judge(target, ["--readiness-file", "r.yaml"], {
      "r.yaml": definitions("conditions", { [key]: "Available" }),
    });
    const meant = `${key.startsWith("*") ? "_" : "Alertmanager"}.monitoring.coreos.com`;
    expect(json.warnings.join()).toContain(`the key ${key} matches no kind; did you mean ${meant}?`);
  });
});

describe.concurrent("--readiness-file", () => {
  const HEALTH = 'local hs = {status = obj.status.health, message = string.upper("says so")}\nreturn hs';
  const argoCm = (data) => configMap("argocd-cm", { data });
  const flux = (entry) =>
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps", {
      spec: { healthCheckExprs: [{ apiVersion: "example.com/v9", ...entry }] },
    });
  const expressions = {
    inProgress: "status.health == 'Progressing'",
    failed: "status.health == 'Degraded'",
    current: "status.health != 'Suspended'",
  };
  const rules = (steps) =>
    `kind: ReadinessRules\nrules:\n  - kinds: [_.*.com]\n    steps:\n${steps.map((step) => `      - ${step}\n`).join("")}`;

  test.each([
    [
      "a tree",
      {
        "r/example.com/Widget/health.lua": HEALTH,
        "r/example.com/Widget/health_test.yaml": "tests: [",
        "r/embed.yaml": "x",
      },
      "degraded",
    ],
    ["a tree with wildcards", { "r/_.com/_/health.lua": HEALTH }, "degraded"],
    ["argocd-cm", { "r/cm.yaml": argoCm({ "resource.customizations.health.example.com_Widget": HEALTH }) }, "degraded"],
    [
      "argocd-cm's map",
      { "r/cm.yaml": argoCm({ "resource.customizations": JSON.stringify({ "*.com/*": { "health.lua": HEALTH } }) }) },
      "degraded",
    ],
    [
      "healthCheckExprs",
      { "r/k.yaml": flux({ kind: "Widget", ...expressions }), "r/kustomization.yaml": "resources: [k.yaml]" },
      "degraded",
    ],
    ["healthCheckExprs for a group", { "r/k.yaml": flux(expressions) }, "degraded"],
    [
      "the catalog's format",
      { "r/deep/r.yaml": rules(["degraded: status.health == 'Degraded'", "ready: status.health == 'Healthy'"]) },
      "degraded",
    ],
  ])("reads %s", async (_, files, whenDegraded) => {
    const statuses = [
      { health: "Healthy" },
      { health: "Progressing" },
      { health: "Suspended" },
      { health: "Degraded" },
      { health: "Degraded", observedGeneration: 7 },
    ];
    const stdin = statuses.map((status, index) => ({
      ...widget(status),
      metadata: { name: `w${index}`, generation: 1 },
    }));
    const { json } = await judge(stdin, ["--readiness-file", "r"], files);
    expect(json.results.map(({ state, degraded }) => (degraded ? "degraded" : state))).toEqual([
      "passed",
      "pending",
      "pending",
      whenDegraded,
      "pending",
    ]);
    expect(json.warnings).toEqual([]);
  });

  test("in the catalog's format, a key whose value is null is not among a map's keys", async () => {
    const steps = [
      "{ each: status.parts, degraded: \"item.state != 'up'\" }",
      "ready: size(status.parts) == 1 && status.parts.all(name, status.parts[name].state == 'up')",
    ];
    const subject = { ...widget({}), status: { parts: { web: { state: "up" }, cache: null } } };
    expect(await answer(subject, ["--readiness-file", "r.yaml"], { "r.yaml": rules(steps) })).toStartWith("passed");
  });

  test("gives Argo CD's scripts a clock, and nothing else of the system", async () => {
    const script = `local os = require("os")
      local then_ = os.time({year = 2020, month = 1, day = 2})
      local isShut = not (io or os.execute or os.getenv or pcall(require, "io"))
      return {status = os.time() > then_ and isShut and "Healthy", message = os.date("!%Y-%m-%dT%X", then_) .. " " .. os.date("*t", then_).wday}`;
    expect(
      await answer(widget({}), ["--readiness-file", "example.com/Widget/health.lua"], {
        "example.com/Widget/health.lua": script,
      }),
    ).toBe("passed: Healthy: 2020-01-02T12:00:00 5");
  });

  test.each([
    ["r.yaml", "\nchecks: []", "r.yaml:2: is in no known format"],
    ["r.yaml", "kind: ReadinesRules\nrules: []", "r.yaml:1: is in no known format"],
    ["example.com/Widget/health.lua", "\n", "health.lua: holds no readiness definition"],
    ["r.yaml", flux({ current: "status.a ==" }), "such as `status.phase"],
    ["r.yaml", pod("p"), "r.yaml: holds no readiness definition"],
    ["r.yaml", rules(["ready: 'true'", "failed: status.phase = 1"]), "r.yaml:6: the condition is not valid CEL"],
    ["r.yaml", rules(["ready: statsu.isTrue('Ready')"]), "Did you mean status?"],
    ["r.yaml", rules(["raedy: 'true'"]), "r.yaml:5: a step needs exactly one answer"],
    ["r.yaml", rules(["failed: 'true'"]), "r.yaml:4: the rule has no `ready` step"],
    [
      "r.yaml",
      "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\nspec:\n  healthCheckExprs:\n  - apiVersion: a/v1\n    current: a ==",
      "r.yaml:7: the condition is not valid CEL",
    ],
    [
      "r.yaml",
      "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  resource.customizations.health.a_B: |\n    x = 1\n    if",
      "r.yaml:5: the health script for B.a does not compile at its line 3",
    ],
    ["a/B/health.lua", "if", "the health script for B.a does not compile"],
  ])("refuses %s: %j", async (name, text, message) => {
    expect(await judge(widget(), ["--readiness-file", name], { [name]: text })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe.concurrent("rules", () => {
  test("lists the kinds, with no kubeconfig", async () => {
    const { code, stdout } = await tazuna(["rules"]);
    expect(code).toBe(0);
    for (const row of [
      /^Deployment.apps +builtin/m,
      /^Certificate.cert-manager.io +catalog +cert-manager, .+ \S+$/m,
      /^ConfigMap +no status/m,
    ])
      expect(stdout).toMatch(row);
  });

  test.each([
    ["deploy", 0, "Deployment.apps has a built-in rule"],
    ["certificates.cert-manager.io", 0, "kinds: [Certificate.cert-manager.io]"],
    ["Bucket.s3.aws.upbound.io", 0, "_.*.upbound.io"],
    ["clusterissuers", 0, "ClusterIssuer.cert-manager.io is judged by this rule"],
    ["Widget.example.com", 0, "judged by convention"],
    ["cluster", 2, "Cluster.cluster.x-k8s.io"],
    ["certifcate", 2, "Did you mean certificate?"],
  ])("%s", async (type, wanted, text) => {
    const { code, stdout, stderr } = await tazuna(["rules", type]);
    expect([code, stdout + stderr]).toEqual([wanted, expect.stringContaining(text)]);
  });

  test("prints a rule that can be edited and loaded", async () => {
    const files = { "r.yaml": (await tazuna(["rules", "workflow"])).stdout.replace("'Succeeded'", "'Running'") };
    const { json } = await judge(
      make("argoproj.io/v1alpha1", "Workflow", { phase: "Running" }),
      ["--strict", "--readiness-file", "r.yaml"],
      files,
    );
    expect(json.results).toMatchObject([{ state: "passed", rule: "definition", ruleSource: "r.yaml" }]);
    expect(
      (await tazuna(["rules", "workflow", "--readiness-file", "r.yaml"], { cwd: tempDirectory(files) })).stdout,
    ).toContain("by the definition Workflow.argoproj.io from r.yaml");
  });
});

test.concurrent("a key that is misspelt gets a warning although it leaves its kind unselected", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType("Widget");
  const cwd = tempDirectory({ "r.yaml": definitions("conditions", { [`WidGet.${type.group}/v1`]: "Ready" }) });
  const { json } = await ns.tazuna(["wait", "--readiness-file", "r.yaml", ...ONCE], { cwd });
  expect(json.warnings).toEqual([expect.stringContaining(`did you mean Widget.${type.group}?`)]);
});

test.concurrent("a script that reads the time is run again as time passes", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("c"));
  const script = `return {status = os.time() >= ${Math.ceil(Date.now() / 1000) + 2} and "Healthy" or "Progressing"}`;
  const cwd = tempDirectory({
    "cm.yaml": configMap("argocd-cm", { data: { "resource.customizations.health.ConfigMap": script } }),
  });
  expect((await ns.tazuna(["wait", "cm/c", "--readiness-file", "cm.yaml", "--wait", "30s"], { cwd })).code).toBe(0);
});

test.concurrent("on a cluster with the catalog's kinds", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  const [application, workflow, cron, issuer] = await Promise.all([
    ns.defineType("Application", { group: "argoproj.io", statusSubresource: false }),
    ns.defineType("Workflow", { group: "argoproj.io", statusSubresource: false }),
    ns.defineType("CronWorkflow", { group: "argoproj.io", statusSubresource: false }),
    ns.defineType("ClusterIssuer", { group: "cert-manager.io", scope: "Cluster", statusSubresource: false }),
    ns.create(customType("Widget").crd),
  ]);
  const [, flow] = await ns.createAll([
    application.object("shop", { spec: {}, status: { sync: { status: "Synced" }, health: { status: "Degraded" } } }),
    workflow.object("load", { status: { phase: "Running" } }),
    issuer.object("acme", { status: conditions("Ready=False") }),
    object("networking.k8s.io/v1", "Ingress", "web", {
      spec: { defaultBackend: { service: { name: "web", port: { number: 80 } } } },
    }),
  ]);

  const degraded = ["wait", "application/shop", "--strict", ...JSON_OUTPUT];
  // Its deadline has to outlast discovery on a server that has just started, so it runs beside the rest.
  using patient = ns.start([...degraded, "--wait", "4s"]);
  const { code, json } = await ns.tazuna([...degraded, "--fail-fast=300ms"]);
  expect([code, json.results[0].message]).toEqual([
    1,
    "status.health.status is Degraded; it stays degraded (--fail-fast)",
  ]);

  const all = ["wait", "--all-kinds", "--strict", ...ONCE];
  expect(states(await ns.tazuna(all))).toEqual([
    1,
    "Ingress/web pending",
    "Application/shop pending",
    "Workflow/load pending",
    "workloads/ pending",
  ]);
  expect(states(await ns.tazuna([...all, "-A"]))).toEqual(
    expect.arrayContaining(["ClusterIssuer/acme pending", "Node/node-1 passed"]),
  );
  const narrow = await ns.newUser([
    { apiGroups: ["argoproj.io"], resources: ["workflows"], verbs: ["list"] },
    { apiGroups: [""], resources: ["pods"], verbs: ["list"] },
  ]);
  const narrowed = await narrow.tazuna(all);
  expect(states(narrowed)).toEqual([1, "Workflow/load pending", "workloads/ pending"]);
  expect(narrowed.json.unchecked).toEqual(expect.arrayContaining(["deployments.apps", "applications.argoproj.io"]));
  // The last line has room for only the first few.
  expect(narrowed.json.unchecked.slice(0, 3)).toEqual(["deployments.apps", "statefulsets.apps", "daemonsets.apps"]);
  expect((await (await ns.newUser()).tazuna(all)).code).toBe(4);

  const history = await cluster.freshNamespace();
  const schedule = await history.create(cron.object("nightly", { spec: {}, status: {} }));
  const failedRun = { status: { phase: "Failed" } };
  await history.createAll([
    workflow.object("old", { ...ownedBy(schedule), ...failedRun }),
    workflow.object("present", { ...ownedBy(schedule), status: { phase: "Running" } }),
  ]);
  await history.create(workflow.object("manual", failedRun));
  expect(states(await history.tazuna(all)).slice(2)).toEqual([
    "Workflow/manual failed",
    "Workflow/present pending",
    "workloads/ pending",
  ]);
  expect(states(await history.tazuna(["wait", "workflows", "--all", "--strict", ...ONCE]))).toContain(
    "Workflow/old failed",
  );

  const run = ns.start(["wait", "workflow/load", "--strict"]);
  await run.untilStderr("status.phase is Running");
  await ns.patch(flow, { status: { phase: "Failed", message: "step 2 failed" } });
  expect(await run.exited).toMatchObject({ code: 1, stdout: expect.stringContaining("step 2 failed") });

  expect((await patient.exited).json).toMatchObject({
    outcome: "timed-out",
    results: [{ state: "pending", degraded: true, rule: "catalog" }],
  });
});
