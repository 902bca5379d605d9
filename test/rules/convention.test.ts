import { describe, expect, test } from "bun:test";
import {
  conditions,
  configMap,
  customType,
  definitions,
  failingFor,
  object,
  statusOf,
  viewOf,
  widget,
} from "./support.ts";

const strict = true;
const is = (type, status, reason) => ({ type, status, reason });

function answer(target, options) {
  const { state, degraded, message } = statusOf(target, { strict, ...options });
  return `${degraded ? "degraded" : state}: ${message}`;
}

test.each([
  [conditions("Ready"), "passed: Ready is True"],
  [conditions("Ready=False"), "pending: Ready is False"],
  [conditions("Ready=Unknown"), "pending: Ready is Unknown"],
  [conditions("Ready@1"), "pending: Ready is stale: it is about generation 1, and the spec is at 2"],
  [conditions("Ready", "Reconciling"), "pending: Reconciling is True"],
  [conditions("Ready", "Stalled"), "failed: Stalled is True"],
  [conditions("Ready@2", "Stalled@1"), "passed: Ready is True"],
  [conditions("Reconciling=False"), "passed: Reconciling is False"],
  [conditions("Available", "Reconciled"), "passed: Available is True"],
  [conditions("Available", "Degraded"), "degraded: Degraded is True"],
  [conditions("Available", "Degraded=False", "Progressing=False", "Upgradeable=False"), "passed: Available is True"],
  [conditions("Available", "Progressing"), "pending: Progressing is True"],
  [conditions("Available", is("Progressing", "True", "NewReplicaSetAvailable")), "passed: Available is True"],
  [conditions("Available", is("Progressing", "False", "ProgressDeadlineExceeded")), "degraded: Progressing is False"],
  [conditions("Ready", "Synced=False"), "pending: Synced is False"],
  [conditions("Ready", "DatabaseReady=False"), "pending: DatabaseReady is False"],
  [conditions("Ready", is("BackupReady", "False", "NotConfigured")), "passed: Ready is True"],
  [conditions("Ready", "Active=False", "ScalingActive", "NoErrors", "Warning"), "passed: Ready is True"],
  [conditions(is("Ready", "False", "CreateFailed")), "degraded: Ready is False (CreateFailed)"],
  [conditions(is("Ready", "True", "SecretMissing")), "pending: Ready is True (SecretMissing)"],
  [conditions(is("Ready", true)), "passed: Ready is True"],
  [conditions("Ready=False", "Ready"), "passed: Ready is True"],
  [conditions({ type: "SyncError" }), "degraded: SyncError is set"],
  [conditions(is("Running", "True", "Running")), "pending: Running is True"],
  [conditions(is("Running", "True", "Successful")), "passed: Running is True"],
  [{ observedGeneration: 2 }, "passed: the status is current"],
  [{ observedGeneration: 2, phase: "" }, "pending: status.phase is not set"],
  [{ observedGeneration: 2, ...conditions("NotReady") }, "pending: NotReady is True"],
  [
    { observedGeneration: 1, ...conditions("Stalled") },
    "pending: the spec is at generation 2, and the controller has observed 1",
  ],
  [{ observedGeneration: 1, ...conditions("Stalled@2") }, "failed: Stalled is True"],
  [{ observedGeneration: 1, ...conditions("Ready@2") }, "pending: the spec is at generation 2"],
  [{ observedGeneration: -1 }, "pending: the spec is at generation 2, and the controller has observed none yet"],
  [{ observedGeneration: "2", phase: "Healthy" }, "passed: status.phase is Healthy"],
  [{ observedGeneration: "1", phase: "Healthy" }, "pending: the spec is at generation 2"],
  [{ observedGeneration: "7d9f8c", phase: "Healthy" }, "passed: status.phase is Healthy"],
  [{ phase: "Failed", message: "disk full", ...conditions("Ready") }, "degraded: status.phase is Failed: disk full"],
  [{ state: "in_progress" }, "pending: status.state is in_progress"],
  [{ phase: "ProvisioningSucceeded" }, "passed"],
  [{ phase: "WaitingForReady" }, "pending"],
  [{ phase: "Not ready" }, "pending"],
  [{ phase: "Zorp" }, "pending: status.phase is Zorp, a word whose meaning is not known; if that is healthy, give"],
  [{ health: { status: "Healthy" }, sync: { status: "OutOfSync" } }, "pending: status.sync.status is OutOfSync"],
  [{ phase: "Running", previousState: "Failed", history: [{ state: "Failed" }] }, "passed"],
  [{ phase: "Running", members: [{ name: "b", state: "Offline" }] }, "degraded: status.members[b].state is Offline"],
  [{ parents: [conditions("Accepted=False")] }, "pending: status.parents[0]: Accepted is False"],
  [{ ready: true }, "passed: status.ready is true"],
  [{ ready: false, phase: "Running" }, "pending: status.ready is false"],
  [{ ready: "1/3" }, "pending: status.ready is 1/3"],
  [{ ready: true, errors: ["no quota"] }, "degraded: status.errors is no quota"],
  [{ ready: true, error: "", errors: [] }, "passed"],
  [{ replicas: 3, readyReplicas: 2, phase: "Running" }, "pending: 2 of 3 replicas ready"],
  [{ replicas: 3, readyReplicas: 3, updatedReplicas: 1 }, "pending: 1 of 3 replicas updated"],
  [{ replicas: 3, readyReplicas: 3 }, "passed: 3 of 3 replicas ready"],
  [
    { id: "7" },
    "pending: wanted conditions or a state in its status, saw neither; if it will never have one, give its kind a definition, say what to wait for with --for, or leave it out with --exclude",
  ],
  [undefined, "pending: wanted conditions or a state"],
])("%j", (status, wanted) => {
  expect(answer(widget(status))).toStartWith(wanted);
  expect(statusOf(widget(status), { strict }).rule).toBe("convention");
});

