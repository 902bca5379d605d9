import { conditionCause, conditionsOf, describeCondition } from "../kube/conditions.ts";
import { isCustom, isKind, KINDS } from "../kube/kinds.ts";
import { ownedBy } from "../kube/look-up.ts";
import { stringsAt } from "../model/fields.ts";
import type { Cause, Kind, KubeObject, StatusCondition, Verdict, View } from "../model/index.ts";
import { passed } from "../model/index.ts";
import { BUILT_IN_KINDS, builtInKind } from "../rules/kinds/index.ts";
import { absenceCauses } from "./absent.ts";
import { warningEvents } from "./events.ts";
import { podCauses } from "./pod.ts";

/** The kinds that an operator makes for a custom resource in order to run something. */
const WORKLOAD_KINDS = BUILT_IN_KINDS.filter(({ currentPods }) => currentPods);

/** Condition types for which True means trouble. */
const BAD_WHEN_TRUE = /Fail|Error|Stalled|Degraded|Remaining|Pressure|Unavailable|Suspended|Paused/;

/** Why a verdict is not a pass. The search follows owned objects down to their containers. */
export function causesOf({ seen, subject, message, ignoresHealth }: Verdict, view: View): Cause[] {
  if (!seen) return [];
  const { kind, object } = seen;
  if (!object) return absenceCauses(view, kind, subject);
  if (object.metadata.deletionTimestamp) return deletionCauses(object);
  if (ignoresHealth) return [];
  if (!isKind(object, KINDS.Pod)) return objectCauses(view, kind, object, message);
  return podCauses(view, object)
    .filter((cause) => cause.type !== "PodStatus" || !message.includes(cause.message ?? ""))
    .map((cause) => (cause.about === object ? { ...cause, about: undefined } : cause));
}

function deletionCauses(object: KubeObject): Cause[] {
  const finalizers = [...stringsAt(object, "metadata", "finalizers"), ...stringsAt(object, "spec", "finalizers")];
  // A Namespace's conditions say what is left in it.
  const remaining = isKind(object, KINDS.Namespace) ? badConditions(object) : [];
  return [...finalizers.map((name): Cause => ({ type: "Finalizer", name })), ...remaining.map(conditionCause)];
}

function badConditions(object: KubeObject): StatusCondition[] {
  return conditionsOf(object).filter(
    ({ type, status, staleAt, message }) =>
      staleAt === undefined && message && status === (BAD_WHEN_TRUE.test(type) ? "True" : "False"),
  );
}

/** `verdict` is the message that the user has seen already. The deepest causes come first, as a full screen shows only one. */
function objectCauses(view: View, kind: Kind, object: KubeObject, verdict: string): Cause[] {
  const conditions = badConditions(object).filter(
    // That too few replicas are available only repeats the verdict.
    ({ reason, message = "" }) => reason !== "MinimumReplicasUnavailable" && !verdict.includes(message),
  );
  const events = warningEvents(view, object, [verdict, ...conditions.map(describeCondition)]);
  return [...causesByKind(view, kind, object), ...conditions.map(conditionCause), ...events];
}

function causesByKind(view: View, kind: Kind, object: KubeObject): Cause[] {
  if (isCustom(kind)) return kind.namespaced ? ownedWorkloadCauses(view, object) : [];
  const { causes, currentPods } = builtInKind(kind) ?? {};
  const causesOfPod = (pod: KubeObject): Cause[] => podCauses(view, pod);
  return causes?.(object, view, causesOfPod) ?? currentPods?.(object, view).flatMap(causesOfPod) ?? [];
}

function ownedWorkloadCauses(view: View, owner: KubeObject): Cause[] {
  return WORKLOAD_KINDS.flatMap(({ kind, status }) =>
    ownedBy(view, kind, owner).flatMap((workload) => {
      if (kind === KINDS.Pod) return podCauses(view, workload);
      const { state, message } = status?.(workload, view, false) ?? passed("");
      if (state === "passed") return [];
      const causes: Cause[] = [{ type: "NotReady", message }, ...objectCauses(view, kind, workload, message)];
      return causes.map((cause) => ({ about: workload, ...cause }));
    }),
  );
}
