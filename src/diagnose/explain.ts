import { groupKindOf, isCustom, isKind, KINDS } from "../kube/kinds.ts";
import { byLabel, selectorOf } from "../kube/queries.ts";
import { stringAt, stringsAt, valueAt } from "../model/fields.ts";
import type { Kind, KubeObject, Verdict, View } from "../model/index.ts";
import { BUILT_IN_RULES } from "../rules/built-in.ts";
import { conditionsOf, conditionThatIs, describeCondition, type StatusCondition } from "../rules/conditions.ts";
import { currentPods, currentReplicaSet, isOfOldRevision, ownedBy } from "../rules/pods.ts";
import { describePairs, selectorPairs } from "../rules/service.ts";
import { absenceClues } from "./absent.ts";
import type { Clue } from "./clue.ts";
import { warningsAbout } from "./events.ts";
import { describeClaim, podClues } from "./pod.ts";

/** What an operator makes for a custom resource, when it makes something that runs. */
const OPERANDS = [KINDS.Deployment, KINDS.StatefulSet, KINDS.DaemonSet, KINDS.ReplicaSet, KINDS.Job, KINDS.Pod];

/** Condition types for which True is the bad news. */
const BAD_WHEN_TRUE = /Fail|Error|Stalled|Degraded|Remaining|Pressure|Unavailable|Suspended|Paused/;

/** What lies behind a verdict that is not a pass, down the chain of owners to the container. */
export function cluesTo({ seen, subject, message, rule }: Verdict, view: View): Clue[] {
  if (!seen) return [];
  const { kind, object } = seen;
  if (!object) return absenceClues(view, kind, subject);
  if (object.metadata.deletionTimestamp) return deletionClues(object);
  // That an object is still there has nothing to do with its health.
  if (rule === "deleted" || rule === "ExistNonExist") return [];
  if (!isKind(object, KINDS.Pod)) return objectClues(view, kind, object, message);
  return podClues(view, object)
    .filter(({ text }) => !message.includes(text))
    .map((clue) => (clue.about === object ? { ...clue, about: undefined } : clue));
}

function deletionClues(object: KubeObject): Clue[] {
  const finalizers = [...stringsAt(object, "metadata", "finalizers"), ...stringsAt(object, "spec", "finalizers")];
  const held = finalizers.map((finalizer) => `deletion is held up by the finalizer ${finalizer}`);
  const remaining = isKind(object, KINDS.Namespace)
    ? conditionsOf(object).filter(isBadNews).map(describeCondition)
    : [];
  return [...held, ...remaining].map((text) => ({ text }));
}

function isBadNews({ type, status, staleAt, message }: StatusCondition): boolean {
  return staleAt === undefined && Boolean(message) && status === (BAD_WHEN_TRUE.test(type) ? "True" : "False");
}

/** `said` is what the reader knows already. The deepest clues come first, since a full screen may show only one. */
function objectClues(view: View, kind: Kind, object: KubeObject, said: string): Clue[] {
  const news = conditionsOf(object)
    // Too few available replicas is the verdict over again.
    .filter((condition) => isBadNews(condition) && condition.reason !== "MinimumReplicasUnavailable")
    .filter(({ message = "" }) => !said.includes(message))
    .map(describeCondition);
  const further = furtherClues(view, kind, object, news);
  return [...further, ...news.map((text) => ({ text })), ...warningsAbout(view, object, [said, ...news])];
}

function furtherClues(view: View, kind: Kind, object: KubeObject, known: readonly string[]): Clue[] {
  const ofPods = (): Clue[] => currentPods(view, object).flatMap((pod) => podClues(view, pod));
  switch (groupKindOf(kind)) {
    case "Deployment.apps":
      return [...rolloutClues(view, object, known), ...ofPods()];
    case "StatefulSet.apps":
      return [...ofPods(), ...blockingPods(view, object)];
    case "Service":
      return selectorClues(view, object);
    case "PersistentVolumeClaim":
      return stringAt(object, "status", "phase") === "Bound" ? [] : [{ text: describeClaim(object) }];
    default:
      return isCustom(kind) && kind.namespaced ? operandClues(view, object) : ofPods();
  }
}

function rolloutClues(view: View, deployment: KubeObject, known: readonly string[]): Clue[] {
  const paused = valueAt(deployment, "spec", "paused") === true;
  if (paused) return [{ text: "the rollout is paused; `kubectl rollout resume` lets it go on" }];
  // The Deployment copies its ReplicaSet's failure, and the ReplicaSet's Events would only repeat it.
  const replicaSet = known.some((text) => text.startsWith("ReplicaFailure"))
    ? undefined
    : currentReplicaSet(view, deployment);
  const failure = replicaSet && conditionThatIs(replicaSet, "ReplicaFailure", "True");
  return failure ? [{ text: describeCondition(failure), about: replicaSet }] : [];
}

/** A StatefulSet does not replace an unready Pod, even with a revision that would mend it. */
function blockingPods(view: View, statefulSet: KubeObject): Clue[] {
  if (stringAt(statefulSet, "spec", "podManagementPolicy") === "Parallel") return [];
  const blocks = ownedBy(view, KINDS.Pod, statefulSet, selectorOf(statefulSet)).some(
    (pod) => isOfOldRevision(pod, statefulSet) && !conditionThatIs(pod, "Ready", "True"),
  );
  return blocks
    ? [{ text: "the rollout waits for an unready Pod of an old revision, until it is ready or is deleted" }]
    : [];
}

function selectorClues(view: View, service: KubeObject): Clue[] {
  const pairs = selectorPairs(service);
  if (!pairs[0]) return [{ text: "it has no selector, so its EndpointSlices have to come from elsewhere" }];
  const snapshot = view.objects(byLabel(KINDS.Pod, service.metadata.namespace, ...pairs[0]));
  if (snapshot.state !== "known" || snapshot.caveat) return [];
  const pods = [...snapshot.value.values()].filter(({ metadata }) =>
    pairs.every(([label, value]) => stringAt(metadata.labels, label) === value),
  );
  if (pods.length === 0) return [{ text: `its selector ${describePairs(pairs)} matches no Pod` }];
  return pods.flatMap((pod) => podClues(view, pod));
}

function operandClues(view: View, owner: KubeObject): Clue[] {
  return OPERANDS.flatMap((kind) =>
    ownedBy(view, kind, owner).flatMap((operand) => {
      if (kind === KINDS.Pod) return podClues(view, operand);
      const reading = BUILT_IN_RULES.get(groupKindOf(kind))?.(operand, view, false);
      if (!reading || reading.state === "passed") return [];
      const clues = [{ text: reading.message }, ...objectClues(view, kind, operand, reading.message)];
      return clues.map((clue) => ({ about: operand, ...clue }));
    }),
  );
}
