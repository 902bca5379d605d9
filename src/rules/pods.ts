import { groupKindOf, KINDS } from "../kube/kinds.ts";
import { whatIsKnown } from "../kube/look-up.ts";
import { byOwner, selectorOf } from "../kube/queries.ts";
import { listAt, numberAt, stringAt, valueAt } from "../model/fields.ts";
import type { Kind, KubeObject, View } from "../model/index.ts";
import { unobserved } from "./conditions.ts";
import { partitionOf, updatesOnDelete } from "./workloads.ts";

/** The objects of a kind that belong to this very owner, and are not on their way out. */
export function ownedBy(view: View, kind: Kind, owner: KubeObject, labelSelector?: string): KubeObject[] {
  return whatIsKnown(view.objects(byOwner(kind, owner, labelSelector))).filter(
    ({ metadata }) =>
      !metadata.deletionTimestamp && metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid),
  );
}

function revisionOf({ metadata }: KubeObject): number {
  return Number(stringAt(metadata.annotations, "deployment.kubernetes.io/revision") ?? 0);
}

export function currentReplicaSet(view: View, deployment: KubeObject): KubeObject | undefined {
  // A paused Deployment makes no ReplicaSet for a new template, so even its newest may be an old one.
  const isHeldBack =
    valueAt(deployment, "spec", "paused") === true && !numberAt(deployment, "status", "updatedReplicas");
  if (isHeldBack || unobserved(deployment)) return undefined;
  const replicaSets = ownedBy(view, KINDS.ReplicaSet, deployment, selectorOf(deployment));
  const [newest] = replicaSets.sort((a, b) => revisionOf(b) - revisionOf(a));
  // The Deployment's event can come before that of the ReplicaSet that it has just made.
  return newest && revisionOf(newest) >= revisionOf(deployment) ? newest : undefined;
}

function podsOwnedBy(view: View, owner: KubeObject): KubeObject[] {
  return ownedBy(view, KINDS.Pod, owner, selectorOf(owner));
}

/** A Pod is of an old revision only if its controller means to replace it. */
export function isOfOldRevision(pod: KubeObject, workload: KubeObject): boolean {
  if (updatesOnDelete(workload)) return false;
  const { labels, name } = pod.metadata;
  const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;
  if (workload.kind === "DaemonSet") {
    const generation = stringAt(workload.metadata.annotations, "deprecated.daemonset.template.generation");
    return differ(stringAt(labels, "pod-template-generation"), generation);
  }
  const index = Number(name.slice(name.lastIndexOf("-") + 1)) - (numberAt(workload, "spec", "ordinals", "start") ?? 0);
  const revision = stringAt(workload, "status", "updateRevision");
  return index >= partitionOf(workload) && differ(stringAt(labels, "controller-revision-hash"), revision);
}

/** The Pods that speak for an object as it is now specified; as many of them as can be read. */
export function currentPods(view: View, object: KubeObject): KubeObject[] {
  switch (groupKindOf(object)) {
    case "Pod":
      return [object];
    case "Deployment.apps": {
      const replicaSet = currentReplicaSet(view, object);
      return replicaSet ? currentPods(view, replicaSet) : [];
    }
    case "ReplicaSet.apps":
      // A ReplicaSet replaces its failed Pods, and leaves them lying.
      return podsOwnedBy(view, object).filter((pod) => stringAt(pod, "status", "phase") !== "Failed");
    case "StatefulSet.apps":
    case "DaemonSet.apps":
      return unobserved(object) ? [] : podsOwnedBy(view, object).filter((pod) => !isOfOldRevision(pod, object));
    case "Job.batch":
      return podsOwnedBy(view, object);
    default:
      return [];
  }
}

export interface Exit {
  readonly code: number;
  readonly reason?: string;
  readonly message?: string;
}

export interface ContainerState {
  readonly name: string;
  /** `container "app"` or `init container "migrate"`. */
  readonly title: string;
  /** Whether the Pod waits for it to end: an init container that is no sidecar. */
  readonly isStep: boolean;
  readonly image?: string;
  readonly ready: boolean;
  readonly running: boolean;
  /** False until its startup probe has passed. */
  readonly started: boolean;
  readonly restarts: number;
  readonly waiting?: { readonly reason: string; readonly message?: string };
  readonly exit?: Exit;
  readonly lastExit?: Exit;
}

function exitIn(state: unknown): Exit | undefined {
  const code = numberAt(state, "terminated", "exitCode");
  if (code === undefined) return undefined;
  return { code, reason: stringAt(state, "terminated", "reason"), message: stringAt(state, "terminated", "message") };
}

export function containersOf(pod: KubeObject): ContainerState[] {
  const sidecars = listAt(pod, "spec", "initContainers")
    .filter((container) => stringAt(container, "restartPolicy") === "Always")
    .map((container) => stringAt(container, "name"));
  const read = (status: unknown, isInit: boolean): ContainerState => {
    const name = stringAt(status, "name") ?? "";
    const reason = stringAt(status, "state", "waiting", "reason");
    return {
      name,
      title: `${isInit ? "init " : ""}container "${name}"`,
      isStep: isInit && !sidecars.includes(name),
      image: stringAt(status, "image"),
      ready: valueAt(status, "ready") === true,
      running: valueAt(status, "state", "running") !== undefined,
      started: valueAt(status, "started") !== false,
      restarts: numberAt(status, "restartCount") ?? 0,
      waiting: reason === undefined ? undefined : { reason, message: stringAt(status, "state", "waiting", "message") },
      exit: exitIn(valueAt(status, "state")),
      lastExit: exitIn(valueAt(status, "lastState")),
    };
  };
  return [
    ...listAt(pod, "status", "initContainerStatuses").map((status) => read(status, true)),
    ...listAt(pod, "status", "containerStatuses").map((status) => read(status, false)),
  ];
}
