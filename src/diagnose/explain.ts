import { conditionCause, conditionsOf, describeCondition } from "../kube/conditions.ts";
import { isCustom, isKind, KINDS } from "../kube/kinds.ts";
import { kindOrNone, objectsOrNone, ownedBy } from "../kube/look-up.ts";
import { allOf, byName } from "../kube/queries.ts";
import type { Cause, Kind, KubeObject, RelatedRef, StatusCondition, Verdict, View } from "../model/index.ts";
import { NO_DEFINITIONS } from "../rules/definition-source.ts";
import { builtInKind, WORKLOAD_KINDS } from "../rules/kinds/index.ts";
import { unreadyWorkloads } from "../rules/owned-workloads.ts";
import { judgeReadiness } from "../rules/precedence.ts";
import { isStopping } from "../rules/workloads.ts";
import { absenceCauses, neighboursOfKind } from "./absent.ts";
import { deletionCauses } from "./deletion.ts";
import { warningEvents } from "./events.ts";
import { podExplainer, restartCauses } from "./pod.ts";

/** Condition types for which True means trouble. */
const BAD_WHEN_TRUE = /Fail|Error|Stalled|Degraded|Remaining|Pressure|Unavailable|Suspended|Paused|Drifted/;

/** Each related object that is not ready takes reads of its own. */
const MOST_RELATED = 20;
const STRICTLY = { definitions: NO_DEFINITIONS, strict: true };

/** Why a verdict is not a pass. The search follows owned objects down to their containers. */
export function causesOf(verdict: Verdict, view: View): Cause[] {
  const { seen, related = [], recentCrashes = [] } = verdict;
  const present = [...relatedCauses(view, related), ...presentCauses(verdict, view)];
  const explained = new Set(recentCrashes.length > 0 ? present.map(containerIn) : []);
  const runningAgain = recentCrashes.filter((crash) => !explained.has(containerIn(crash)));
  const all = [...runningAgain, ...restartCauses(view, runningAgain), ...present];
  const isTarget = ({ about }: Cause): boolean =>
    about?.kind === seen?.object?.kind && about?.metadata.name === seen?.object?.metadata.name;
  return all.map((cause) => (cause.about && isTarget(cause) ? { ...cause, about: undefined } : cause));
}

/** Which container a cause is about, if any. */
export function containerIn({ logsFrom }: Cause): string | undefined {
  return logsFrom && `${logsFrom.pod} ${logsFrom.name}`;
}

/**
 * Whether the target is a Pod, a workload, or a custom resource whose rule has `owns`. The Pods behind any other
 * target, such as a Service, are read only to find causes.
 */
export function hasOwnPods({ seen, owns }: Verdict): boolean {
  return owns !== undefined || (seen !== undefined && builtInKind(seen.kind)?.currentPods !== undefined);
}

function presentCauses({ seen, neighbours, subject, message, reason }: Verdict, view: View): Cause[] {
  if (!seen) return neighbours ? absenceCauses(view, subject, neighbours) : [];
  const { kind, object } = seen;
  if (!object) return absenceCauses(view, subject, neighboursOfKind(kind, subject.namespace));
  // A Namespace's conditions say what is left in it.
  const remaining = isKind(object, KINDS.Namespace) ? badConditions(object).map(conditionCause) : [];
  if (object.metadata.deletionTimestamp) return [...deletionCauses(view, object), ...remaining];
  if (reason === "HealthNotJudged") return [];
  if (!isKind(object, KINDS.Pod)) return objectCauses(view, kind, object, message);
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
  const { causes, currentPods, oldPods } = builtInKind(kind) ?? {};
  const causesOfPod = podExplainer(view);
  const own = causes?.(object, view, causesOfPod) ?? currentPods?.(object, view).flatMap(causesOfPod) ?? [];
  const stopping = oldPods?.(object, view).filter(isStopping) ?? [];
  return [...own, ...stopping.map((about): Cause => ({ type: "Terminating", about }))];
}

function notReadyCauses(view: View, kind: Kind, object: KubeObject, message: string): Cause[] {
  const causes: Cause[] = [{ type: "NotReady", message }, ...objectCauses(view, kind, object, message)];
  return causes.map((cause) => ({ about: object, ...cause }));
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
    .map((found) => ({ ...found, ...judgeReadiness(view, found.kind, found.object, STRICTLY) }))
    .filter(({ state }) => state !== "passed" && state !== "error");
  return unready
    .slice(0, MOST_RELATED)
    .flatMap(({ kind, object, message }) =>
      isKind(kind, KINDS.Pod) ? podExplainer(view)(object) : notReadyCauses(view, kind, object, message),
    );
}

function ownedWorkloadCauses(view: View, owner: KubeObject): Cause[] {
  const causesOfPod = podExplainer(view);
  return WORKLOAD_KINDS.flatMap(({ kind }) => {
    if (kind === KINDS.Pod) return ownedBy(view, kind, owner).flatMap((pod) => causesOfPod(pod));
    const unready = unreadyWorkloads(view, owner, [kind]);
    return unready.flatMap(({ workload, message }) => notReadyCauses(view, kind, workload, message));
  });
}
