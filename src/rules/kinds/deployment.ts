import { conditionCause, conditionThatIs, reasonAndMessage } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { ownedBy } from "../../kube/look-up.ts";
import { selectorOf } from "../../kube/queries.ts";
import { stringAt, valueAt } from "../../model/fields.ts";
import type { Cause, KubeObject, View } from "../../model/index.ts";
import { andAlso } from "../../model/index.ts";
import { allTrue, unobserved } from "../status.ts";
import { counter, matchReplicas } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";
import { REPLICA_SET } from "./replica-set.ts";

function revisionOf({ metadata }: KubeObject): number {
  return Number(stringAt(metadata.annotations, "deployment.kubernetes.io/revision") ?? 0);
}

function isPaused(deployment: KubeObject): boolean {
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

function currentPods(deployment: KubeObject, view: View): KubeObject[] {
  const replicaSet = currentReplicaSet(deployment, view);
  return (replicaSet && REPLICA_SET.currentPods?.(replicaSet, view)) ?? [];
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
  status: (deployment) => andAlso(matchReplicas(deployment, 0), () => allTrue(deployment, ["Available"])),
  stalled(deployment) {
    const stopped = unobserved(deployment) ? undefined : conditionThatIs(deployment, "Progressing", "False");
    return stopped?.reason === "ProgressDeadlineExceeded" ? reasonAndMessage(stopped) : undefined;
  },
  currentPods,
  causes: (deployment, view, causesOfPod) => [
    ...rolloutCauses(deployment, view),
    ...currentPods(deployment, view).flatMap(causesOfPod),
  ],
  selectedByDefault: true,
};
