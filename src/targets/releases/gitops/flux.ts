/** What Flux's kinds have in common. */

import { conditionOf, conditionsOf, conditionThatIs } from "../../../kube/conditions.ts";
import { groupOf, isKind, KINDS } from "../../../kube/kinds.ts";
import { isObjectName } from "../../../kube/names.ts";
import { listAt, numberAt, stringAt, valueAt } from "../../../model/fields.ts";
import type { KubeObject, ObjectRef } from "../../../model/index.ts";
import { isSuspended } from "../../../rules/status.ts";
import type { ObjectSpec } from "../../target.ts";
import type { GitOpsDeployer } from "./deployer.ts";
import { statusList, unreadableStatus } from "./status-fields.ts";

export const SOURCE_GROUP = "source.toolkit.fluxcd.io";

/** `NAMESPACE_NAME_GROUP_KIND`. Only the name can hold an underscore, as an RBAC name's `:` is written `__`. */
const INVENTORY_ID = /^([^_]*)_(.+)_([^_]*)_([^_]+)$/;

/** Undefined if there is no inventory, which differs from an empty one. */
export function inventoryOf(object: KubeObject): ObjectSpec[] | undefined {
  const entries = statusList(object, "inventory", "entries");
  if (!entries && !valueAt(object, "status", "inventory")) return undefined;
  const isSettled = conditionThatIs(object, "Ready", "True") !== undefined;
  return (entries ?? []).map((entry, index) => {
    const [, namespace, escaped = "", group, kind] = INVENTORY_ID.exec(stringAt(entry, "id") ?? "") ?? [];
    const [name, version] = [escaped.replaceAll("__", ":"), stringAt(entry, "v")];
    if (!kind || !version || !isObjectName(name)) {
      const wanted = "an id like NAMESPACE_NAME_GROUP_KIND and a version";
      throw unreadableStatus(`status.inventory.entries[${index}] lacks ${wanted}: ${JSON.stringify(entry)}`);
    }
    const type = { apiVersion: group ? `${group}/${version}` : version, kind };
    // The inventory does not say which Jobs have a TTL, so any that is gone from a finished release may have expired.
    const mayHaveExpired = isKind(type, KINDS.Job) && isSettled;
    return { form: "object", type, namespace: namespace || object.metadata.namespace, name, mayHaveExpired };
  });
}

export function fluxRemote(object: KubeObject): string | undefined {
  return valueAt(object, "spec", "kubeConfig") ? "spec.kubeConfig" : undefined;
}

/** The source that a `sourceRef` or a `chartRef` of the object names, if it names one. */
export function sourceRefs(object: KubeObject, ...path: readonly string[]): ObjectRef[] {
  const ref = valueAt(object, "spec", ...path);
  const [kind, name] = [stringAt(ref, "kind"), stringAt(ref, "name")];
  const namespace = stringAt(ref, "namespace") || object.metadata.namespace;
  return kind && name ? [{ type: { group: SOURCE_GROUP, kind }, namespace, name }] : [];
}

export function blockingDependencies(object: KubeObject): ObjectRef[] {
  if (conditionOf(object, "Ready")?.reason !== "DependencyNotReady") return [];
  const type = { group: groupOf(object.apiVersion), kind: object.kind };
  return listAt(object, "spec", "dependsOn").flatMap((dependency) => {
    const name = stringAt(dependency, "name");
    return name ? { type, namespace: stringAt(dependency, "namespace") || object.metadata.namespace, name } : [];
  });
}

/** Flux advances `observedGeneration` when it succeeds, and also while the object is suspended. */
export function hasFinishedSpec(object: KubeObject): boolean {
  return numberAt(object, "status", "observedGeneration") === object.metadata.generation && !isSuspended(object);
}

/** Whether Flux is at work on a spec that it has finished before, and reports no trouble. It does so at every interval. */
export function isReconcilingAgain(object: KubeObject): boolean {
  const isUnderWay =
    conditionThatIs(object, "Ready", "Unknown")?.reason === "Progressing" || conditionThatIs(object, "Ready", "True");
  return (
    Boolean(isUnderWay) &&
    hasFinishedSpec(object) &&
    conditionOf(object, "Reconciling")?.reason !== "ProgressingWithRetry" &&
    !conditionsOf(object).some(({ status, type }) => status === "False" && type !== "Drifted")
  );
}

/** The Flux Operator's kind has no revision, and is Ready as soon as it has applied its objects. */
export const FLUX_RESOURCE_SET: GitOpsDeployer = {
  title: "Flux ResourceSet",
  type: { group: "fluxcd.controlplane.io", kind: "ResourceSet" },
  sourcesOf: () => [],
  read: (set, status) => ({ status, targets: inventoryOf(set) ?? [] }),
};
