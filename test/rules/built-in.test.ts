import { describe, expect, test } from "bun:test";
import {
  conditions,
  failingFor,
  job,
  object,
  ownedBy,
  pod,
  service,
  slice,
  statusOf,
  verdictOn,
  viewOf,
} from "./support.ts";

const DELETED = { metadata: { deletionTimestamp: "2025-01-01T00:00:00Z" } };
const BEING_DELETED = "pending: being deleted (deletionTimestamp 2025-01-01T00:00:00Z)";
const STALE = "pending: the spec is at generation 2, and the controller has observed 1";

function table(rows) {
  test.each(rows)("%s", (_, target, verdict, beside = []) => {
    expect(verdictOn(target, { beside })).toEqual(verdict);
    expect(statusOf(target, { beside }).rule).toBe("builtin");
  });
}

/** Three replicas wanted; `counts` are the existing, ready, available and updated ones. */
function workload(kind, counts, ...more) {
  const [replicas, readyReplicas, availableReplicas, updatedReplicas] = counts;
  const status = { observedGeneration: 2, replicas, readyReplicas, availableReplicas, updatedReplicas };
  return object("apps/v1", kind, "web", { metadata: { generation: 2 }, spec: { replicas: 3 }, status }, ...more);
}

const ALL = [3, 3, 3, 3];
const UNOBSERVED = { status: { observedGeneration: 1 } };
const ON_DELETE = { spec: { updateStrategy: { type: "OnDelete" } } };

describe.each(["Deployment", "ReplicaSet", "StatefulSet"])("the replicas of a %s", (kind) => {
  const of = (counts, more = {}) => workload(kind, counts, { status: conditions("Available") }, more);
  table([
    ["all match", of(ALL), "passed: 3 of 3 replicas ready"],
    ["are an old generation's", of(ALL, UNOBSERVED), STALE],
    ["are too few ready", of([3, 1, 1, 3]), "pending: 1 of 3 replicas ready"],
    ["are too few available", of([3, 3, 2, 3]), "pending: 2 of 3 replicas available"],
    [
      "agree with each other but not with the spec",
      of([1, 1, 1, 1]),
      expect.stringMatching(/^pending: 1 of 3 replicas ready/),
    ],
    ["are yet to scale down", of([4, 4, 4, 4]), "pending: 4 replicas for 3 wanted, 4 ready"],
    ["are absent counters, for none wanted", of([], { spec: { replicas: 0 } }), "passed: 0 of 0 replicas ready"],
    ["are 1 by default", of([1, 1, 1, 1], { spec: { replicas: null } }), "passed: 1 of 1 replicas ready"],
  ]);
});

describe("Deployment", () => {
  const of = (counts, available = "Available") => workload("Deployment", counts, { status: conditions(available) });
  table([
    ["not all updated", of([3, 3, 3, 1]), "pending: 1 of 3 replicas updated"],
    ["neither ready nor updated", of([3, 2, 2, 1]), "pending: 2 of 3 replicas ready, 1 of 3 updated"],
    ["an old replica beside the new", of([4, 4, 4, 3]), "pending: 4 replicas for 3 wanted, 1 of them old"],
    ["not Available", of(ALL, "Available=False"), "pending: Available is False"],
    [
      "a stale Available",
      of(ALL, "Available@1"),
      "pending: Available is stale: it is about generation 1, and the spec is at 2",
    ],
    ["being deleted", workload("Deployment", ALL, { status: conditions("Available") }, DELETED), BEING_DELETED],
  ]);
});

