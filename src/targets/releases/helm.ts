import type { FiledObject } from "../../input/objects.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isLabelValue } from "../../kube/names.ts";
import { errorAt, failed, type Kind, type ObjectRef, pending, type View } from "../../model/index.ts";
import { builtInKind } from "../../rules/kinds/index.ts";
import { specFor, type TargetOptions } from "../target.ts";
import { describeRollback, HelmHistory, unlessAtRevision } from "./helm-history.ts";
import { awaitsThisWait, withUnfinishedHook } from "./helm-hook.ts";
import { type HelmRecord, helmRecords, objectsInManifest, reasonOfFailure, releaseNameOf } from "./helm-record.ts";
import { recordedTargets } from "./record.ts";
import { badReleaseName, type Release, type ReleaseContents, type ReleaseSpec, unlessUnreadable } from "./release.ts";

const MANAGED_BY = "app.kubernetes.io/managed-by";

/** The kind of object that holds the records. */
function storageOf({ env }: ReleaseSpec): Kind {
  const driver = env?.HELM_DRIVER || "secret";
  if (/^secrets?$/.test(driver)) return KINDS.Secret;
  if (/^configmaps?$/.test(driver)) return KINDS.ConfigMap;
  throw errorAt(
    "HELM_DRIVER",
    `only the drivers secret and configmap keep their records in the cluster, and this is "${driver}"`,
    "Give the output of `helm get manifest` to -f instead.",
  );
}

/** Helm overwrites this label as it applies an object, but records what the chart wrote. */
function asApplied(filed: FiledObject): FiledObject {
  const { metadata } = filed.object;
  if ((metadata.labels?.[MANAGED_BY] ?? "Helm") === "Helm") return filed;
  const labels = { ...metadata.labels, [MANAGED_BY]: "Helm" };
  return { ...filed, object: { ...filed.object, metadata: { ...metadata, labels } } };
}

/** `helm --wait` keeps a revision pending until its workloads are ready, so they may be what holds it up. */
function awaitedWorkloads(record: HelmRecord, namespace: string): ObjectRef[] | undefined {
  if (!record.status.startsWith("pending-") || record.unfinishedHook) return undefined;
  return objectsInManifest(record, record.manifest)
    .filter(({ object, hasGeneratedName }) => builtInKind(object)?.pods && !hasGeneratedName)
    .map(({ object }) => specFor(object, namespace));
}

function contentsOfRecord(
  view: View,
  record: HelmRecord,
  spec: ReleaseSpec,
  { ownPod }: TargetOptions,
): ReleaseContents {
  const { number, status, namespace = spec.namespace } = record;
  const wereApplied = status === "deployed" || awaitsThisWait(view, record, namespace, ownPod);
  if (!wereApplied && status !== "failed") {
    const waiting = pending(`wanted status deployed, saw ${status}`);
    const related = awaitedWorkloads(record, namespace);
    return { targets: [], status: { ...withUnfinishedHook(waiting, view, record, namespace), related } };
  }
  const objects = objectsInManifest(record, record.manifest).map(asApplied);
  const contents = recordedTargets(objects, namespace, { wereApplied });
  if (wereApplied) return contents;
  const failure = failed(`revision ${number} failed${reasonOfFailure(record)}`);
  return { ...contents, status: withUnfinishedHook(failure, view, record, namespace) };
}

/** A rollback may be what is being checked, so neither it nor a fault in the record before it fails the wait. */
function rollbackWarnings(history: HelmHistory, { namespace, name }: ReleaseSpec): string[] {
  const release = `Helm release ${namespace}/${name}`;
  return unlessUnreadable(
    () => (history.rolledBack ? [`${release}: ${describeRollback(history.rolledBack)}`] : []),
    ({ message }) => [`${release} was rolled back, and the revision before could not be read: ${message}`],
  );
}

function contentsOfHistory(
  view: View,
  history: HelmHistory,
  spec: ReleaseSpec,
  options: TargetOptions,
): ReleaseContents {
  const status = spec.revision === undefined ? undefined : unlessAtRevision(history, spec.revision);
  if (status) return { targets: [], status };
  const { latest } = history;
  const revision = { revision: `revision ${latest.number}`, judgedRevision: String(latest.number) };
  const contents = { ...revision, ...contentsOfRecord(view, latest, spec, options) };
  if (spec.revision !== undefined) return contents;
  if (!options.goal.targeting?.judgesLatestAttempt)
    return { ...contents, warnings: [...rollbackWarnings(history, spec), ...(contents.warnings ?? [])] };
  const { rolledBack } = history;
  const advice = `to check the rollback itself, use --revision ${latest.number}`;
  return rolledBack ? { ...contents, status: failed(`${describeRollback(rolledBack)}; ${advice}`) } : contents;
}

export function helmRelease(spec: ReleaseSpec, options: TargetOptions): Release {
  const { name, namespace } = spec;
  if (!isLabelValue(name)) throw badReleaseName(name, "helm list");
  const all = helmRecords(storageOf(spec), namespace);
  const records = { ...all, labelSelector: `${all.labelSelector},name=${name}` };
  const neighbours = { query: all, nameOf: releaseNameOf };
  const read: Release["read"] = (listed, view) =>
    contentsOfHistory(view, new HelmHistory(view, records, listed), spec, options);
  return { title: "Helm release", namespace, name, records, neighbours, read };
}
