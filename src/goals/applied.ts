/** `--for-applied`: every field that the file or the release's record sets is live. */

import { groupKindOf, KINDS } from "../kube/kinds.ts";
import { allOf } from "../kube/queries.ts";
import { LAST_APPLIED } from "../kube/secrets.ts";
import { type Fields, fieldsAt, listAt, parseJson, stringAt, valueAt } from "../model/fields.ts";
import { isDenied, type KubeObject, pending, type Status, type View } from "../model/index.ts";
import { type Goal, goalMet } from "./goal.ts";
import { type Difference, differencesFrom, isEmpty } from "./partial/compare.ts";
import { describeDifferences } from "./partial/describe.ts";

/** A file that was saved from a cluster has these, and they are written anew with each apply. */
const REWRITTEN_ANNOTATIONS = {
  [LAST_APPLIED]: undefined,
  "deployment.kubernetes.io/revision": undefined,
  "deprecated.daemonset.template.generation": undefined,
};

/** The part of a manifest that applying it sets. */
function appliedPart(manifest: KubeObject): Fields {
  const { apiVersion, kind, status, metadata, ...rest } = manifest;
  const annotations = { ...fieldsAt(metadata, "annotations"), ...REWRITTEN_ANNOTATIONS };
  return {
    ...rest,
    // The rules of an aggregated ClusterRole are a controller's to write.
    rules: rest.aggregationRule ? undefined : rest.rules,
    metadata: { labels: metadata.labels, annotations, finalizers: valueAt(metadata, "finalizers") },
  };
}

/**
 * A controller that writes a custom resource back, as when it adds a finalizer, drops its empty values. One of those
 * that is missing was applied if kubectl's record of the last apply has it, and a controller has written the object.
 */
function withoutDroppedValues(differences: readonly Difference[], object: KubeObject): readonly Difference[] {
  const isEmptyAndMissing = ({ wanted, seen }: Difference): boolean => isEmpty(wanted) && seen === undefined;
  const wasWrittenBack = listAt(object.metadata, "managedFields").some(
    (entry) => !stringAt(entry, "subresource") && !isKubectl(entry) && stringAt(entry, "operation") === "Update",
  );
  if (!wasWrittenBack || !differences.some(isEmptyAndMissing)) return differences;
  const lastApplied = fieldsAt(parseJson(stringAt(object.metadata, "annotations", LAST_APPLIED) ?? ""));
  const applied = differencesFrom(lastApplied, object, "manifest").filter(isEmptyAndMissing);
  const dropped = new Set(applied.map(({ path }) => path));
  return differences.filter((each) => !(isEmptyAndMissing(each) && dropped.has(each.path)));
}

function isKubectl(managedFieldsEntry: unknown): boolean {
  return stringAt(managedFieldsEntry, "manager")?.startsWith("kubectl") ?? false;
}

function scales(autoscaler: KubeObject, object: KubeObject): boolean {
  const [apiVersion = "", kind = "", name] = ["apiVersion", "kind", "name"].map((key) =>
    stringAt(autoscaler, "spec", "scaleTargetRef", key),
  );
  return name === object.metadata.name && groupKindOf({ apiVersion, kind }) === groupKindOf(object);
}

/** Whether the replicas were last set through the scale subresource, and not by `kubectl scale`. */
function wasScaledByController(object: KubeObject): boolean {
  return listAt(object.metadata, "managedFields").some(
    (entry) => stringAt(entry, "subresource") === "scale" && !isKubectl(entry),
  );
}

/** `managedFields` still name an autoscaler that has been removed, so they are used only if the role allows no better. */
function autoscalingOf(view: View, object: KubeObject): { readonly isScaled: boolean; readonly warning?: string } {
  const autoscalers = view.objects(allOf(KINDS.HorizontalPodAutoscaler, object.metadata.namespace));
  if (autoscalers.state === "known")
    return { isScaled: [...autoscalers.value.values()].some((each) => scales(each, object)) };
  if (autoscalers.state !== "unknown" || !isDenied(autoscalers)) return { isScaled: false };
  const warning = `--for-applied goes by managedFields to tell what is autoscaled: ${autoscalers.problem.message}`;
  return { isScaled: wasScaledByController(object), warning };
}

export const APPLIED_GOAL: Goal = {
  // Until the new version is applied, the health of the old one says nothing.
  isGuard: true,
  description: "should be as written",
  ruleFor: () => "applied",
  judge(view, { kind, object, manifest }): Status {
    if (!manifest) return { state: "error", message: "--for-applied has no manifest to compare it with" };
    const all = withoutDroppedValues(differencesFrom(appliedPart(manifest), object, "manifest"), object);
    const others = all.filter(({ path }) => path !== "spec.replicas");
    const scaling = others.length < all.length && kind.namespaced ? autoscalingOf(view, object) : undefined;
    const differences = scaling?.isScaled ? others : all;
    const warning = scaling?.warning;
    if (differences.length > 0)
      return { ...pending(`not applied: ${describeDifferences(differences, object)}`, "HealthNotJudged"), warning };
    const met = goalMet("as written", object);
    return object.metadata.deletionTimestamp && met.reason !== "Finished"
      ? pending("being deleted")
      : { ...met, warning };
  },
};