describe("ReplicaSet and StatefulSet", () => {
  const partition = (partition) => ({ spec: { updateStrategy: { rollingUpdate: { partition } } } });
  table([
    ["a ReplicaSet has no updated count", workload("ReplicaSet", [3, 3, 3]), "passed: 3 of 3 replicas ready"],
    ["not all updated", workload("StatefulSet", [3, 3, 3, 2]), "pending: 2 of 3 replicas updated"],
    [
      "updated from the partition up",
      workload("StatefulSet", [3, 3, 3, 1], partition(2)),
      "passed: 3 of 3 replicas ready",
    ],
    ["short of the partition", workload("StatefulSet", [3, 3, 3, 1], partition(1)), "pending: 1 of 2 replicas updated"],
    [
      "a partition above the replicas",
      workload("StatefulSet", [3, 3, 3], partition(5)),
      "passed: 3 of 3 replicas ready",
    ],
    ["OnDelete", workload("StatefulSet", [3, 3, 3], ON_DELETE), "passed: 3 of 3 replicas ready"],
    ["OnDelete, and not ready", workload("StatefulSet", [3, 2, 2], ON_DELETE), "pending: 2 of 3 replicas ready"],
  ]);
});

describe("DaemonSet", () => {
  const of = ([currentNumberScheduled, numberReady, numberAvailable, updatedNumberScheduled], more = {}) => {
    const counts = { currentNumberScheduled, numberReady, numberAvailable, updatedNumberScheduled };
    const status = { observedGeneration: 2, desiredNumberScheduled: 3, ...counts };
    return object("apps/v1", "DaemonSet", "agent", { metadata: { generation: 2 }, status }, more);
  };
  table([
    ["all match", of(ALL), "passed: 3 of 3 pods ready"],
    ["an old generation's status", of(ALL, UNOBSERVED), STALE],
    ["not all scheduled", of([2, 3, 3, 3]), "pending: 2 pods for 3 wanted, 3 ready"],
    ["not all ready", of([3, 2, 3, 3]), "pending: 2 of 3 pods ready"],
    ["not all available", of([3, 3, 2, 3]), "pending: 2 of 3 pods available"],
    ["not all updated", of([3, 3, 3, 2]), "pending: 2 of 3 pods updated"],
    ["OnDelete", of([3, 3, 3], ON_DELETE), "passed: 3 of 3 pods ready"],
    ["no node wants it", of([], { status: { desiredNumberScheduled: 0 } }), "passed: 0 of 0 pods ready"],
    [
      "a manifest that was never applied",
      object("apps/v1", "DaemonSet", "agent"),
      "pending: wanted a status, saw none",
    ],
  ]);
});

describe("Namespace", () => {
  const of = (phase, more = {}) => object("v1", "Namespace", "shop", { status: { phase } }, more);
  table([
    ["Active", of("Active"), "passed: Active"],
    ["Terminating", of("Terminating"), "pending: wanted phase Active, saw Terminating"],
    ["no phase", of(undefined), "pending: wanted phase Active, saw none"],
    ["Active, but being deleted", of("Active", DELETED), BEING_DELETED],
  ]);
});

describe("Pod", () => {
  const running = (...written) => pod("web", { status: { phase: "Running", ...conditions(...written) } });
  table([
    ["all three conditions", running("Initialized", "ContainersReady", "Ready"), "passed: ready"],
    [
      "not Initialized",
      running("Initialized=False", "ContainersReady", "Ready"),
      "pending: Running; Initialized is False",
    ],
    [
      "containers not ready",
      running("Initialized", "ContainersReady=False", "Ready"),
      "pending: Running; ContainersReady is False",
    ],
    ["a readiness gate", running("Initialized", "ContainersReady", "Ready=False"), "pending: Running; Ready is False"],
    ["no status", pod("web"), "pending: Pending; wanted Initialized to be True, but there is no such condition yet"],
    ["Succeeded", pod("web", { status: { phase: "Succeeded" } }), "passed: succeeded"],
    [
      "Failed",
      pod("web", { status: { phase: "Failed", reason: "Evicted", message: "low on disk" } }),
      "failed: the Pod failed: Evicted: low on disk",
    ],
    ["Succeeded as it is deleted", pod("web", { ...DELETED, status: { phase: "Succeeded" } }), BEING_DELETED],
    ["Failed as it is deleted", pod("web", { ...DELETED, status: { phase: "Failed" } }), BEING_DELETED],
  ]);
});

