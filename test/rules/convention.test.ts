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
const FULL = { replicas: 3, readyReplicas: 3, updatedReplicas: 3 };
const is = (type, status, reason) => ({ type, status, reason });

function answer(target, options) {
  const { state, reason, message } = statusOf(target, { strict, ...options });
  return `${reason === "Degraded" ? "degraded" : state}: ${message}`;
}

test.each([
  [conditions("Ready"), "passed: Ready is True"],
  [conditions("Ready=False"), "pending: Ready is False"],
  [conditions("Ready=Unknown"), "pending: Ready is Unknown"],
  [conditions("Ready@1"), "pending: Ready is stale: it is about generation 1, and the spec is at 2"],
  [conditions("Ready", "Reconciling"), "pending: Reconciling is True"],
  [conditions("Ready", "Stalled"), "failed: Stalled is True"],
  [conditions("Ready@2", "Stalled@1"), "pending: Stalled is stale"],
  [conditions("Ready@2", "Upgrading@1"), "pending: Upgrading is stale"],
  [conditions("Ready@2", "Synced=False@1"), "pending: Synced is stale"],
  [conditions("Ready@2", "Degraded=False@1", "Initialized@1"), "passed: Ready is True"],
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
  [conditions(is("Ready", "True", "SecretNotFound")), "pending: Ready is True (SecretNotFound)"],
  [conditions(is("Ready", "True", "NoEndpointsFound")), "pending: Ready is True (NoEndpointsFound)"],
  [conditions("Ready", is("VolumesReady", "True", "NoWarningsFound")), "passed: Ready is True"],
  [conditions("Ready", is("HooksReady", "True", "NoHooksFound")), "passed: Ready is True"],
  [conditions("Ready", is("Updated", "False", "ComponentsUpdating")), "pending: Updated is False"],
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
    "pending: the spec is at generation 2, and the controller has observed 1; last error: Stalled is True",
  ],
  [
    { observedGeneration: 1, phase: "Failed", message: "disk full" },
    "pending: the spec is at generation 2, and the controller has observed 1; last error: status.phase is Failed: disk full",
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
  // Counts
  [{ replicas: 4, desiredReplicas: 2, readyReplicas: 2, updatedReplicas: 2 }, "pending: 2 of 4 replicas updated"],
  [{ phase: "Running", unavailableReplicas: 1 }, "pending: 1 of the replicas unavailable"],
  [{ phase: "Running", desiredWorkerNodes: 4, readyWorkerNodes: 2 }, "pending: 2 of 4 worker nodes ready"],
  [{ machineCount: 2, healthyMachineCount: 2 }, "passed: 2 of 2 machines ready"],
  [{ phase: "Running", proxy: { desired: 3, ready: 1 } }, "pending: status.proxy: 1 of 3 ready"],
  [
    { phase: "Running", pools: [{ name: "a", replicas: 2, updatedReplicas: 2 }] },
    "pending: status.pools[a]: 0 of 2 replicas ready",
  ],
  [{ phase: "Running", replicas: 2, totalAddresses: 9, availableAddresses: 1, total: 9, available: 1 }, "passed"],
  [{ phase: "Running", quorum: { readyVoters: "2/3" } }, "pending: status.quorum.readyVoters is 2/3"],
  // The health of a part, or a first step, is weaker than that of the whole.
  [{ phase: "Zorp", ...conditions("Ready") }, "passed: Ready is True"],
  [{ phase: "Zorp", ...conditions("WidgetReady") }, "passed: WidgetReady is True"],
  [{ phase: "Zorp", ...conditions("DatabaseReady") }, "pending: status.phase is Zorp"],
  [{ phase: "Zorp", replicas: 1, readyReplicas: 1 }, "pending: status.phase is Zorp"],
  [{ phase: "Zorp", cache: { state: "Ready" }, diskStatus: "Ready" }, "pending: status.phase is Zorp"],
  [{ phase: "Zorp", ...conditions("Stalled=False") }, "pending: status.phase is Zorp"],
  [conditions("DatabaseReady"), "passed: DatabaseReady is True"],
  [conditions("Accepted"), "passed: Accepted is True"],
  [conditions("Validated", "Complete=False"), "pending: Complete is False"],
  [{ observedGeneration: 2, ...conditions("Initialized") }, "pending: Initialized is True; if that is healthy"],
  [conditions("Initialized", "DatabaseReady"), "passed: DatabaseReady is True"],
  [{ observedGeneration: 2, plan: { state: "Zorp" } }, "pending: status.plan.state is Zorp; if that is healthy"],
  // Reasons and unusual conditions
  [conditions("Available", is("Progressing", "True", "ReplicaSetUpdated")), "pending: Progressing is True"],
  [conditions(is("Ready", "True", "RestartPending")), "pending: Ready is True (RestartPending)"],
  [conditions(is("Ready", "True", "NoPendingChanges")), "passed"],
  [conditions("Ready", is("Resize", "True", "ResizeInProgress")), "pending: Resize is True"],
  [conditions("Ready", is("Wedged", "True", "ApplyError")), "pending: Wedged is True (ApplyError)"],
  [conditions("Ready", "ProvisioningStarted", "Polling", "AbleToScale"), "passed"],
  [conditions("Ready", "ConfigUpToDate=False"), "pending: ConfigUpToDate is False"],
  [conditions("Ready", "PeerReachable=False"), "pending: PeerReachable is False"],
  [conditions("Ready", is("Resize", "InProgress")), "pending: Resize is InProgress"],
  [{ job: { phase: "Completed" }, conditions: [{ status: "Pending" }, { status: "Completed" }] }, "passed"],
  // States, flags and errors
  [{ stage: "finished" }, "passed: status.stage is finished"],
  [{ phase: "Completed", check: { verdict: "Fail" } }, "degraded: status.check.verdict is Fail"],
  [{ operatorProgress: "Updating", ...conditions("Healthy") }, "pending: status.operatorProgress is Updating"],
  [{ phase: "Unbound", ...conditions("Ready") }, "pending: status.phase is Unbound"],
  [{ store: { phase: "Upgrade" }, ...conditions("Ready") }, "pending: status.store.phase is Upgrade"],
  [{ phase: "Ready", isUpgrading: true }, "pending: status.isUpgrading is true"],
  [{ phase: "Ready", isUpgrading: false, sharding: true, active: false }, "passed"],
  [
    { phase: "Ready", members: [{ name: "a", specUpToDate: false }] },
    "pending: status.members[a].specUpToDate is false",
  ],
  [{ phase: "Ready", api: { ready: false } }, "pending: status.api.ready is false"],
  [{ registered: "True" }, "passed: status.registered is True"],
  [{ observedGeneration: 2, registered: false }, "pending: status.registered is false"],
  [{ ready: true, source: { errors: [{ errorMessage: "no key" }] } }, "degraded: status.source.errors is no key"],
  [{ ready: true, syncError: "no route" }, "degraded: status.syncError is no route"],
  [
    {
      ready: true,
      lastError: "no route",
      retryOnFailure: true,
      ignoreErrors: true,
      errors: "0",
      error: { message: "" },
    },
    "passed",
  ],
  // Progressing with no reason
  [{ phase: "Healthy", ...conditions("Available", "Progressing") }, "passed: Available is True"],
  [{ phase: "Running", ...conditions("Available", "Progressing") }, "pending: Progressing is True"],
  [{ phase: "Healthy", ...conditions(is("Progressing", "True", "ReplicaSetUpdated")) }, "pending: Progressing"],
  // Trouble that was looked for and not found
  [conditions("Conflict=False"), "passed: Conflict is False"],
  [conditions(is("example.com/PoolConflict", "False")), "passed: example.com/PoolConflict is False"],
  [conditions("Conflict=Unknown"), "pending: wanted conditions"],
  [conditions("Failed=False", "Initialized"), "pending: Initialized is True"],
  // Full counts do not outweigh trouble.
  [{ ...FULL, ...conditions(is("Progressing", "False", "ProgressDeadlineExceeded")) }, "degraded: Progressing"],
  [{ ...FULL, ...conditions(is("Progressing", "False", "TimedOut")) }, "degraded: Progressing"],
  [{ ...FULL, ...conditions({ type: "Progressing", status: "False", message: "it has timed out" }) }, "degraded"],
  [{ ...FULL, ...conditions("ReplicaFailure") }, "degraded: ReplicaFailure is True"],
  [{ ...FULL, ...conditions("Progressing=False", "ReplicaFailure=False") }, "passed: 3 of 3 replicas ready"],
  [{ ...FULL, message: "failed to renew the licence" }, "pending: status.message is failed to renew"],
  [{ phase: "Running", unhealthyNodes: 1 }, "pending: 1 of the nodes unavailable"],
  // Further down
  [{ state: "Accepted", by: { a: { state: "Rejected" } } }, "degraded: status.by.a.state is Rejected"],
  [{ by: { a: { state: "Accepted", parts: { b: { state: "Rejected" } } } } }, "degraded: status.by.a.parts.b.state"],
  [{ state: "Accepted", zones: [{ members: [{ state: "Rejected" }] }] }, "degraded: status.zones[0].members[0]"],
  [{ state: "Accepted", zones: [{ members: [{ state: "Pending", error: "slow" }] }] }, "passed"],
  [{ phase: "Ready", workload: conditions("ReplicaFailure") }, "degraded: status.workload: ReplicaFailure is True"],
  [{ phase: "Ready", checks: [is("Degraded", "False"), is("Zorp", "False")] }, "passed"],
  [{ phase: "Ready", appliedSpec: { state: "Offline" }, lastBackup: { phase: "Failed" } }, "passed"],
  [{ phase: "Ready", backupStatus: "NotConfigured" }, "passed"],
  // Other ways to write conditions
  [{ conditions: { Ready: { status: "False" } }, phase: "Running" }, "pending: Ready is False"],
  [{ conditions: { Ready: true } }, "passed: Ready is True"],
  [conditions("Error", "Ready", "Initializing", "Ready"), "passed: Ready is True"],
  [conditions("Ready", "Error", "Ready", "Error"), "degraded: Error is True"],
  [conditions("Ready", "UpgradeAvailable=False", is("Upgradeable", "False", "UnsupportedPlugin")), "passed"],
  [conditions("UpdateAvailable"), "pending: wanted conditions"],
  [conditions("Ready", "Replicating", is("Bootstrapped", "True", "AlreadyDone")), "passed"],
  // Words that mislead one by one
  [{ phase: "SettingUp" }, "pending"],
  [{ phase: "ResourcesCreated" }, "pending"],
  [{ phase: "WidgetCreated" }, "passed"],
  [{ phase: "RunningMigrations" }, "pending"],
  [{ phase: "Idle" }, "passed"],
  [{ databaseReady: true }, "passed"],
  [{ notReady: true }, "pending"],
  [conditions("Ready", "NoDiskPressure", "LastBackupSucceeded=False"), "passed"],
  [conditions("Ready", "RestartRequired"), "pending: RestartRequired is True"],
  [conditions("Ready", is("statefulset-progressing", "True", "NewStatefulSetAvailable")), "passed"],
  [conditions(is("Provisioning", "False", "Completed")), "passed"],
  [{ phase: "Ready", members: { ready: ["a"], unready: ["b"] } }, "pending: status.members: 1 unavailable"],
  [{ phase: "UpToDate" }, "passed"],
  [{ phase: "ROLLBACK_COMPLETE" }, "pending"],
  [{ state: "Error: no such host" }, "degraded"],
  [{ state: "NoValidationErrors" }, "passed"],
  [{ state: "Name already exists" }, "degraded"],
  [{ observedGeneration: 2, state: 3 }, "pending: status.state is 3, a word whose meaning is not known"],
  // Generations under other names
  [{ phase: "Ready", lastReconciledGeneration: 1 }, "pending: status.lastReconciledGeneration is 1"],
  [{ lastGeneration: 2 }, "passed: the status is current"],
  [{ lastGeneration: 1 }, "pending: status.lastGeneration is 1, and the spec is at 2"],
  [{ byPod: [{ observedGeneration: 2 }] }, "passed: the status is current"],
  [
    { byPod: [{ observedGeneration: 2 }, { observedGeneration: 1 }] },
    "pending: status.byPod[1].observedGeneration is 1",
  ],
  [{ phase: "Ready", children: [{ observedGeneration: 7 }] }, "passed"],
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
  ["BackupSession", "pending"],
  ["ReplicaGroupSet", "passed"],
  ["ScheduledBackup", "passed"],
  ["Database", "passed"],
])("a %s that is Running is %s", (kind, state) => {
  expect(statusOf({ ...widget({ phase: "Running" }), kind }, { strict }).state).toBe(state);
});

