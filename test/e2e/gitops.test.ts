/** Flux and Argo CD as releases, and `--revision`. See support/gitops.ts for what stands in for their controllers. */
import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  APPLICATION_SET,
  application,
  applied,
  condition,
  createWithStatus,
  fetching,
  GIT_REPOSITORY,
  gitOpsCluster,
  HELM_CHART,
  helmRelease,
  kustomization,
  NEW,
  NEWER,
  OCI_REPOSITORY,
  OLD,
  RESOURCE_SET,
  released,
  resource,
  retrying,
  SOURCE,
  snapshot,
  syncOperation,
} from "./support/gitops.ts";
import {
  type Cluster,
  configMap,
  deployment,
  eventually,
  job,
  object,
  PROJECT_ROOT,
  podFailed,
  tazuna,
  tempFile,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { afflict, badImage, crashLoop } from "./support/troubles.ts";

let cluster: Cluster;
beforeAll(async () => {
  cluster = await gitOpsCluster();
});
afterAll(() => cluster[Symbol.asyncDispose]());

const APPS = ["wait", "--flux-kustomization", "apps"];
const CHART = ["wait", "--flux-helmrelease", "shop"];
const SHOP = ["wait", "--argocd-app", "shop"];
const DIGEST = `sha256:${"d4".repeat(32)}`;
const [apps, here, absent] = [kustomization("apps"), configMap("here"), configMap("absent")];

const at = (revision) => (revision ? ["--revision", revision] : []);
const stateOf = ({ state, degraded }) => (degraded ? "degraded" : state);
const causesOf = ({ causes }) => causes.map(({ message }) => message).join("\n");

const BY_CHART_REF = { chart: undefined, chartRef: { kind: "OCIRepository", name: "shop" } };

function createSource(ns, type, artifact, observedGeneration = 1) {
  const status = { observedGeneration, artifact, conditions: [condition("Ready", "True", "Succeeded")] };
  return createWithStatus(ns, { ...type, metadata: { name: "shop" } }, status);
}

async function stage() {
  const ns = await cluster.freshNamespace();
  await ns.create(here);
  return ns;
}

/** Makes the Pod of the Deployment `web` crash. It counts as the Deployment's only once that has a current status. */
async function crashWeb(ns) {
  await afflict(ns, await ns.pods("app=web"), crashLoop());
  await eventually(async () => (await ns.get(deployment("web"))).status.observedGeneration);
}

/** The release's own result, and whether its one object was judged too. */
function expectVerdict({ json }, state, message, judgesObjects) {
  const [own, ...listed] = json.results;
  expect([stateOf(own), own.message, listed.length]).toEqual([
    state,
    expect.stringMatching(message),
    Number(judgesObjects),
  ]);
}

describe("a Kustomization", () => {
  const run = (commit, lastReconciledStatus) => ({
    lastReconciledStatus,
    metadata: { revision: `main@sha1:${commit}` },
  });
  const stalled = {
    conditions: [
      condition("Stalled", "True", "AccessDenied", "no access"),
      condition("Ready", "False", "AccessDenied", "no access"),
    ],
  };
  const fromOci = {
    lastAttemptedRevision: `latest@${DIGEST}`,
    lastAppliedRevision: `latest@${DIGEST}`,
    lastAppliedOriginRevision: `main@sha1:${NEW}`,
  };
  const blocked = {
    conditions: [condition("Ready", "False", "DependencyNotReady", "dependency 'infra' is not ready")],
  };
  const brokenBuild = retrying(NEW, "BuildFailed", "bad YAML");
  const wrongPath = {
    conditions: [
      condition(
        "Reconciling",
        "True",
        "ProgressingWithRetry",
        `Fetching manifests for revision main@sha1:${NEW} with a`,
      ),
      condition("Ready", "False", "ArtifactFailed", "kustomization path not found"),
    ],
  };

  test.concurrent.each([
    ["applied, by a short commit in capitals", {}, OLD.slice(0, 7).toUpperCase(), "passed", /Ready/, true],
    ["at another commit", {}, NEW, "pending", `^wanted ${NEW}, saw main@sha1:${OLD}$`, false],
    ["an OCI artifact by digest", fromOci, DIGEST, "passed", /Ready/, true],
    ["an OCI artifact by its commit", fromOci, NEW, "passed", /Ready/, true],
    ["a build that fails", brokenBuild, NEW, "degraded", /bad YAML/, false],
    ["another commit's build that fails", brokenBuild, NEWER, "pending", /^wanted.*bad YAML/, false],
    ["a later commit's build that fails", brokenBuild, OLD, "passed", /^applied/, true],
    ["a commit that lacks the path", wrongPath, NEW, "degraded", /^Ready.*path not found/, false],
    ["a later commit that lacks the path", wrongPath, OLD, "passed", /^applied/, true],
    [
      "a later build that fails, after an apply that failed",
      { ...brokenBuild, history: [run(NEWER, "HealthCheckFailed"), run(OLD, "ReconciliationSucceeded")] },
      OLD,
      "pending",
      /^wanted/,
      false,
    ],
    ["a failed health check", retrying(NEW, "HealthCheckFailed", "timeout"), NEW, "degraded", /timeout/, true],
    ["applied over by a later commit", retrying(NEW, "HealthCheckFailed", "timeout"), OLD, "pending", /^wanted/, false],
    ["stalled", stalled, OLD, "failed", /no access/, true],
    ["stalled at another commit", stalled, NEW, "pending", /^wanted.*no access/, false],
    [
      "Ready before the revision is recorded",
      { lastAttemptedRevision: `main@sha1:${NEW}` },
      NEW,
      "pending",
      /not recorded/,
      false,
    ],
    ["blocked by a dependency after applying the commit", blocked, OLD, "passed", /^applied/, true],
    ["blocked by a dependency before the commit", blocked, NEW, "pending", /^wanted.*dependency/, false],
    ["blocked by a dependency, with no --revision", blocked, "", "pending", /dependency/, true],
    ["the periodic check", fetching(OLD), "", "passed", /checking it again/, true],
    ["fetching a new commit", fetching(NEW), "", "pending", /in progress/, true],
    [
      "retrying a failed apply",
      { ...fetching(OLD), history: [run(OLD, "ReconciliationFailed")] },
      "",
      "pending",
      /in progress/,
      true,
    ],
    ["a new spec under way", { ...fetching(OLD), observedGeneration: -1 }, "", "pending", /in progress/, true],
    ["a bad entry", { inventory: { entries: [{ id: "web", v: "v1" }] } }, "", "error", /entries\[0\]/, false],
    ["entries that are no list", { inventory: { entries: "web" } }, "", "error", /entries is not a list/, false],
    ["Ready with no inventory", { inventory: null }, "", "error", /no status.inventory/, false],
  ])("%s", async (_, change, revision, state, message, judgesObjects) => {
    const ns = await stage();
    const dependent = kustomization("apps", { dependsOn: [{ name: "infra" }] });
    await createWithStatus(ns, dependent, { ...applied(ns, OLD, [here]), ...change });
    const result = await ns.tazuna([...APPS, ...at(revision), ...ONCE]);
    expectVerdict(result, state, message, judgesObjects);
    expect(result.code).toBe({ passed: 0, error: 4 }[state] ?? 1);
  });

  test.concurrent("a failure goes through nested releases and a cycle, down to the container", async () => {
    const ns = await stage();
    const [team, chart, web] = [kustomization("team"), helmRelease("shop"), deployment("web")];
    const role = object("rbac.authorization.k8s.io/v1", "ClusterRole", `${ns.name}:reader`);
    await ns.createAll([web, role]);
    await createWithStatus(ns, apps, applied(ns, OLD, [apps, team, role]));
    await createWithStatus(ns, team, applied(ns, OLD, [apps, chart]));
    await createWithStatus(ns, chart, released(ns, "1.0.0", [web]));
    await crashWeb(ns);
    const result = await ns.tazuna([...APPS, ...ONCE]);
    expect(states(result)).toEqual([
      1,
      "Kustomization/apps passed",
      "Kustomization/team passed",
      "HelmRelease/shop passed",
      "Deployment/web pending",
      `ClusterRole/${ns.name}:reader passed`,
    ]);
    const release = `Flux HelmRelease ${ns.name}/shop, revision 1.0.0`;
    expect(result.json.results[0]).toMatchObject({ rule: "catalog", revision: `main@sha1:${OLD}` });
    expect(result.json.results[3]).toMatchObject({ release, revision: "1.0.0" });
    expect(causesOf(result.json.results[3])).toContain("CrashLoopBackOff");
    expect((await ns.tazuna([...APPS, "--wait", "0"])).stdout).toContain(`(listed by ${release})`);
    expect((await ns.tazuna([...APPS, "--exclude", "kustomization/team", ...ONCE])).code).toBe(0);
  });

  test.concurrent("a wait that starts early passes once every release of the same source is at the commit", async () => {
    const ns = await stage();
    const [team, vendor] = [
      kustomization("team"),
      kustomization("vendor", { sourceRef: { kind: "GitRepository", name: "other" } }),
    ];
    using waiting = ns.start([...APPS, ...at(NEW), ...JSON_OUTPUT]);
    await waiting.untilStderr("not found");
    await createWithStatus(ns, team, applied(ns, OLD, [here]));
    await createWithStatus(ns, vendor, applied(ns, OLD, [here]));
    await createWithStatus(ns, apps, applied(ns, OLD, [absent]));
    await waiting.untilStderr(/apps.*wanted b2\w+, saw main/);
    await ns.patchStatus(apps, applied(ns, NEW, [team, vendor]));
    await waiting.untilStderr(/team.*wanted b2\w+, saw main/);
    await ns.patchStatus(team, applied(ns, NEW, [here]));
    const { code, json } = await waiting.exited;
    expect([code, json.warnings]).toEqual([0, []]);
  });

  test.concurrent.each([
    ["Revision", 1],
    ["ChartVersion", 0],
  ])("a nested HelmRelease of the same source and the commit before, with the strategy %s", async (strategy, code) => {
    const ns = await stage();
    const chart = helmRelease("shop");
    chart.spec.chart.spec.reconcileStrategy = strategy;
    await createWithStatus(ns, apps, applied(ns, NEW, [chart]));
    await createWithStatus(ns, chart, released(ns, `1.0.0+${OLD.slice(0, 12)}`, [here]));
    expect((await ns.tazuna([...APPS, ...at(NEW), ...ONCE])).code).toBe(code);
    await ns.patchStatus(chart, released(ns, `1.0.0+${NEW.slice(0, 12)}`, [here]));
    expect((await ns.tazuna([...APPS, ...at(NEW), ...ONCE])).code).toBe(0);
  });

  test.concurrent("an OCI artifact is known by its commit before it is applied, and after its source has moved on", async () => {
    const ns = await stage();
    const fromRegistry = kustomization("apps", { sourceRef: { kind: "OCIRepository", name: "shop" } });
    const artifact = (digest, commit) => ({
      revision: `latest@${digest}`,
      metadata: { "org.opencontainers.image.revision": `main@sha1:${commit}` },
    });
    const failure = (message) => ({
      ...retrying(NEW, "BuildFailed", message),
      lastAttemptedRevision: `latest@${DIGEST}`,
    });
    await createSource(ns, OCI_REPOSITORY, artifact(DIGEST, NEW));
    await createWithStatus(ns, fromRegistry, { ...applied(ns, OLD, [here]), ...failure("no variable") });
    expectVerdict(await ns.tazuna([...APPS, ...at(NEW), ...ONCE]), "degraded", /no variable/, false);
    using waiting = ns.start([...APPS, ...at(NEW), ...JSON_OUTPUT]);
    await waiting.untilStderr("no variable");
    const source = { ...OCI_REPOSITORY, metadata: { name: "shop" } };
    await ns.patchStatus(source, { artifact: artifact(`sha256:${"e5".repeat(32)}`, NEWER) });
    await ns.patchStatus(apps, failure("still none"));
    await waiting.untilStderr("still none");
    await ns.patchStatus(apps, { ...applied(ns, NEW, [here]), ...fromOci });
    expect((await waiting.exited).code).toBe(0);
  });

  test.concurrent.each([
    [{ annotations: { "kustomize.toolkit.fluxcd.io/reconcile": "disabled" } }, "skipped"],
    [{ labels: { "kustomize.toolkit.fluxcd.io/ssa": "Ignore" } }, "skipped"],
    [{ annotations: { "kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent" } }, "pending"],
  ])("an unready object with %j is %s", async (metadata, state) => {
    const ns = await stage();
    await ns.create(deployment("web", { metadata }));
    await createWithStatus(ns, apps, applied(ns, OLD, [deployment("web")]));
    expect(states(await ns.tazuna([...APPS, ...ONCE]))).toContain(`Deployment/web ${state}`);
  });

  test.concurrent("a nested release that Flux is told to leave alone is skipped, unless it is the one named", async () => {
    const ns = await stage();
    const chart = helmRelease("shop", { suspend: true });
    chart.metadata.annotations = { "kustomize.toolkit.fluxcd.io/reconcile": "disabled" };
    await createWithStatus(ns, chart, released(ns, "1.0.0", [absent]));
    await createWithStatus(ns, apps, applied(ns, OLD, [chart]));
    const nested = await ns.tazuna([...APPS, ...ONCE]);
    expect(states(nested)).toEqual([0, "Kustomization/apps passed", "HelmRelease/shop skipped"]);
    expect(states(await ns.tazuna([...CHART, ...ONCE]))).toContain("ConfigMap/absent pending");
  });

  test.concurrent("a nested one is pending while its own source is ahead of it", async () => {
    const ns = await stage();
    const nested = kustomization("nested", { sourceRef: { kind: "OCIRepository", name: "shop" } });
    await createSource(ns, OCI_REPOSITORY, { revision: `v2@sha256:${"e5".repeat(32)}` });
    await createWithStatus(ns, nested, { ...applied(ns, NEW, [here]), ...fromOci });
    await createWithStatus(ns, apps, applied(ns, NEW, [nested]));
    expect(states(await ns.tazuna([...APPS, ...at(NEW), ...ONCE]))).toContain("Kustomization/nested pending");
  });

  test.concurrent("a ResourceSet that it lists is followed", async () => {
    const ns = await stage();
    const set = { ...RESOURCE_SET, metadata: { name: "set" } };
    await createWithStatus(ns, set, applied(ns, NEW, [absent]));
    await createWithStatus(ns, apps, applied(ns, NEW, [set]));
    expect(states(await ns.tazuna([...APPS, ...ONCE])).slice(2)).toEqual([
      "ResourceSet/set passed",
      "ConfigMap/absent pending",
    ]);
  });

  test.concurrent("an earlier revision's Event is not a cause", async () => {
    const ns = await stage();
    await createWithStatus(ns, apps, { ...applied(ns, OLD, [here]), ...retrying(NEW, "BuildFailed", "bad YAML") });
    const involvedObject = { ...apps, metadata: undefined, spec: undefined, name: "apps", namespace: ns.name };
    const event = (commit) =>
      object("v1", "Event", commit, {
        metadata: { annotations: { "kustomize.toolkit.fluxcd.io/revision": `main@sha1:${commit}` } },
        ...{ involvedObject, type: "Warning", reason: commit, message: `about ${commit}` },
      });
    await ns.createAll([OLD, NEW].map(event));
    const [own] = (await ns.tazuna([...APPS, ...ONCE])).json.results;
    expect(causesOf(own).match(/about \w+/g)).toEqual([`about ${NEW}`]);
  });

  test.concurrent("a commit that is replaced during the wait fails it", async () => {
    const ns = await stage();
    await createWithStatus(ns, apps, applied(ns, NEW, [absent]));
    using waiting = ns.start([...APPS, ...at(NEW), ...JSON_OUTPUT]);
    await waiting.untilStderr(/passed +Kustomization/);
    await ns.patchStatus(apps, applied(ns, NEWER, [here]));
    expectVerdict(await waiting.exited, "failed", `replaced by main@sha1:${NEWER}`, false);
  });

  test.concurrent("the retry of a failure that the wait saw is not taken for the periodic check", async () => {
    const ns = await stage();
    await createWithStatus(ns, apps, { ...applied(ns, OLD, [here]), ...retrying(OLD, "BuildFailed", "no variable") });
    using waiting = ns.start(APPS);
    await waiting.untilStderr("no variable");
    await ns.patchStatus(apps, fetching(OLD));
    await waiting.untilStderr("being retried");
    await ns.patchStatus(apps, applied(ns, OLD, [here]));
    expect((await waiting.exited).code).toBe(0);
  });

  test.concurrent("--fail-fast ends the wait on a failure that Flux retries", async () => {
    const ns = await stage();
    await createWithStatus(ns, apps, { ...applied(ns, OLD, [here]), ...brokenBuild });
    const { code, stdout } = await ns.tazuna([...APPS, ...at(NEW), "--fail-fast=100ms"]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/bad YAML.*stays degraded/)]);
  });

  test.concurrent("a suspended dependency and a source that cannot be fetched are named", async () => {
    const ns = await stage();
    await createWithStatus(ns, kustomization("apps", { dependsOn: [{ name: "infra" }] }), blocked);
    await createWithStatus(ns, kustomization("infra", { suspend: true }), { observedGeneration: -1 });
    await createWithStatus(
      ns,
      { ...GIT_REPOSITORY, metadata: { name: "fleet" } },
      { conditions: [condition("Ready", "False", "GitOperationFailed", "authentication required")] },
    );
    const { json } = await ns.tazuna([...APPS, "--flux-kustomization", "infra", ...ONCE]);
    expect(json.results[0].message).toContain("dependency 'infra' is not ready");
    expect(causesOf(json.results[0])).toMatch(/fleet.*authentication required.*infra.*suspended/s);
    expect(json.results[1]).toMatchObject({ state: "pending", message: expect.stringContaining("it is suspended") });
  });

  test.concurrent("a Job that is gone is skipped with a warning, but only once the release is Ready", async () => {
    const ns = await stage();
    await createWithStatus(ns, apps, applied(ns, OLD, [job("migrate")]));
    const ready = await ns.tazuna([...APPS, ...ONCE]);
    expect(states(ready)).toEqual([0, "Kustomization/apps passed", "Job/migrate skipped"]);
    expect(ready.json.warnings).toEqual([expect.stringContaining("ttlSecondsAfterFinished")]);
    await ns.patchStatus(apps, fetching(NEW));
    expect(states(await ns.tazuna([...APPS, ...ONCE]))).toContain("Job/migrate pending");
  });

  test.concurrent("objects on another cluster are not looked for here", async () => {
    const ns = await stage();
    await createWithStatus(
      ns,
      kustomization("apps", { kubeConfig: { secretRef: { name: "edge" } } }),
      applied(ns, OLD, [absent]),
    );
    await ns.create(application("shop", OLD, { resources: [resource(ns, absent)] }, { destination: { name: "edge" } }));
    const result = await ns.tazuna([...APPS, "--argocd-app", "shop", ...ONCE]);
    expect(states(result)).toEqual([0, "Kustomization/apps passed", "Application/shop passed"]);
    expect(result.json.warnings).toEqual(Array(2).fill(expect.stringContaining("another cluster")));
  });

  test.concurrent("healthCheckExprs judge its objects, below the user's definitions", async () => {
    const ns = await stage();
    const listed = configMap("flags", { data: { state: "broken" } });
    const checks = (entry) => ({ healthCheckExprs: [{ apiVersion: "v1", kind: "ConfigMap", ...entry }] });
    await ns.create(listed);
    await createWithStatus(
      ns,
      kustomization("apps", checks({ current: "data.state == 'ok'", failed: "data.state == 'broken'" })),
      applied(ns, OLD, [listed]),
    );
    await createWithStatus(ns, kustomization("typo", checks({ current: "data.state ==" })), applied(ns, OLD, [listed]));
    const own = tempFile("own.yaml", kustomization("own", checks({ current: "true" })));
    const { json } = await ns.tazuna([...APPS, ...ONCE]);
    expect(json.results[1]).toMatchObject({ degraded: true, ruleSource: `Kustomization ${ns.name}/apps` });
    expect((await ns.tazuna([...APPS, "--readiness-file", own, ...ONCE])).code).toBe(0);
    const typo = await ns.tazuna(["wait", "--flux-kustomization", "typo", ...ONCE]);
    expect([typo.code, typo.json.results[1].message]).toEqual([4, expect.stringContaining("healthCheckExprs")]);
  });
});

