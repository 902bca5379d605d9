import { conditionOf, conditionThatIs, reasonAndMessage } from "../../../kube/conditions.ts";
import { isKind, KINDS } from "../../../kube/kinds.ts";
import { isLabelValue } from "../../../kube/names.ts";
import { numberAt, stringAt, valueAt } from "../../../model/fields.ts";
import { failed, type KubeObject, passed, pending, type RelatedRef, type Status } from "../../../model/index.ts";
import { WORKLOAD_KINDS } from "../../../rules/kinds/index.ts";
import { isSuspended } from "../../../rules/status.ts";
import { statedType } from "../../target.ts";
import { hasForm } from "../revision.ts";
import type { Deployed, GitOpsDeployer, Revision } from "./deployer.ts";
import { blockingDependencies, fluxRemote, inventoryOf, isReconcilingAgain, sourceRefs } from "./flux.ts";
import { chartSources, independentChart, pendingOnNewChart } from "./flux-chart.ts";
import { isKnownUnrecorded, pendingOnNewValues, type RecordRef } from "./flux-helm-record.ts";
import { statusList, statusText, unreadableStatus } from "./status-fields.ts";

/** An entry of `status.history`: one revision of the Helm release. */
interface HelmSnapshot {
  readonly name: string;
  readonly version: number;
  readonly status?: string;
  readonly chartVersion?: string;
  readonly configDigest?: string;
  readonly ociDigest?: string;
}

/** Newest first. */
function historyOf(object: KubeObject): HelmSnapshot[] {
  const snapshots = (statusList(object, "history") ?? []).map((entry, index) => {
    const [name = "", version] = [stringAt(entry, "name"), numberAt(entry, "version")];
    if (!isLabelValue(name) || version === undefined)
      throw unreadableStatus(`status.history[${index}] lacks a release's name and version`);
    const [status, chartVersion, configDigest, ociDigest] = ["status", "chartVersion", "configDigest", "ociDigest"].map(
      (field) => stringAt(entry, field),
    );
    return { name, version, status, chartVersion, configDigest, ociDigest };
  });
  return snapshots.sort((a, b) => b.version - a.version);
}

/** Flux puts an OCI chart's digest in place of its version's build metadata. Only the source's tag keeps that, with `_` for `+`. */
function chartRevision(version?: string, digest?: string, source?: KubeObject): Revision | undefined {
  const [tag = "", tagged] = stringAt(source, "status", "artifact", "revision")?.split("@") ?? [];
  const others = digest ? [digest, ...(tagged === digest ? [tag.replace("_", "+")] : [])] : [];
  return version ? { text: version, names: [version, ...others] } : undefined;
}

/** Whether Helm is at work. It waits for the workloads, and the status lists them only afterwards. */
function runsAction(object: KubeObject): boolean {
  return /^Running '/.test(conditionOf(object, "Reconciling")?.message ?? "");
}

/** Flux labels every object of the chart with the HelmRelease that it came from. */
function labelledWorkloads(object: KubeObject): RelatedRef[] {
  const { name, namespace: own } = object.metadata;
  const labelSelector = `helm.toolkit.fluxcd.io/name=${name},helm.toolkit.fluxcd.io/namespace=${own}`;
  const namespace = stringAt(object, "spec", "targetNamespace") || own;
  return WORKLOAD_KINDS.filter(({ kind }) => kind !== KINDS.ReplicaSet).map(({ kind }) => ({
    type: kind,
    namespace,
    labelSelector,
  }));
}

function isRecheckOf(object: KubeObject, newest: HelmSnapshot): boolean {
  const values = statusText(object, "lastAttemptedConfigDigest") ?? newest.configDigest;
  const testsCount =
    valueAt(object, "spec", "test", "enable") === true && valueAt(object, "spec", "test", "ignoreFailures") !== true;
  const isTested = !testsCount || conditionThatIs(object, "TestSuccess", "True") !== undefined;
  return isReconcilingAgain(object) && values === newest.configDigest && !runsAction(object) && isTested;
}

function lastAction(object: KubeObject): "install" | "upgrade" {
  return statusText(object, "lastAttemptedReleaseAction") === "install" ? "install" : "upgrade";
}

function hasRetriesLeft(object: KubeObject, action: "install" | "upgrade"): boolean {
  const retries = numberAt(object, "spec", action, "remediation", "retries") ?? 0;
  return retries < 0 || (numberAt(object, "status", `${action}Failures`) ?? Infinity) <= retries;
}

/**
 * Flux undoes a failed release between its retries too, and only after the last one is that final. An upgrade that it
 * undoes by uninstalling is always followed by a fresh install.
 */
function isUndoneForGood(object: KubeObject, action: "install" | "upgrade"): boolean {
  const reason = conditionThatIs(object, "Ready", "False")?.reason;
  const undone = action === "install" ? "UninstallSucceeded" : "RollbackSucceeded";
  return reason === undone && !hasRetriesLeft(object, action);
}

/** After a rollback, Ready says only that the rollback worked. */
function withReleaseFailure(object: KubeObject, status: Status): Status {
  const failure = conditionThatIs(object, "Released", "False") ?? conditionThatIs(object, "TestSuccess", "False");
  const isTrouble = status.state === "failed" || status.reason === "Degraded";
  if (!isTrouble || !failure || status.message.includes(failure.message ?? "")) return status;
  return { ...status, message: `${status.message}; ${reasonAndMessage(failure)}` };
}