test("Scheduled is the healthy state only of a schedule", () => {
  expect(answer({ ...widget({ phase: "Scheduled" }), kind: "BackupSchedule" })).toStartWith("passed");
  expect(answer(widget({ phase: "Scheduled" }))).toStartWith("pending");
});

test.each([
  [conditions("Created"), "pending"],
  [conditions("Created", "Running"), "pending"],
  [{ phase: "Accepted" }, "pending"],
  [conditions("Failed=False"), "pending"],
  [conditions("Created", "Running=False", "Succeeded"), "passed"],
])("a one-off task with %j is %s", (status, state) => {
  expect(statusOf({ ...widget(status), kind: "TrainingJob" }, { strict }).state).toBe(state);
});

test.each([
  [{ version: "2.1.0" }, { version: "2.0.3" }, "pending: wanted version 2.1.0, saw 2.0.3"],
  [{ version: "2.1.0" }, { version: "2.1.0", currentVersion: "2.0.3" }, "pending: wanted version 2.1.0, saw 2.0.3"],
  [{ version: "v2.1.0" }, { version: "2.1.0-debian" }, "passed"],
  [{ version: "2.1" }, { version: "2.1.7" }, "passed"],
  [{ image: "db:2.1" }, { currentImage: "db:2.0" }, "pending: wanted image 2.1, saw 2.0"],
  [{ image: "db:2.1" }, { image: "mirror.example.com:5000/db:2.1.7" }, "passed"],
  [{ image: "db:latest" }, { image: "db:2.0" }, "passed"],
  [{}, { targetVersion: "2.1.0", currentVersion: "2.0.3" }, "pending: wanted version 2.1.0, saw 2.0.3"],
  [{}, { lastAttemptedRevision: "b", lastAppliedRevision: "a" }, "pending: wanted revision b, saw a"],
  [{ revision: "main" }, { currentRevision: "4f2a" }, "passed"],
  [{ replicas: 3 }, { replicas: 1 }, "pending: 1 of 3 replicas exist"],
  [{ replicas: 3 }, { ready: 1 }, "pending: 1 of 3 ready"],
  [{ members: 5 }, { members: 3, readyMembers: 3 }, "pending: 3 of 5 members ready"],
])("the spec %j is compared with %j", (spec, status, wanted) => {
  expect(answer(widget({ phase: "Running", ...status }, { spec }))).toStartWith(wanted);
});

