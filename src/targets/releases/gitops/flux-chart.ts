/** A HelmRelease's chart is an object of its own, which can change with no trace in the HelmRelease. */

import { conditionOf } from "../../../kube/conditions.ts";
import { numberAt, stringAt } from "../../../model/fields.ts";
import { type KubeObject, type ObjectRef, pending, type Status } from "../../../model/index.ts";
import { isSuspended } from "../../../rules/status.ts";
import { isRevision } from "../revision.ts";
import { SOURCE_GROUP, sourceRefs } from "./flux.ts";
import { statusText } from "./status-fields.ts";

/** The Ready reasons that give a Helm action's result. The catalog's flux.yaml has the same list. */
const HELM_ACTION_RESULT = /^(Install|Upgrade|Test|Rollback|UninstallSucceeded)/;

/** What `spec.chartRef` names, or else the HelmChart that Flux made from `spec.chart`. */
function chartOf(release: KubeObject): ObjectRef | undefined {
  const [namespace, name] = statusText(release, "helmChart")?.split("/") ?? [];
  const made = name ? { type: { group: SOURCE_GROUP, kind: "HelmChart" }, namespace, name } : undefined;
  return sourceRefs(release, "chartRef")[0] ?? made;
}

/**
 * The chart, if a commit can change it without editing the HelmRelease. A chart from a HelmRepository is left out: the
 * HelmRelease's own spec picks its version, and a retagged one would never match `lastAttemptedRevision`.
 */
export function independentChart(release: KubeObject): ObjectRef | undefined {
  const isFromRepository = stringAt(release, "spec", "chart", "spec", "sourceRef", "kind") === "HelmRepository";
  return isFromRepository ? undefined : chartOf(release);
}

export function chartSources(release: KubeObject): ObjectRef[] {
  return [chartOf(release) ?? [], sourceRefs(release, "chart", "spec", "sourceRef")].flat();
}

/** Pending if `status`, good or bad, is the outcome of a chart that is about to be replaced. */
export function pendingOnNewChart(release: KubeObject, status: Status, chart: KubeObject): Status | undefined {
  if (status.state !== "passed" && !HELM_ACTION_RESULT.test(conditionOf(release, "Ready")?.reason ?? ""))
    return undefined;
  if (isSuspended(release)) return undefined;
  const title = `${chart.kind} ${chart.metadata.name}`;
  const { generation } = chart.metadata;
  if ((numberAt(chart, "status", "observedGeneration") ?? generation) !== generation)
    return pending(`${title} has changed, and Flux has not fetched it yet`);
  const fetched = stringAt(chart, "status", "artifact", "revision");
  // An ExternalArtifact with no digest may have any revision, whatever its chart's version.
  const attempted = statusText(
    release,
    chart.kind === "HelmChart" ? "lastAttemptedRevision" : "lastAttemptedRevisionDigest",
  );
  const isNewer = fetched && attempted && !isRevision(fetched, attempted);
  return isNewer ? pending(`${title} is at ${fetched}, and the last attempt was of ${attempted}`) : undefined;
}
