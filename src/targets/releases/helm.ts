import type { FiledObject } from "../../input/objects.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isLabelValue } from "../../kube/names.ts";
import { stringAt } from "../../model/fields.ts";
import type { ObjectRef } from "../../model/index.ts";
import { failed, InputError, type Kind, pending, type Query, type Status, type View } from "../../model/index.ts";
import { builtInKind } from "../../rules/kinds/index.ts";
import { specFor, type TargetOptions } from "../target.ts";
import { HelmHistory } from "./helm-history.ts";
import { awaitsThisWait, withUnfinishedHook } from "./helm-hook.ts";
import { type HelmRecord, objectsInManifest, reasonOfFailure } from "./helm-record.ts";
import { describeRollback, helmRevisionTest } from "./helm-revision.ts";
import { recordedTargets } from "./record.ts";
import type { ReleaseSpec } from "./release.ts";
import { badReleaseName, type Release, type ReleaseContents, UnusableRecord } from "./release.ts";

const MANAGED_BY = "app.kubernetes.io/managed-by";

/** The kind of object that holds the records. */
function storageOf({ env }: ReleaseSpec): Kind {
  const driver = env?.HELM_DRIVER || "secret";
  if (/^secrets?$/.test(driver)) return KINDS.Secret;
  if (/^configmaps?$/.test(driver)) return KINDS.ConfigMap;
  throw new InputError({
    place: "HELM_DRIVER",
    message: `only the drivers secret and configmap keep their records in the cluster, and this is "${driver}"`,
    hint: "Give the output of `helm get manifest` to -f instead.",
  });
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
  try {
    const { rolledBack } = history;
    return rolledBack ? [`${release}: ${describeRollback(rolledBack)}`] : [];
  } catch (error) {
    if (!(error instanceof UnusableRecord)) throw error;
    return [`${release} was rolled back, and the revision before could not be read: ${error.message}`];
  }
}

function rolledBackStatus({ rolledBack, latest }: HelmHistory): Status | undefined {
  return (
    rolledBack &&
    failed(`${describeRollback(rolledBack)}; to check the rollback itself, use --revision ${latest.number}`)
  );
}

export function helmRelease(spec: ReleaseSpec, options: TargetOptions): Release {
  const { name, namespace } = spec;
  if (!isLabelValue(name)) throw badReleaseName(spec, "helm list");
  const testRevision = spec.revision === undefined ? undefined : helmRevisionTest(spec.revision);
  const labelSelector = `owner=helm,name=${name}`;
  const records: Query = { kind: storageOf(spec), namespace, labelSelector, needs: "metadata" };
  return {
    title: "Helm release",
    namespace,
    name,
    records,
    neighbours: {
      query: { ...records, labelSelector: "owner=helm" },
      nameOf: ({ metadata }) => stringAt(metadata.labels, "name"),
    },
    read(listed, view): ReleaseContents {
      const history = new HelmHistory(view, records, listed);
      const status = testRevision?.(history);
      if (status) return { targets: [], status };
      const { latest } = history;
      const revision = { revision: `revision ${latest.number}`, judgedRevision: String(latest.number) };
      const contents = { ...revision, ...contentsOfRecord(view, latest, spec, options) };
      if (testRevision) return contents;
      if (options.goal.targeting?.judgesLatestAttempt)
        return { ...contents, status: rolledBackStatus(history) ?? contents.status };
      return { ...contents, warnings: [...rollbackWarnings(history, spec), ...(contents.warnings ?? [])] };
    },
  };
}