test.each([
  ["DatabaseBackup", "pending"],
  ["ScheduledBackup", "passed"],
  ["Database", "passed"],
])("a %s that is Running is %s", (kind, state) => {
  expect(statusOf({ ...widget({ phase: "Running" }), kind }, { strict }).state).toBe(state);
});

test("a definition comes first", () => {
  const beside = [definitions("conditions", { "_.example.com": "Synced" })];
  expect(statusOf(widget(conditions("Synced", "Stalled")), { beside, strict })).toMatchObject({
    state: "passed",
    rule: "wildcard",
  });
});

describe("the CRD", () => {
  function crdWith(version, statusSubresource = true) {
    const { crd } = customType("Widget", { group: "example.com", statusSubresource });
    return { ...crd, spec: { ...crd.spec, versions: [{ ...crd.spec.versions[0], ...version }] } };
  }
  const schema = (status) => ({ schema: { openAPIV3Schema: { type: "object", properties: { status } } } });
  const column = (jsonPath) => ({ additionalPrinterColumns: [{ name: "State", jsonPath }] });

  test("with no status subresource lets an object with no status be assumed ready, but not one that reports trouble", () => {
    const beside = [crdWith({}, false)];
    for (const target of [widget(), configMap("c"), object("batch/v1", "CronJob", "c")]) {
      expect(statusOf(target, { beside, strict })).toMatchObject({ state: "passed", rule: "assumed" });
    }
    expect(answer(widget({ health: { status: "Degraded" } }), { beside })).toStartWith("degraded");
  });

  test.each([
    [schema({ type: "object" }), undefined, "passed: exists; its kind has no status"],
    [schema({ type: "object", properties: { phase: {} } }), undefined, "pending: wanted conditions"],
    [schema({ type: "object", "x-kubernetes-preserve-unknown-fields": true }), undefined, "pending: wanted conditions"],
    [column(".status.lifecycle"), { lifecycle: "Online" }, "passed: status.lifecycle is Online"],
    [column(".status.lifecycle"), { lifecycle: "Broken" }, "degraded: status.lifecycle is Broken"],
    [column('.status.conditions[?(@.type=="Fizzed")].status'), conditions("Fizzed"), "passed: Fizzed is True"],
  ])("%j says what to make of %j", (version, status, wanted) => {
    expect(answer(widget(status), { beside: [crdWith(version)] })).toStartWith(wanted);
  });

  test("that may not be read is done without, with a warning", () => {
    const view = failingFor("CustomResourceDefinition", "denied", viewOf([widget()]));
    expect(statusOf(widget(), { view, strict })).toMatchObject({
      state: "pending",
      warning: expect.stringContaining("without its CRD"),
    });
  });
});