describe("a HelmRelease", () => {
  const rolledBack = (ns) => ({
    lastAttemptedRevision: "2.0.0",
    lastAttemptedReleaseAction: "upgrade",
    upgradeFailures: 1,
    history: [snapshot(ns, 3, "1.0.0"), snapshot(ns, 2, "2.0.0", "failed")],
    conditions: [
      condition("Ready", "False", "RollbackSucceeded", "Helm rollback succeeded"),
      condition("Released", "False", "UpgradeFailed", "context deadline exceeded"),
      condition("Remediated", "True", "RollbackSucceeded", "Helm rollback succeeded"),
    ],
  });
  const reconciling = (message, ready) => () => ({
    conditions: [
      condition("Reconciling", "True", "Progressing", message),
      condition("Ready", ready, "Progressing", message),
    ],
  });
  const fromCommit = (ns) => released(ns, `1.0.0+${NEW.slice(0, 12)}`, [here]);
  const fromDigest = (ns) => ({
    ...released(ns, `1.0.0+${DIGEST.slice(7, 19)}`, [here]),
    lastAttemptedRevisionDigest: DIGEST,
  });
  const same = () => ({});

  test.concurrent.each([
    ["by version", same, {}, "v1.0.0", "passed", /Ready/, true],
    ["by a version that only starts alike", same, {}, "1.0", "pending", /^wanted 1.0, saw 1.0.0/, false],
    ["by version, with Flux's build metadata", fromCommit, {}, "1.0.0", "passed", /Ready/, true],
    ["by the commit in its version", fromCommit, {}, NEW, "passed", /Ready/, true],
    ["by another commit", fromCommit, {}, OLD, "pending", /^wanted/, false],
    ["by its OCI digest", fromDigest, {}, DIGEST, "passed", /Ready/, true],
    ["by another digest", fromDigest, {}, `sha256:${"e5".repeat(32)}`, "pending", /^wanted/, false],
    ["by number", same, {}, "1", "passed", /Ready/, true],
    ["by a number to come", same, {}, "2", "pending", /^wanted 2, saw 1/, false],
    [
      "by a number that has been passed",
      rolledBack,
      {},
      "2",
      "failed",
      /revision 2 failed, and has been replaced by revision 3/,
      false,
    ],
    ["rolled back", rolledBack, {}, "2.0.0", "failed", /rollback.*deadline exceeded/, false],
    [
      "rolled back, with a retry left",
      rolledBack,
      { upgrade: { remediation: { retries: 1 } } },
      "2.0.0",
      "degraded",
      /deadline exceeded/,
      false,
    ],
    [
      "uninstalled after its last upgrade, to be installed afresh",
      (ns) => ({ ...rolledBack(ns), conditions: [condition("Ready", "False", "UninstallSucceeded")] }),
      { upgrade: { remediation: { strategy: "uninstall" } } },
      "2.0.0",
      "degraded",
      /UninstallSucceeded/,
      false,
    ],
    ["rolled back from another version", rolledBack, {}, "3.0.0", "pending", /^wanted 3.0.0/, false],
    [
      "the periodic check",
      reconciling("Fulfilling prerequisites", "True"),
      {},
      "",
      "passed",
      /checking it again/,
      true,
    ],
    [
      "a forced upgrade",
      reconciling("Running 'upgrade' action with timeout of 5m0s", "Unknown"),
      {},
      "",
      "pending",
      /upgrade/,
      true,
    ],
    ["a history that cannot be read", () => ({ history: [{ name: "shop" }] }), {}, "", "error", /history\[0\]/, false],
    ["a chart's name that is not text", () => ({ helmChart: 1 }), {}, "", "error", /helmChart is not text/, false],
    ["an action that is not text", () => ({ lastAttemptedReleaseAction: 1 }), {}, "", "error", /is not text/, false],
  ])("%s", async (_, change, spec, revision, state, message, judgesObjects) => {
    const ns = await stage();
    await createWithStatus(ns, helmRelease("shop", spec), { ...released(ns, "1.0.0", [here]), ...change(ns) });
    expectVerdict(await ns.tazuna([...CHART, ...at(revision), ...ONCE]), state, message, judgesObjects);
  });

  const failing = (reason, ...more) => ({ conditions: [condition("Ready", "False", reason), ...more] });
  const gaveUp = failing("UpgradeFailed", condition("Stalled", "True", "RetriesExceeded"));
  const [released1, fetched2] = [`1.0.0@${DIGEST}`, `2.0.0@sha256:${"e5".repeat(32)}`];

  test.concurrent.each([
    ["has the chart that is released", {}, released1, 1, "passed", /Ready/],
    ["has a newer chart", {}, fetched2, 1, "pending", /^OCIRepository shop is at 2.0.0@/],
    ["has a new spec", {}, released1, -1, "pending", /^OCIRepository shop has changed/],
    ["has the chart that failed", gaveUp, released1, 1, "failed", /RetriesExceeded/],
    ["has a newer chart than the one that failed", gaveUp, fetched2, 1, "pending", /last attempt was of sha256:d4/],
    ["has a newer chart, which bad values keep out", failing("ValuesError"), fetched2, 1, "degraded", /ValuesError/],
  ])("below a commit, when its OCIRepository %s", async (_, change, revision, observedGeneration, state, message) => {
    const ns = await stage();
    const chart = helmRelease("shop", BY_CHART_REF);
    await createSource(ns, OCI_REPOSITORY, { revision }, observedGeneration);
    await createWithStatus(ns, apps, applied(ns, NEW, [chart]));
    await createWithStatus(ns, chart, { ...fromDigest(ns), ...change });
    const [, own] = (await ns.tazuna([...APPS, ...at(NEW), ...ONCE])).json.results;
    expect([stateOf(own), own.message]).toEqual([state, expect.stringMatching(message)]);
  });

  test.concurrent.each([
    ["GitRepository", "v1.0.0", "", 0],
    ["GitRepository", "1.1.0", "", 1],
    ["GitRepository", "1.1.0", "1.0.0", 0],
    ["HelmRepository", "1.0.0-retagged", "", 0],
  ])("at 1.0.0, with its chart from a %s at %s and --revision %j, exits %d", async (kind, revision, wanted, code) => {
    const ns = await stage();
    const chart = helmRelease("shop");
    chart.spec.chart.spec.sourceRef.kind = kind;
    await createSource(ns, HELM_CHART, { revision });
    await createWithStatus(ns, chart, { ...released(ns, "1.0.0", [here]), helmChart: `${ns.name}/shop` });
    expect((await ns.tazuna([...CHART, ...at(wanted), ...ONCE])).code).toBe(code);
  });

  test.concurrent("is degraded while its chart cannot be built, though it is Ready on the old one", async () => {
    const ns = await stage();
    await createSource(ns, HELM_CHART, { revision: "1.0.0" });
    await ns.patchStatus(
      { ...HELM_CHART, metadata: { name: "shop" } },
      { conditions: [condition("BuildFailed", "True", "ChartPackageError")] },
    );
    await createWithStatus(ns, helmRelease("shop"), { ...released(ns, "1.0.0", [here]), helmChart: `${ns.name}/shop` });
    expectVerdict(await ns.tazuna([...CHART, ...ONCE]), "degraded", /HelmChart shop/, true);
  });

  test.concurrent.each([
    [{ upgrade: { crds: "Skip" } }, "skipped"],
    [{ install: { crds: "Skip" } }, "pending"],
    [{}, "pending"],
  ])("after an upgrade with %j, a CRD of its inventory that is absent is %s", async (spec, state) => {
    const ns = await stage();
    const crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com");
    const status = { ...released(ns, "1.0.0", [crd, absent]), lastAttemptedReleaseAction: "upgrade" };
    await createWithStatus(ns, helmRelease("shop", spec), status);
    expect(states(await ns.tazuna([...CHART, ...ONCE])).slice(2)).toEqual([
      `CustomResourceDefinition/widgets.example.com ${state}`,
      "ConfigMap/absent pending",
    ]);
  });

  test.concurrent.each([
    ["install", () => ({})],
    ["upgrade", (ns) => released(ns, "1.0.0", [here])],
  ])("while Helm's %s waits, the workload that holds it up is the cause", async (action, before) => {
    const ns = await stage();
    const labels = { "helm.toolkit.fluxcd.io/name": "shop", "helm.toolkit.fluxcd.io/namespace": ns.name };
    await ns.createAll([deployment("web", { metadata: { labels } }), deployment("other")]);
    const running = reconciling(`Running '${action}' action with timeout of 5m0s`, "Unknown")();
    await createWithStatus(ns, helmRelease("shop"), { ...before(ns), ...running, lastAttemptedRevision: "2.0.0" });
    await crashWeb(ns);
    const { json } = await ns.tazuna([...CHART, ...at("2.0.0"), ...ONCE]);
    expect(json.results).toHaveLength(1);
    expect(causesOf(json.results[0])).toMatch(/Deployment web: 0 of.*CrashLoopBackOff/s);
    expect(causesOf(json.results[0])).not.toContain("other");
  });

  test.concurrent.each([
    [CHART],
    [["wait", "helmrelease/shop"]],
    [["wait", "helmrelease/shop", "--for=condition=Ready"]],
  ])("a Secret that Helm's error quotes is not printed by %j", async (args) => {
    const ns = await stage();
    const quoted = JSON.stringify(JSON.stringify({ apiVersion: "v1", data: { password: "aHVudGVyMg==" } }));
    const error = `Helm upgrade failed: cannot patch "db" with kind Secret: "" is invalid: patch: Invalid value: ${quoted}`;
    const conditions = ["Ready", "Released"].map((type) =>
      condition(type, "False", "UpgradeFailed", `${type}: ${error}`),
    );
    await createWithStatus(ns, helmRelease("shop"), { ...released(ns, "1.0.0", [here]), conditions });
    const { stdout, stderr } = await ns.tazuna([...args, "--wait", "1500ms", "-o", "github"]);
    expect(stdout + stderr).toContain('cannot patch "db"');
    expect(stdout + stderr).not.toContain("aHVudGVy");
  });

  test.concurrent("a first install that Flux has uninstalled for good is exit 1, with Helm's reason", async () => {
    const ns = await stage();
    await createWithStatus(ns, helmRelease("shop", { install: { remediation: { remediateLastFailure: true } } }), {
      lastAttemptedRevision: "1.0.0",
      lastAttemptedReleaseAction: "install",
      installFailures: 1,
      history: [snapshot(ns, 1, "1.0.0", "uninstalled")],
      conditions: [
        condition("Ready", "False", "UninstallSucceeded", "Helm uninstall succeeded"),
        condition("Released", "False", "InstallFailed", "context deadline exceeded"),
      ],
    });
    expectVerdict(await ns.tazuna([...CHART, ...at("1.0.0"), ...JSON_OUTPUT]), "failed", /deadline exceeded/, false);
  });

  const helmRecord = (fields) =>
    object("v1", "Secret", "sh.helm.release.v1.shop.v1", {
      metadata: { labels: { owner: "helm", name: "shop", version: "1" } },
      stringData: {
        release: gzipSync(
          JSON.stringify({ info: { status: "deployed", last_deployed: "2020-01-01T00:00:00Z" }, ...fields }),
        ).toString("base64"),
      },
    });

  test.concurrent("of its inventory, an absent object that Helm never applied is skipped", async () => {
    const ns = await stage();
    await ns.create(helmRecord({ manifest: JSON.stringify(absent) }));
    await createWithStatus(ns, helmRelease("shop"), released(ns, "1.0.0", [absent, configMap("in-crds")]));
    expect(states(await ns.tazuna([...CHART, ...ONCE])).slice(2)).toEqual([
      "ConfigMap/absent pending",
      "ConfigMap/in-crds skipped",
    ]);
  });

  test.concurrent.each([
    ["other values", "image: {tag: v2, pull: yes}", {}, "pending"],
    ["a key fewer", "image: {tag: v1}", {}, "pending"],
    ["the same values, written anew", "# new\nimage:\n  pull: true\n  tag: v1\nreplicas: 9", {}, "passed"],
    ["other values, while it is suspended", "image: {tag: v2}", { suspend: true }, "passed"],
    ["no YAML", "image: [", {}, "passed"],
  ])("is judged against Helm's record when valuesFrom has %s", async (_, text, spec, state) => {
    const ns = await stage();
    const config = { image: { tag: "v1", pull: true, name: "web" }, password: "hunter2", replicas: 2 };
    await ns.createAll([
      helmRecord({ config }),
      configMap("values", { data: { "values.yaml": text } }),
      object("v1", "Secret", "secrets", { stringData: { own: "password: hunter2" } }),
    ]);
    const valuesFrom = [
      { kind: "ConfigMap", name: "values" },
      { kind: "Secret", name: "secrets", valuesKey: "own" },
      { kind: "ConfigMap", name: "absent", optional: true },
    ];
    const values = { image: { name: "web" }, replicas: 2 };
    await createWithStatus(ns, helmRelease("shop", { valuesFrom, values, ...spec }), released(ns, "1.0.0", [here]));
    expectVerdict(await ns.tazuna([...CHART, ...ONCE]), state, state === "passed" ? /Ready/ : /ConfigMap values/, true);
  });

  test.concurrent.each([
    ["1.2.3+build.5", "passed", true],
    ["1.2.3+build.6", "pending", false],
  ])("an OCI chart whose tag is 1.2.3_build.5, asked for as %s, is %s", async (wanted, state, judgesObjects) => {
    const ns = await stage();
    await createSource(ns, OCI_REPOSITORY, { revision: `1.2.3_build.5@${DIGEST}` });
    const status = { ...released(ns, `1.2.3+${"d4".repeat(6)}`, [here]), lastAttemptedRevisionDigest: DIGEST };
    await createWithStatus(ns, helmRelease("shop", BY_CHART_REF), status);
    expectVerdict(await ns.tazuna([...CHART, ...at(wanted), ...ONCE]), state, /./, judgesObjects);
  });

  test.concurrent("with no inventory, its objects are those of the Helm record in the storage namespace", async () => {
    const [ns, storage] = await Promise.all([stage(), cluster.freshNamespace()]);
    const manifest = JSON.stringify(configMap("here", { metadata: { namespace: ns.name } }));
    const record = gzipSync(JSON.stringify({ namespace: ns.name, info: { status: "deployed" }, manifest }));
    const labels = { owner: "helm", name: "shop", version: "1", status: "deployed" };
    await storage.create(
      object("v1", "Secret", "sh.helm.release.v1.shop.v1", {
        metadata: { labels },
        stringData: { release: record.toString("base64") },
      }),
    );
    await createWithStatus(ns, helmRelease("shop"), { ...released(ns, "1.0.0"), storageNamespace: storage.name });
    expect(states(await ns.tazuna([...CHART, ...at("1.0.0"), ...ONCE]))).toEqual([
      0,
      "HelmRelease/shop passed",
      "ConfigMap/here passed",
    ]);
    const { json } = await storage.tazuna(["wait", "--helm-release", "shop", ...at("1"), ...ONCE]);
    expect(json.results).toMatchObject([{ name: "here", state: "passed", revision: "1" }]);
  });
});