/** Helm's revisions only count up, so one that has been passed is known without having seen it. */
function atNumber(deployed: Deployed, history: readonly HelmSnapshot[], wanted: number): Deployed {
  const [newest] = history;
  if (!newest) return { ...deployed, latest: undefined };
  const text = String(newest.version);
  if (newest.version <= wanted) return { ...deployed, latest: { text, names: [text] } };
  const hasFailed = history.some(({ version, status }) => version === wanted && status === "failed");
  const status = failed(`revision ${wanted} ${hasFailed ? "failed, and " : ""}has been replaced by revision ${text}`);
  const latest = { text, names: [String(wanted)] };
  return { ...deployed, latest, status, isRecheck: false, targets: [], helmRecord: undefined };
}

function skipsCrds(object: KubeObject): boolean {
  const settings = valueAt(object, "spec", lastAction(object));
  return stringAt(settings, "crds") === "Skip" || valueAt(settings, "skipCRDs") === true;
}

function storageNamespace(object: KubeObject): string | undefined {
  return (
    statusText(object, "storageNamespace") ?? stringAt(object, "spec", "storageNamespace") ?? object.metadata.namespace
  );
}

function deployedRecord(object: KubeObject): RecordRef | undefined {
  const [newest] = historyOf(object);
  if (newest?.status !== "deployed" || !conditionThatIs(object, "Ready", "True")) return undefined;
  return { namespace: storageNamespace(object), name: `sh.helm.release.v1.${newest.name}.v${newest.version}` };
}

export const FLUX_HELM_RELEASE: GitOpsDeployer = {
  title: "Flux HelmRelease",
  type: { group: "helm.toolkit.fluxcd.io", kind: "HelmRelease" },
  sourcesOf(object, wanted) {
    // Only under this strategy is the chart built anew at each commit, with the commit in its version.
    const followsCommits = stringAt(object, "spec", "chart", "spec", "reconcileStrategy") === "Revision";
    if (!followsCommits || (wanted !== undefined && !hasForm(wanted, "commit"))) return [];
    const isGit = stringAt(object, "spec", "chart", "spec", "sourceRef", "kind") === "GitRepository";
    return isGit ? sourceRefs(object, "chart", "spec", "sourceRef").map((ref) => JSON.stringify(ref)) : [];
  },
  reasonForAbsence(view, object, { type, name }) {
    // The inventory has all of the chart's `crds/`, whatever the policy. Only the CRDs in there are ever applied.
    if (isKind(statedType(type), KINDS.CustomResourceDefinition))
      return skipsCrds(object) ? "not found, and the HelmRelease skips its chart's CRDs" : undefined;
    const record = deployedRecord(object);
    const isUnrecorded = record && isKnownUnrecorded(view, record, statedType(type).kind, name);
    return isUnrecorded ? "not found, and Helm's record does not have it" : undefined;
  },

  leftUndone(view, object) {
    const record = isSuspended(object) ? undefined : deployedRecord(object);
    return record && pendingOnNewValues(view, object, record);
  },
  sourceToRead: (object, wanted) =>
    wanted === undefined || wanted.includes("+") ? independentChart(object) : undefined,
  read(object, byCatalog, wanted, chart) {
    const history = historyOf(object);
    const [newest] = history;
    const inventory = inventoryOf(object);
    const action = lastAction(object);
    const latest =
      chartRevision(
        statusText(object, "lastAttemptedRevision"),
        statusText(object, "lastAttemptedRevisionDigest"),
        chart,
      ) ?? chartRevision(newest?.chartVersion, newest?.ociDigest);
    const isApplied = newest !== undefined && newest.chartVersion === latest?.text;
    const isFinished = isApplied && newest.status === "deployed";
    const isRecheck = isFinished && byCatalog.state === "pending" && isRecheckOf(object, newest);
    let status = isRecheck ? passed(`released ${latest?.text}, and Flux is checking it again`) : byCatalog;
    if (status.state === "passed" && !isFinished)
      status = pending("Ready is True, but status.history does not show the chart as deployed yet");
    if (wanted && status.reason === "Degraded" && isUndoneForGood(object, action)) status = failed(status.message);
    // `--revision` says which chart to wait for, so a newer one does not matter.
    const awaitingChart = chart && !wanted ? pendingOnNewChart(object, status, chart) : undefined;
    const namespace = storageNamespace(object);
    const hasRecord = !inventory && newest && newest.status !== "uninstalled" && namespace;
    const remote = fluxRemote(object);
    const listsTargets = Boolean(inventory || hasRecord) && (isApplied || !wanted);
    const workloads = runsAction(object) && !listsTargets && !remote ? labelledWorkloads(object) : [];
    const deployed: Deployed = {
      latest,
      status: awaitingChart ?? withReleaseFailure(object, status),
      isRecheck: isRecheck && !awaitingChart,
      targets: listsTargets && inventory ? inventory : [],
      helmRecord: listsTargets && hasRecord ? { namespace, name: newest.name } : undefined,
      remote,
      related: [...chartSources(object), ...blockingDependencies(object), ...workloads],
    };
    return wanted && hasForm(wanted, "number") ? atNumber(deployed, history, Number(wanted)) : deployed;
  },
};