test.each([
  [{ suspend: true }, conditions("Ready@2"), "passed: Ready is True; it is meant to be suspended"],
  [{ suspend: true }, conditions("Ready@2", "Suspended@2"), "passed: Ready is True; it is meant to be suspended"],
  [{ suspend: true }, conditions(is("Ready", "False", "Suspended")), "passed: Ready is False (Suspended)"],
  [{ suspend: true }, conditions("Ready@1", "Suspended@2"), "pending: Ready is stale"],
  [{ suspend: true }, { observedGeneration: 1, phase: "Suspended" }, "pending: the spec is at generation 2"],
  [{ suspend: false }, { phase: "Suspended" }, "pending: status.phase is Suspended"],
  [{ paused: true }, { phase: "Paused", ...FULL }, "passed: status.phase is Paused; it is meant to be paused"],
  [{ paused: true }, { phase: "Paused", ...FULL, updatedReplicas: 1 }, "pending: 1 of 3 replicas updated"],
  [{ paused: true }, conditions("Paused", "Degraded"), "degraded: Degraded is True"],
  [{ state: "Stopped" }, { phase: "Stopped", ...conditions("Ready=False") }, "passed: status.phase is Stopped"],
  [{ state: "Stopped" }, { phase: "Stopping" }, "pending: status.phase is Stopping"],
  [{ replicas: 0 }, conditions(is("Available", "False", "ScaledToZero")), "passed: Available is False"],
  [{ enabled: false }, { phase: "Disabled" }, "passed: status.phase is Disabled"],
  [{}, { phase: "Stopped" }, "pending: status.phase is Stopped"],
])("an object at rest, with the spec %j and %j", (spec, status, wanted) => {
  expect(answer(widget(status, { spec }))).toStartWith(wanted);
});