describe("an Application", () => {
  const unsynced = { sync: { status: "OutOfSync" } };
  const refused = [
    { kind: "ConfigMap", name: "here", status: "SyncFailed", hookPhase: "Failed", message: "denied by policy" },
  ];
  const hydrated = (drySHA, hydratedSHA) => ({ sourceHydrator: { lastSuccessfulOperation: { drySHA, hydratedSHA } } });
  const failedSync = { ...unsynced, operationState: syncOperation(NEW, "Failed", refused) };
  const withEmptyField = structuredClone(failedSync);
  withEmptyField.operationState.syncResult.source.directory = { jsonnet: {} };

  test.concurrent.each([
    ["synced", {}, NEW, "passed", /Synced/, true],
    ["at another commit", {}, NEWER, "pending", `^wanted ${NEWER}, saw ${NEW}$`, false],
    [
      "one of several sources",
      { sync: { revision: undefined, revisions: ["1.2.0", NEW] } },
      "1.2.0",
      "passed",
      /Synced/,
      true,
    ],
    ["an OCI artifact by digest", { sync: { revision: DIGEST } }, DIGEST, "passed", /Synced/, true],
    ["the commit that was hydrated", hydrated(OLD, NEW), OLD, "passed", /Synced/, true],
    ["a commit that is hydrated, and not synced yet", hydrated(OLD, NEWER), OLD, "pending", /^wanted/, false],
    [
      "compared, but not synced",
      unsynced,
      NEW,
      "pending",
      "^status.sync.status is OutOfSync, status.health.status is Healthy; ConfigMap/here is OutOfSync; automated sync is off$",
      false,
    ],
    [
      "still ill from the commit before",
      { ...unsynced, health: { status: "Degraded" } },
      NEW,
      "pending",
      /not synced yet/,
      false,
    ],
    [
      "still ill while its sync runs",
      { ...unsynced, health: { status: "Degraded" }, operationState: syncOperation(NEW, "Running") },
      NEW,
      "pending",
      /not synced yet/,
      false,
    ],
    ["a failed sync", failedSync, NEW, "failed", /ConfigMap\/here failed: denied by policy/, false],
    ["a failed sync whose source has an empty field", withEmptyField, NEW, "failed", /denied by policy/, false],
    ["a failed sync, with no --revision", failedSync, "", "degraded", /denied by policy/, true],
    [
      "a sync between retries",
      { ...unsynced, operationState: { ...syncOperation(NEW, "Running", refused), retryCount: 1 } },
      NEW,
      "degraded",
      /retried/,
      false,
    ],
    [
      "a later attempt that is under way",
      { ...unsynced, operationState: { ...syncOperation(NEW, "Running"), retryCount: 1, finishedAt: undefined } },
      NEW,
      "pending",
      /under way/,
      false,
    ],
    [
      "an earlier commit's failed sync",
      { operationState: syncOperation(OLD, "Failed", refused) },
      NEW,
      "passed",
      /Synced/,
      true,
    ],
    [
      "a source that cannot be fetched",
      {
        sync: { status: "Unknown", revision: "main" },
        conditions: [{ type: "ComparisonError", message: "repository not found" }],
      },
      NEW,
      "pending",
      /^wanted.*repository not found/,
      false,
    ],
    ["a resource with no name", { resources: [{ kind: "Pod" }] }, "", "error", /resources\[0\]/, false],
  ])("%s", async (_, status, revision, state, message, judgesObjects) => {
    const ns = await stage();
    const resources = [resource(ns, here, { status: status.sync?.status ?? "Synced" })];
    await ns.create(application("shop", NEW, { resources, ...status }));
    expectVerdict(await ns.tazuna([...SHOP, ...at(revision), ...ONCE]), state, message, judgesObjects);
  });

  test.concurrent("hooks, objects due for pruning and those that Argo CD ignores are not waited for", async () => {
    const ns = await stage();
    const ignored = deployment("web", {
      metadata: { annotations: { "argocd.argoproj.io/ignore-healthcheck": "true" } },
    });
    const resources = [
      resource(ns, job("migrate"), { hook: true, status: undefined }),
      resource(ns, configMap("old"), { requiresPruning: true }),
      resource(ns, absent, { status: undefined }),
      resource(ns, ignored),
    ];
    await ns.createAll([ignored, application("shop", NEW, { resources })]);
    expect(states(await ns.tazuna([...SHOP, ...ONCE]))).toEqual([
      0,
      "Application/shop passed",
      "ConfigMap/absent skipped",
      "Deployment/web skipped",
    ]);
  });

  test.concurrent("a repository that cannot be reached does not replace the commit, and a later commit does", async () => {
    const ns = await stage();
    const shop = application("shop", NEW, { resources: [resource(ns, absent)] });
    await ns.create(shop);
    using waiting = ns.start([...SHOP, ...at(NEW), ...JSON_OUTPUT]);
    await waiting.untilStderr(/passed +Application/);
    await ns.patch(shop, { status: { sync: { status: "Unknown", revision: "main" } } });
    await waiting.untilStderr("saw main");
    await ns.patch(shop, { status: { sync: { status: "Synced", revision: NEWER } } });
    expectVerdict(await waiting.exited, "failed", `replaced by ${NEWER}`, false);
  });

  const unbuilt = {
    sync: { status: "Unknown", revision: "main" },
    conditions: [{ type: "ComparisonError", message: "kustomize build failed" }],
  };
  const automated = { syncPolicy: { automated: {} } };
  const syncedWith = (request) => ({ operation: { sync: { revision: OLD, ...request } } });

  test.concurrent.each([
    ["cannot be built", unbuilt, automated, {}, "passed"],
    ["is left for a person to sync", unsynced, {}, {}, "passed"],
    ["is left to sync, and this one is ill", { ...unsynced, health: { status: "Degraded" } }, {}, {}, "degraded"],
    ["is about to be synced", unsynced, automated, {}, "unjudged"],
    ["cannot be built from a new path", unbuilt, { source: { ...SOURCE, path: "other" } }, {}, "unjudged"],
    [
      "is left, and the sync was of some objects",
      unsynced,
      {},
      syncedWith({ resources: [{ name: "here" }] }),
      "unjudged",
    ],
    [
      "is left, and the sync skipped some",
      unsynced,
      {},
      syncedWith({ syncOptions: ["ApplyOutOfSyncOnly=true"] }),
      "unjudged",
    ],
    ["is left, and the last sync failed", unsynced, {}, { phase: "Failed" }, "unjudged"],
    ["is left, and health is from before the sync", unsynced, {}, { finishedAt: "2026-01-01T00:03:00Z" }, "pending"],
  ])("the commit that was synced last, when the one after it %s", async (_, status, spec, sync, state) => {
    const ns = await stage();
    const results = [
      resource(ns, here, { syncPhase: "Sync" }),
      resource(ns, absent, { syncPhase: "Sync", status: "Pruned" }),
      resource(ns, job("migrate"), { syncPhase: "Sync", hookType: "Sync" }),
      resource(ns, object("v1", "Namespace", "made"), { syncPhase: "PreSync" }),
    ];
    const operationState = { ...syncOperation(OLD, "Succeeded", results), ...sync };
    await ns.create(application("shop", NEW, { ...status, history: [{ revision: OLD }], operationState }, spec));
    const result = await ns.tazuna([...SHOP, ...at(OLD), ...ONCE]);
    if (state === "unjudged") expectVerdict(result, "pending", `^wanted ${OLD}`, false);
    else expectVerdict(result, state, `^synced ${OLD}`, true);
    expect(result.json.warnings).toEqual(state === "unjudged" ? [] : [expect.stringContaining("is still applied")]);
  });

  const keptAtOld = (ns, listed) => ({
    history: [{ revision: OLD }],
    operationState: syncOperation(OLD, "Succeeded", [resource(ns, listed, { syncPhase: "Sync" })]),
  });

  test.concurrent.each([
    ["Healthy", unsynced, 0],
    ["Missing something", { ...unsynced, health: { status: "Missing" } }, 1],
    ["not compared, as when that cluster is out of reach", unbuilt, 1],
  ])("the commit that was synced last to another cluster, when the Application is %s", async (_, status, code) => {
    const ns = await stage();
    const remote = { destination: { name: "edge" } };
    await ns.create(application("shop", NEW, { ...status, ...keptAtOld(ns, absent) }, remote));
    expect((await ns.tazuna([...SHOP, ...at(OLD), ...ONCE])).code).toBe(code);
  });

  test.concurrent("after a rollback, a nested Application has to be at the earlier commit too", async () => {
    const ns = await stage();
    const child = application("child", NEW, { resources: [resource(ns, here)] });
    await ns.createAll([child, application("shop", NEW, { ...unsynced, ...keptAtOld(ns, child) })]);
    expect(states(await ns.tazuna([...SHOP, ...at(OLD), ...ONCE]))).toEqual([
      1,
      "Application/shop passed",
      "Application/child pending",
    ]);
  });

  test.concurrent.each([
    [{ targetRevision: "HEAD" }, "pending"],
    [{ targetRevision: "refs/heads/main" }, "pending"],
    [{ repoURL: "https://GIT.example.com/Shop/" }, "pending"],
    [{ repoURL: "git@git.example.com:shop.git" }, "pending"],
    [{ repoURL: "ssh://git@git.example.com:22/shop.git" }, "pending"],
    [{ targetRevision: "stable" }, "passed"],
    [{ repoURL: "https://git.example.com/other.git" }, "passed"],
  ])("a nested Application at another commit, whose source has %j, is %s", async (source, state) => {
    const ns = await stage();
    const child = application("child", OLD, {}, { source: { ...SOURCE, ...source } });
    await ns.createAll([child, application("shop", NEW, { resources: [resource(ns, child)] })]);
    expect(states(await ns.tazuna([...SHOP, ...at(NEW), ...ONCE]))[2]).toBe(`Application/child ${state}`);
  });

  test.concurrent("a Git tag that it tracks names its commit", async () => {
    const ns = await stage();
    await ns.create(application("shop", NEW, {}, { source: { ...SOURCE, targetRevision: "v1.2.3" } }));
    const codes = ["v1.2.3", "v1.2.4"].map(async (tag) => (await ns.tazuna([...SHOP, ...at(tag), ...ONCE])).code);
    expect(await Promise.all(codes)).toEqual([0, 1]);
  });

  test.concurrent("--fail-fast ends on a build error that begins during the wait, and not on an earlier one", async () => {
    const ns = await stage();
    const shop = await ns.create(application("shop", OLD, {}, automated));
    using waiting = ns.start([...SHOP, ...at(NEW), "--fail-fast=1s", ...JSON_OUTPUT]);
    await waiting.untilStderr(`saw ${OLD}`);
    await ns.patch(shop, { status: unbuilt });
    expect(states(await waiting.exited)).toEqual([1, "Application/shop failed"]);
    expectVerdict(await ns.tazuna([...SHOP, ...at(NEW), ...ONCE]), "pending", /kustomize build failed/, false);
  });

  test.concurrent("an earlier commit's failed sync is not a cause", async () => {
    const ns = await stage();
    await ns.create(application("shop", NEW, { health: { status: "Progressing" } }));
    const involvedObject = {
      apiVersion: "argoproj.io/v1alpha1",
      kind: "Application",
      name: "shop",
      namespace: ns.name,
    };
    const event = (commit) =>
      object("v1", "Event", commit, {
        involvedObject,
        type: "Warning",
        reason: commit,
        message: `Sync operation to ${commit} failed: no`,
      });
    await ns.createAll([OLD, NEW].map(event));
    const [own] = (await ns.tazuna([...SHOP, ...ONCE])).json.results;
    expect(causesOf(own).match(/to \w+ failed/g)).toEqual([`to ${NEW} failed`]);
  });

  test.concurrent("--latch does not keep it passed once its objects drop out", async () => {
    const ns = await stage();
    const shop = application("shop", NEW, { resources: [resource(ns, absent)] });
    await ns.create({ ...shop, metadata: { name: "shop", finalizers: ["example.com/hold"] } });
    using run = ns.start([...SHOP, "--latch", ...JSON_OUTPUT]);
    await run.untilStderr("absent");
    await ns.delete(shop);
    await run.untilStderr("being deleted");
    expect(states(await run.kill())).toEqual([143, "Application/shop pending"]);
  });

  test.concurrent("a later revision that Argo CD does not name is called one", async () => {
    const ns = await stage();
    await ns.create(application("shop", "", { ...unbuilt, sync: { status: "Unknown" }, ...keptAtOld(ns, here) }));
    const { json } = await ns.tazuna([...SHOP, ...at(OLD), ...ONCE]);
    expect(json.warnings).toEqual([expect.stringContaining("since a later revision failed: kustomize build failed")]);
  });

  test.concurrent.each([
    ["as a release", SHOP],
    ["by its name", ["wait", "application/shop", "--strict"]],
  ])("writes of its status, which raise its generation, do not restart the grace period: %s", async (_, target) => {
    const ns = await stage();
    const shop = application("shop", NEW, { resources: [resource(ns, here)], health: { status: "Degraded" } });
    await ns.create(shop);
    using waiting = ns.start([...target, "--fail-fast=2s", "--wait=40s", ...JSON_OUTPUT]);
    await eventually(async () => {
      await ns.patch(shop, { status: { reconciledAt: new Date().toISOString() } });
      return !waiting.running;
    });
    const { code, json } = await waiting.exited;
    expect([code, json.results[0].message]).toEqual([1, expect.stringContaining("it stays degraded")]);
  });

  test.concurrent.each([
    ["Failed", true],
    ["Succeeded", false],
  ])("a hook that crashed, ended as %s and was deleted is the cause of a failed sync: %p", async (end, isCause) => {
    const ns = await stage();
    const hook = (hookPhase) => [resource(ns, job("migrate"), { hookType: "PreSync", hookPhase })];
    const shop = application("shop", NEW, {
      ...unsynced,
      operationState: syncOperation(NEW, "Running", hook("Running")),
    });
    await ns.createAll([job("migrate"), shop]);
    using waiting = ns.start([...SHOP, ...at(NEW), ...JSON_OUTPUT]);
    await ns.setPodStatus("job-name=migrate", podFailed(7));
    await waiting.untilStderr("exited with 7");
    await ns.delete(job("migrate"));
    await ns.patch(shop, { status: { operationState: syncOperation(NEW, "Failed", hook(end)) } });
    const { code, stdout } = await waiting.exited;
    expect([code, stdout.includes("exited with 7")]).toEqual([1, isCause]);
  });

  test.concurrent.each([
    ["Succeeded", /stays OutOfSync until it is pruned: ConfigMap\/absent is due for pruning$/],
    ["Failed", /stays OutOfSync .* ConfigMap\/absent is due for pruning, and its last sync failed/],
  ])("an object that Argo CD does not prune gets a warning, after a sync that %s", async (phase, warning) => {
    const ns = await stage();
    const resources = [resource(ns, here), resource(ns, absent, { status: "OutOfSync", requiresPruning: true })];
    const operationState = syncOperation(OLD, phase);
    await ns.create(application("shop", NEW, { ...unsynced, resources, operationState }, automated));
    const { code, json } = await ns.tazuna([...SHOP, ...at(NEW), ...ONCE]);
    expect([code, json.warnings]).toEqual([0, [expect.stringMatching(warning)]]);
  });

  test.concurrent("a pass after an earlier commit's failed sync gets a warning", async () => {
    const ns = await stage();
    const status = { resources: [resource(ns, here)], operationState: syncOperation(OLD, "Failed") };
    await ns.create(application("shop", NEW, status));
    const { code, json } = await ns.tazuna([...SHOP, ...at(NEW), ...ONCE]);
    expect([code, json.warnings]).toEqual([0, [expect.stringContaining("its last sync failed")]]);
  });

  test.concurrent.each([
    ["PostSync", [], "degraded"],
    ["PostSync", ["--for-ready"], "passed"],
    ["PreSync", [], "passed"],
  ])("with no sync since a %s hook failed, a later commit under %j is %s", async (syncPhase, flags, state) => {
    const ns = await stage();
    const hook = resource(ns, job("smoke"), { syncPhase, hookType: syncPhase, hookPhase: "Failed" });
    const status = { resources: [resource(ns, here)], operationState: syncOperation(OLD, "Failed", [hook]) };
    await ns.create(application("shop", NEW, status));
    const message = state === "passed" ? /./ : /PostSync hook Job\/smoke failed/;
    expectVerdict(await ns.tazuna([...SHOP, ...at(NEW), ...flags, ...ONCE]), state, message, true);
  });

  test.concurrent("--fail-fast applies to a running hook's container, at the commit that is wanted", async () => {
    const ns = await stage();
    const hook = resource(ns, job("migrate"), { hookType: "PreSync", hookPhase: "Running" });
    const status = { ...unsynced, operationState: syncOperation(NEW, "Running", [hook]) };
    await ns.createAll([job("migrate"), application("shop", NEW, status)]);
    await afflict(ns, await ns.pods("job-name=migrate"), badImage());
    const { code, json } = await ns.tazuna([...SHOP, ...at(NEW), "--fail-fast=100ms", ...JSON_OUTPUT]);
    expect([code, json.results[0].message]).toEqual([1, expect.stringContaining("stays in ImagePullBackOff")]);
    expect((await ns.tazuna([...SHOP, ...at(NEWER), "--fail-fast=100ms", "--wait", "1s"])).code).toBe(3);
  });

  test.concurrent("a failed hook is named, with its container", async () => {
    const ns = await stage();
    const hook = resource(ns, job("smoke"), { hookType: "PostSync", hookPhase: "Failed", message: "backoff limit" });
    await ns.createAll([
      job("smoke"),
      application("shop", NEW, { operationState: syncOperation(NEW, "Failed", [hook]) }),
    ]);
    await afflict(ns, await ns.pods("job-name=smoke"), crashLoop(3));
    const { code, json } = await ns.tazuna([...SHOP, ...at(NEW), ...JSON_OUTPUT]);
    expect([code, json.results[0].message]).toEqual([
      1,
      expect.stringContaining("PostSync hook Job/smoke failed: backoff limit"),
    ]);
    expect(causesOf(json.results[0])).toContain('container "app"');
  });

  test.concurrent("the Applications of an ApplicationSet must be at the commit if they have the same source", async () => {
    const ns = await stage();
    const set = { ...APPLICATION_SET, metadata: { name: "teams" } };
    const team = application("team", OLD, {}, { source: { ...SOURCE, path: "team" } });
    const vendor = application(
      "vendor",
      OLD,
      { resources: [resource(ns, here)] },
      { source: { ...SOURCE, targetRevision: "stable" } },
    );
    await ns.createAll([team, vendor, application("shop", NEW, { resources: [resource(ns, set)] })]);
    await createWithStatus(ns, set, {
      conditions: [{ type: "ResourcesUpToDate", status: "True" }],
      resources: [resource(ns, team), resource(ns, vendor)],
    });
    expect(states(await ns.tazuna([...SHOP, ...at(NEW), ...ONCE]))).toEqual([
      1,
      "Application/shop passed",
      "ApplicationSet/teams passed",
      "Application/team pending",
      "Application/vendor passed",
      "ConfigMap/here passed",
    ]);
  });
});