describe("Job", () => {
  const failure = conditions({ type: "Failed", status: "True", reason: "DeadlineExceeded", message: "too slow" });
  table([
    ["Complete", job("j", { status: conditions("Complete") }), "passed: complete"],
    ["Failed", job("j", { status: failure }), "failed: the Job failed: DeadlineExceeded: too slow"],
    [
      "Failed wins over Complete",
      job("j", { status: conditions("Complete", "Failed") }),
      "failed: the Job failed: no reason given",
    ],
    [
      "retrying",
      job("j", { spec: { completions: 3 }, status: { succeeded: 1, active: 1, failed: 2 } }),
      "pending: not Complete: 1 of 3 completions, 1 active, 2 failed",
    ],
    ["suspended", job("j", { spec: { suspend: true } }), "pending: not Complete: 0 of 1 completions, suspended"],
    ["Complete outranks deletion", job("j", { ...DELETED, status: conditions("Complete") }), "passed: complete"],
    [
      "Failed outranks deletion",
      job("j", { ...DELETED, status: failure }),
      "failed: the Job failed: DeadlineExceeded: too slow",
    ],
    ["deleted while it runs", job("j", DELETED), BEING_DELETED],
  ]);
});

describe("Service", () => {
  const web = service("web", { metadata: { uid: "2" } });
  const NONE = "pending: 0 EndpointSlices, and at least 1 wanted";
  table([
    [
      "a ready endpoint",
      web,
      "passed: 1 ready endpoint",
      [slice([{ conditions: { ready: true } }, { conditions: { ready: false } }])],
    ],
    ["an endpoint that does not say", web, "passed: 1 ready endpoint", [slice([{}])]],
    ["an empty slice", web, "passed: has an EndpointSlice, but no ready endpoint", [slice(null)]],
    ["another Service's slice", service("api"), NONE, [slice([{}])]],
    ["a slice in another namespace", web, NONE, [slice([{}], { metadata: { namespace: "other" } })]],
    ["the slice of an earlier Service", web, NONE, [slice([{}], ownedBy(service("web", { metadata: { uid: "1" } })))]],
    ["ExternalName", service("web", { spec: { type: "ExternalName" } }), "passed: an ExternalName needs no endpoints"],
  ]);

  test("warns when no endpoint is ready", () => {
    expect(statusOf(web, { beside: [slice([])] }).warning).toBe(
      "Service shop/web has no ready endpoint: its selector app=web matches no running Pod (--strict waits for one)",
    );
    expect(statusOf(web, { beside: [slice([{}])] }).warning).toBeUndefined();
  });

  test("slices that cannot be read are an error", () => {
    expect(verdictOn(web, { view: failingFor("EndpointSlice", "denied", viewOf([web])) })).toBe(
      "error: cannot list EndpointSlice",
    );
  });
});

describe.each([
  ["apiextensions.k8s.io/v1", "CustomResourceDefinition", "Established"],
  ["yoke.cd/v1alpha1", "Airway", "Ready"],
  ["yoke.cd/v1alpha1", "Flight", "Ready"],
  ["yoke.cd/v1", "ClusterFlight", "Ready"],
])("%s %s", (apiVersion, kind, type) => {
  const of = (...written) =>
    object(apiVersion, kind, "x", { metadata: { generation: 2 }, status: conditions(...written) });
  table([
    ["True", of(`${type}@2`), `passed: ${type} is True`],
    [
      "False",
      of({ type, status: "False", reason: "Why", message: "because" }),
      `pending: ${type} is False: because (Why)`,
    ],
    ["stale", of(`${type}@1`), `pending: ${type} is stale: it is about generation 1, and the spec is at 2`],
    ["absent", of("Other"), `pending: wanted ${type} to be True, but there is no such condition yet`],
  ]);
});

test.each([
  ["serving.knative.dev/v1", "Service"],
  ["batch.volcano.sh/v1alpha1", "Job"],
  ["example.com/v1", "Flight"],
])("%s %s only shares a name with a built-in kind", (apiVersion, kind) => {
  expect(statusOf(object(apiVersion, kind, "x")).rule).toBe("assumed");
});