test("an annotation can ask for a pause, but a suspended task has still to run", () => {
  const metadata = { annotations: { "example.com/paused": "true" } };
  expect(answer(widget(conditions("Ready", "Paused"), { metadata }))).toStartWith("passed");
  const task = { ...widget({ phase: "Suspended" }, { spec: { suspend: true } }), kind: "TrainingJob" };
  expect(answer(task)).toStartWith("pending");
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
  const column = (jsonPath, more) => ({ additionalPrinterColumns: [{ name: "State", jsonPath, ...more }] });
  const READY = '.status.conditions[?(@.type=="Ready")].status';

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
    [column(READY), conditions("Accepted"), "pending: Ready, which kubectl shows as State, is not set yet"],
    [column(READY), conditions("Accepted", "Ready"), "passed: Ready is True"],
    [column(".status.phase"), conditions("DatabaseReady"), "pending: status.phase, which kubectl shows as State"],
    [column(".status.phase", { name: "Status" }), conditions("DatabaseReady"), "passed: DatabaseReady is True"],
    [column(".status.up", { name: "Ready", type: "integer" }), conditions("Accepted"), "passed: Accepted is True"],
    [column(".status.conditions[-1:].type"), conditions("Accepted"), "passed: Accepted is True"],
  ])("%j says what to make of %j", (version, status, wanted) => {
    expect(answer(widget(status), { beside: [crdWith(version)] })).toStartWith(wanted);
  });

  test("that may not be read is done without", () => {
    const stateOf = (target) =>
      statusOf(target, { view: failingFor("CustomResourceDefinition", "denied", viewOf([target])), strict }).state;
    expect([widget(conditions("Accepted")), widget()].map(stateOf)).toEqual(["passed", "pending"]);
  });
});
