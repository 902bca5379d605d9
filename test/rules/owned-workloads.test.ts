import { describe, expect, test } from "bun:test";
import { readDefinitionFile } from "../../src/rules/formats/index.ts";
import {
  conditions,
  daemonSet,
  deployment,
  failingFor,
  object,
  ownedBy,
  pod,
  statefulSet,
  statusOf,
  verdictOn,
  viewOf,
} from "./support.ts";

const strict = true;
const resource = (apiVersion, kind, status, spec = {}) =>
  object(apiVersion, kind, "main", { metadata: { uid: "u1", generation: 2 }, spec, status });
const prometheus = (status = conditions("Available@2", "Reconciled@2")) =>
  resource("monitoring.coreos.com/v1", "Prometheus", status);

const ONE_READY = { replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1 };
const workloadOf = (owner, make, observedGeneration) => {
  const { metadata } = ownedBy(owner);
  const status = { ...ONE_READY, ...conditions("Available"), observedGeneration };
  return make("web", { metadata: { ...metadata, uid: "u2", generation: 2 }, status });
};
const changed = (owner, make = statefulSet) => workloadOf(owner, make, 1);
const rolledOut = (owner, make = statefulSet) => workloadOf(owner, make, 2);
const podOf = (workload, status) =>
  pod("web-0", { metadata: { ...ownedBy(workload).metadata, labels: { app: "web" } }, status });

test.each([
  [prometheus(), statefulSet],
  [
    resource("monitoring.coreos.com/v1alpha1", "PrometheusAgent", conditions("Reconciled"), { mode: "DaemonSet" }),
    daemonSet,
  ],
  [resource("k8s.keycloak.org/v2alpha1", "Keycloak", conditions("Ready")), statefulSet],
  [resource("opentelemetry.io/v1beta1", "OpenTelemetryCollector", { scale: { statusReplicas: "1/1" } }), deployment],
  [resource("kibana.k8s.elastic.co/v1", "Kibana", { health: "green" }), deployment],
])("a status that is ahead of its workload does not pass: %j", (owner, make) => {
  const workload = changed(owner, make);
  expect(verdictOn(owner, { strict, beside: [workload] })).toBe(
    `pending: its ${workload.kind} web is not ready: the spec is at generation 2, and the controller has observed 1`,
  );
  expect(statusOf(owner, { strict, beside: [rolledOut(owner, make)] }).state).toBe("passed");
});

test("the workload of an earlier object of the same name does not count", () => {
  const earlier = { ...prometheus(), metadata: { name: "main", uid: "u0" } };
  expect(statusOf(prometheus(), { strict, beside: [changed(earlier)] }).state).toBe("passed");
});

test("without --strict no workload is read", () => {
  const [saved, kindsRead] = [viewOf([prometheus()]), new Set()];
  const view = { ...saved, objects: (query) => kindsRead.add(query.kind.kind) && saved.objects(query) };
  expect(statusOf(prometheus(), { view, graceMs: 0 })).toMatchObject({ state: "passed", rule: "assumed" });
  expect([...kindsRead]).toEqual(["ConfigMap"]);
});

test("workloads that cannot be read do not hide the Pods of another kind", () => {
  const workload = rolledOut(prometheus());
  const crashed = podOf(workload, { containerStatuses: [{ name: "app", state: { terminated: { exitCode: 1 } } }] });
  const view = failingFor("DaemonSet", "denied", viewOf([prometheus(), workload, crashed]));
  expect(verdictOn(prometheus(), { strict, view })).toMatch(/^pending: .*of Pod web-0 has crashed/);
});

describe("--fail-fast", () => {
  const withStuckPod = (owner) => {
    const workload = rolledOut(owner);
    const containerStatuses = [{ name: "app", state: { waiting: { reason: "ImagePullBackOff" } } }];
    return verdictOn(owner, { strict, graceMs: 0, beside: [workload, podOf(workload, { containerStatuses })] });
  };

  test("follows the Pods of its workloads", () => {
    expect(withStuckPod(prometheus(conditions("Available=False@2", "Reconciled@2")))).toMatch(
      /^failed: .*of Pod web-0 stays in ImagePullBackOff/,
    );
  });

  test("gives a Deployment that missed its progress deadline the grace period", () => {
    const kibana = resource("kibana.k8s.elastic.co/v1", "Kibana", { health: "green" });
    const missed = conditions({ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" });
    const beside = [{ ...rolledOut(kibana, deployment), status: { observedGeneration: 2, ...missed } }];
    expect([1000, 0].map((graceMs) => verdictOn(kibana, { strict, graceMs, beside }))).toEqual([
      expect.stringMatching(/^pending: .*ProgressDeadlineExceeded$/),
      expect.stringMatching(/^failed: .*ProgressDeadlineExceeded; it stays degraded/),
    ]);
  });

  test("does not hold Pods against a spec that the operator has yet to see", () => {
    expect(withStuckPod(prometheus(conditions("Available=False@1", "Reconciled@1")))).toStartWith("pending");
  });
});

test("`owns` refuses a kind that is not a workload", () => {
  const text = "kind: ReadinessRules\nrules: [{ kinds: [W.example.com], owns: [Service], steps: [{ ready: 'true' }] }]";
  expect(() => readDefinitionFile({ name: "rules.yaml", text }, {})).toThrow('an entry of owns cannot be "Service"');
});

test("a kind whose rule has `owns: []` reads no workload", () => {
  const issuer = resource("cert-manager.io/v1", "ClusterIssuer", conditions("Ready@2"));
  const [saved, kindsRead] = [viewOf([issuer]), new Set()];
  const view = { ...saved, objects: (query) => kindsRead.add(query.kind.kind) && saved.objects(query) };
  expect(statusOf(issuer, { view, healthy: true })).toMatchObject({ state: "passed", rule: "catalog" });
  expect([...kindsRead]).toEqual(["ConfigMap"]);
});
