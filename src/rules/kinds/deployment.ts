import { conditionCause, conditionThatIs, reasonAndMessage } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isOwnedBy, objectsOrNone, ownedBy } from "../../kube/look-up.ts";
import { byOwner, selectorOf } from "../../kube/queries.ts";
import { stringAt, valueAt } from "../../model/fields.ts";
import type { Cause, Index, KubeObject, Objects, Snapshot, Status, View } from "../../model/index.ts";
import { andAlso, degraded, failed } from "../../model/index.ts";
import { allTrue, unobserved } from "../status.ts";
import { byRevision, counter, isLivePod, isScaledToZero, matchCounts, podsOf } from "../workloads.ts";
import type { BuiltInKind, WorkloadPods } from "./kind.ts";
import { nodeCauses, seemsOnLostNode } from "./nodes.ts";
import { replicaCauses } from "./replica-set.ts";

function revisionOf({ metadata }: KubeObject): number {
  return Number(stringAt(metadata.annotations, "deployment.kubernetes.io/revision") ?? 0);
}

export function isPaused(deployment: KubeObject): boolean {
  return valueAt(deployment, "spec", "paused") === true;
}

function currentReplicaSet(deployment: KubeObject, view: View): KubeObject | undefined {
  // A paused Deployment makes no ReplicaSet for a new template, so even its newest may be an old one.
  if (unobserved(deployment) || (isPaused(deployment) && !counter(deployment, "updatedReplicas"))) return undefined;
  const replicaSets = ownedBy(view, KINDS.ReplicaSet, deployment, selectorOf(deployment));
  const [newest] = replicaSets.sort((a, b) => revisionOf(b) - revisionOf(a));
  // The Deployment's event can arrive before that of the ReplicaSet that it has just made.
  return newest && revisionOf(newest) >= revisionOf(deployment) ? newest : undefined;
}

/** A Deployment names each of its ReplicaSets after itself and the hash that the ReplicaSet's Pods are labelled with. */
export const BY_DEPLOYMENT: Index = {
  id: "deployment",
  valuesOf({ metadata: { labels, ownerReferences = [] } }) {
    const suffix = `-${labels?.["pod-template-hash"]}`;
    return ownerReferences.flatMap(({ kind, name }) =>
      kind === "ReplicaSet" && name.endsWith(suffix) ? name.slice(0, -suffix.length) : [],
    );
  },
};

/** The Pods of every revision, in one read that need not wait for the ReplicaSets. */
function allPods(deployment: KubeObject, view: View): Snapshot<Objects> {
  const { namespace, name } = deployment.metadata;
  const lookup = { index: BY_DEPLOYMENT, value: name, alone: { labelSelector: selectorOf(deployment) } };
  return view.objects({ kind: KINDS.Pod, namespace, lookup });
}

function hashOf({ metadata }: KubeObject): string | undefined {
  return metadata.labels?.["pod-template-hash"];
}

/** Whether its counts show that every Pod is of the current revision, apart from those that are being deleted. */
function isRolledOut(deployment: KubeObject): boolean {
  const replicas = counter(deployment, "replicas");
  return !unobserved(deployment) && replicas > 0 && counter(deployment, "updatedReplicas") === replicas;
}

function pods(deployment: KubeObject, view: View): WorkloadPods {
  const snapshot = allPods(deployment, view);
  const all = objectsOrNone(snapshot);
  const hashes = new Set(all.filter(isLivePod).map(hashOf));
  // Most Deployments are judged when they are ready, and then the ReplicaSets need not be read.
  if (isRolledOut(deployment) && (hashes.size === 1 || snapshot.state !== "known"))
    return byRevision(deployment, all, (pod) => !hashes.has(hashOf(pod)));
  const replicaSet = currentReplicaSet(deployment, view);
  const isCurrent = (pod: KubeObject): boolean => replicaSet !== undefined && isOwnedBy(pod, replicaSet);
  // An adopted ReplicaSet keeps the name that it had.
  const isAdopted = replicaSet && replicaSet.metadata.name !== `${deployment.metadata.name}-${hashOf(replicaSet)}`;
  return {
    pods: isAdopted ? podsOf(view, replicaSet) : all.filter((pod) => isCurrent(pod) && !pod.metadata.deletionTimestamp),
    // A Recreate rollout makes its ReplicaSet only once the old Pods are gone, so until then the newest is an old one.
    oldPods: all.filter((pod) => !isCurrent(pod) || isRecreating(deployment)),
  };
}

function isRecreating(deployment: KubeObject): boolean {
  return (
    stringAt(deployment, "spec", "strategy", "type") === "Recreate" &&
    !counter(deployment, "updatedReplicas") &&
    !isScaledToZero(deployment)
  );
}

/** After a rollback the controller keeps the last rollout's timeout for a moment, and its message names that ReplicaSet. */
function stalled(deployment: KubeObject, view: View): Status | undefined {
  const stopped = unobserved(deployment) ? undefined : conditionThatIs(deployment, "Progressing", "False");
  if (stopped?.reason !== "ProgressDeadlineExceeded") return undefined;
  const words = reasonAndMessage(stopped);
  const named = /^ReplicaSet "(.+)"/.exec(stopped.message ?? "")?.[1];
  const replicaSets = view.objects(byOwner(KINDS.ReplicaSet, deployment, selectorOf(deployment)));
  const hasNone = replicaSets.state === "known" && replicaSets.value.size === 0;
  if (!named || hasNone || named === currentReplicaSet(deployment, view)?.metadata.name) return failed(words);
  return degraded(words);
}

function rolloutCauses(deployment: KubeObject, view: View): Cause[] {
  if (isPaused(deployment)) return [{ type: "RolloutPaused" }];
  // The controller copies the ReplicaSet's failure to the Deployment, whose conditions are reported anyway.
  if (conditionThatIs(deployment, "ReplicaFailure", "True")?.message) return [];
  const replicaSet = currentReplicaSet(deployment, view);
  const failure = replicaSet && conditionThatIs(replicaSet, "ReplicaFailure", "True");
  return failure ? [{ ...conditionCause(failure), about: replicaSet }] : [];
}

export const DEPLOYMENT: BuiltInKind = {
  kind: KINDS.Deployment,
  readyWhen: "the status is current, every count equals spec.replicas, and Available is True",
  status: (deployment) => andAlso(matchCounts(deployment, 0), () => allTrue(deployment, ["Available"])),
  stalled,
  wantsNoPods: isScaledToZero,
  pods,
  causes: (found, view, causesOfPod) => [
    ...rolloutCauses(found.object, view),
    ...nodeCauses(found.pods.filter(seemsOnLostNode), view),
    ...replicaCauses(found.pods, causesOfPod),
  ],
  selectedByDefault: true,
};