test.concurrent("the Roles of docs/recipes.md are enough, with no access to Secrets, and each rule is needed", async () => {
  const ns = await stage();
  const page = /^## Flux and Argo CD$.*?^## /ms.exec(readFileSync(join(PROJECT_ROOT, "docs/recipes.md"), "utf8"))[0];
  const rules = [...page.matchAll(/```yaml\n(.*?)```/gs)].flatMap(([, role]) => Bun.YAML.parse(role).rules);
  const chart = helmRelease("shop", BY_CHART_REF);
  await createSource(ns, OCI_REPOSITORY, { revision: `1.0.0@${DIGEST}` });
  await createWithStatus(ns, apps, applied(ns, NEW, [chart]));
  await createWithStatus(ns, chart, released(ns, "1.0.0", [here]));
  await ns.create(application("shop", NEW, { resources: [resource(ns, here)] }));
  const outcomeWith = async (granted) => {
    const user = await ns.newUser([...granted, { apiGroups: [""], resources: ["configmaps"], verbs: ["list"] }]);
    const { code, json } = await user.tazuna([...APPS, "--argocd-app", "shop", ...ONCE]);
    return code || (json.unchecked ?? []);
  };
  const lesser = rules.map((left) => rules.filter((rule) => rule !== left));
  const withoutSources = ["gitrepositories.source.toolkit.fluxcd.io", "ocirepositories.source.toolkit.fluxcd.io"];
  expect(await Promise.all([rules, ...lesser].map(outcomeWith))).toEqual([[], 4, 4, withoutSources, 4]);
});

test.concurrent.each([
  [["deploy/web", "--revision", NEW], "needs exactly one release, and none is given"],
  [["--flux-kustomization", "a", "--argocd-app", "b", "--revision", NEW], "and 2 are given"],
  [["--flux-kustomization", "a", "--revision", ""], "is empty"],
  [["--flux-kustomization", "a", "--revision", "main"], "7 hex digits or more"],
  [["--flux-kustomization", "a", "--revision", "1.0.0"], "cannot be a revision for --flux-kustomization"],
  [["--argocd-app", "a", "--revision", "abc123"], "cannot be a revision for --argocd-app"],
  [["--yoke-release", "a", "--revision", "3"], "--revision cannot be used with --yoke-release"],
  [["--argocd-app", "argocd/shop"], "its namespace with -n"],
  [["--argocd-app", "a", "--for-applied"], "has nothing to compare"],
])("%j is exit 2", async (flags, message) => {
  const { code, stderr } = await tazuna(["wait", "--offline", tempFile("saved.yaml", here), ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
