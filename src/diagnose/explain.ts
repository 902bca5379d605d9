import { conditionCause, conditionsOf, describeCondition } from "../kube/conditions.ts";
import { isCustom, isKind, KINDS } from "../kube/kinds.ts";
import { kindOrNone, objectsOrNone } from "../kube/look-up.ts";
import { allOf, byName } from "../kube/queries.ts";
import type { Cause, Kind, KubeObject, RelatedRef, StatusCondition, Verdict, View } from "../model/index.ts";
import { NO_DEFINITIONS } from "../rules/definition-source.ts";
import { builtInKind, WORKLOAD_KINDS } from "../rules/kinds/index.ts";
import { type OwnerTree, ownerTree, unreadyWorkloads } from "../rules/owner-tree.ts";
import { HEALTHY } from "../rules/policies.ts";
import { chooseRule } from "../rules/policy.ts";
import { isStopping } from "../rules/workloads.ts";
import { absenceCauses, expiryCauses, neighboursOfKind } from "./absent.ts";
import { earlierCrashes } from "./crashes.ts";
import { causesBeforeDeletion, deletionCauses } from "./deletion.ts";
import { warningEvents } from "./events.ts";
import { podExplainer, restartCauses } from "./pod.ts";

/** Condition types for which True means trouble. */
const BAD_WHEN_TRUE = /Fail|Error|Stalled|Degraded|Remaining|Pressure|Unavailable|Suspended|Paused|Drifted/;

/** Each related object that is not ready takes reads of its own. */
const MOST_RELATED = 20;
const WORKLOADS = WORKLOAD_KINDS.map(({ kind }) => kind);

/** Why a verdict is not a pass. The search follows owned objects down to their containers. */
export function causesOf(verdict: Verdict, view: View): Cause[] {
  const { seen, related = [] } = verdict;
  const present = [...relatedCauses(view, related), ...presentCauses(verdict, view)];
  const crashes = earlierCrashes(view, verdict, present);
  const all = [...crashes, ...restartCauses(view, crashes), ...present];
  const isTarget = ({ about }: Cause): boolean =>
    about?.kind === seen?.object?.kind && about?.metadata.name === seen?.object?.metadata.name;
  return all.map((cause) => (cause.about && isTarget(cause) ? { ...cause, about: undefined } : cause));
}

function presentCauses({ seen, neighbours, subject, message, reason, history }: Verdict, view: View): Cause[] {
  if (!seen) return neighbours ? absenceCauses(view, subject, neighbours) : [];
  const { kind, object } = seen;
  if (!object && history?.last) return [...causesBeforeDeletion(history), ...expiryCauses(view, subject)];
  if (!object) return absenceCauses(view, subject, neighboursOfKind(kind, subject.namespace));
  // A Namespace's conditions say what is left in it.
  const remaining = isKind(object, KINDS.Namespace) ? badConditions(object).map(conditionCause) : [];
  if (object.metadata.deletionTimestamp)
    return [...deletionCauses(view, object), ...remaining, ...causesBeforeDeletion(history)];
  if (reason === "HealthNotJudged") return [];
  if (!isKind(object, KINDS.Pod)) return objectCauses(view, treeOf(view, kind, object), message);
  return podExplainer(view)(object).filter(
    (cause) => cause.type !== "PodStatus" || !message.includes(cause.message ?? ""),
  );
}

function badConditions(object: KubeObject): StatusCondition[] {
  return conditionsOf(object).filter(
    ({ type, status, staleAt, message }) =>
      staleAt === undefined && message && status === (BAD_WHEN_TRUE.test(type) ? "True" : "False"),
  );
}

/** `verdict` is the message that the user has seen already. The deepest causes come first, as a full screen shows only one. */
function objectCauses(view: View, tree: OwnerTree, verdict: string): Cause[] {
  const { object } = tree;
  const conditions = badConditions(object).filter(
    // That too few replicas are available only repeats the verdict.
    ({ reason, message = "" }) => reason !== "MinimumReplicasUnavailable" && !verdict.includes(message),
  );
  const events = warningEvents(view, object, [verdict, ...conditions.map(describeCondition)]);
  return [...causesInTree(view, tree), ...conditions.map(conditionCause), ...events];
}

/** Any workload or Pod of a custom resource may be why it is not ready, whatever its rule says that it owns. */
function treeOf(view: View, kind: Kind, object: KubeObject): OwnerTree {
  return ownerTree(view, object, isCustom(kind) && kind.namespaced ? WORKLOADS : []);
}

function causesInTree(view: View, tree: OwnerTree): Cause[] {
  const causesOfPod = podExplainer(view);
  const own = builtInKind(tree.object)?.causes?.(tree, view, causesOfPod) ?? tree.pods.flatMap(causesOfPod);
  const owned = unreadyWorkloads(view, tree).flatMap(({ workload, message }) =>
    isKind(workload.object, KINDS.Pod) ? causesOfPod(workload.object) : notReadyCauses(view, workload, message),
  );
  const stopping = tree.oldPods.filter(isStopping).map((about): Cause => ({ type: "Terminating", about }));
  return [...own, ...owned, ...stopping];
}

function notReadyCauses(view: View, tree: OwnerTree, message: string): Cause[] {
  const causes: Cause[] = [{ type: "NotReady", message }, ...objectCauses(view, tree, message)];
  return causes.map((cause) => ({ about: tree.object, ...cause }));
}

function objectsOf(view: View, ref: RelatedRef): { readonly kind: Kind; readonly object: KubeObject }[] {
  const kind = kindOrNone(view, ref.type);
  if (!kind) return [];
  const query =
    "name" in ref
      ? byName(kind, ref.namespace, ref.name)
      : { ...allOf(kind, ref.namespace), labelSelector: ref.labelSelector };
  return objectsOrNone(view.objects(query)).map((object) => ({ kind, object }));
}

function relatedCauses(view: View, refs: readonly RelatedRef[]): Cause[] {
  const unready = refs
    .flatMap((ref) => objectsOf(view, ref))
    .map((found) => ({
      ...found,
      ...chooseRule(HEALTHY, { view, ...found, definitions: NO_DEFINITIONS }).judge(found.object),
    }))
    .filter(({ state }) => state !== "passed" && state !== "error");
  return unready
    .slice(0, MOST_RELATED)
    .flatMap(({ kind, object, message }) =>
      isKind(kind, KINDS.Pod) ? podExplainer(view)(object) : notReadyCauses(view, treeOf(view, kind, object), message),
    );
}
