/** `--for-applied`: every field that the file or the release's record sets is live. */

import { groupKindOf, KINDS } from "../kube/kinds.ts";
import { allOf } from "../kube/queries.ts";
import type { Fields } from "../model/fields.ts";
import { fieldsAt, listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { pending } from "../model/index.ts";
import type { Goal } from "./goal.ts";
import { goalMet } from "./met.ts";
import { differencesFrom } from "./partial/compare.ts";
import { describeDifferences } from "./partial/describe.ts";

/** A file that was saved from a cluster has these, and they are written anew with each apply. */
const REWRITTEN_ANNOTATIONS = {
  "kubectl.kubernetes.io/last-applied-configuration": undefined,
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

function scales(autoscaler: KubeObject, object: KubeObject): boolean {
  const [apiVersion = "", kind = "", name] = ["apiVersion", "kind", "name"].map((key) =>
    stringAt(autoscaler, "spec", "scaleTargetRef", key),
  );
  return name === object.metadata.name && groupKindOf({ apiVersion, kind }) === groupKindOf(object);
}

/** Whether the replicas were last set through the scale subresource, and not by `kubectl scale`. */
function wasScaledByController(object: KubeObject): boolean {
  return listAt(object.metadata, "managedFields").some(
    (entry) => stringAt(entry, "subresource") === "scale" && !stringAt(entry, "manager")?.startsWith("kubectl"),
  );
}

/** `managedFields` still name an autoscaler that has been removed, so they are used only if the role allows no better. */
function autoscalingOf(view: View, object: KubeObject): { readonly isScaled: boolean; readonly warning?: string } {
  const autoscalers = view.objects(allOf(KINDS.HorizontalPodAutoscaler, object.metadata.namespace));
  if (autoscalers.state === "known")
    return { isScaled: [...autoscalers.value.values()].some((each) => scales(each, object)) };
  const isDenied = autoscalers.state === "unknown" && autoscalers.problem.reason === "denied";
  if (!isDenied) return { isScaled: false };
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
    const all = differencesFrom(appliedPart(manifest), object, "manifest");
    const others = all.filter(({ path }) => path !== "spec.replicas");
    const scaling = others.length < all.length && kind.namespaced ? autoscalingOf(view, object) : undefined;
    const differences = scaling?.isScaled ? others : all;
    const warning = scaling?.warning;
    if (differences.length > 0)
      return { ...pending(`not applied: ${describeDifferences(differences, object)}`), ignoresHealth: true, warning };
    const met = goalMet("as written", object);
    return object.metadata.deletionTimestamp && !met.finished ? pending("being deleted") : { ...met, warning };
  },
};
