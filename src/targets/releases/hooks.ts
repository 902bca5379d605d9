import { groupKindOf, KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import type { Judgement, Kind, ObjectRef, TypeRef, View } from "../../model/index.ts";
import { knownValue } from "../../model/index.ts";
import { withPods } from "../../rules/containers.ts";
import { livePods, ownerTree } from "../../rules/owner-tree.ts";
import type { ReleaseStatus } from "./release.ts";

/** Only a Job or a Pod runs, and so keeps a deployer waiting. */
export function jobOrPodKind(type: TypeRef): Kind | undefined {
  return [KINDS.Job, KINDS.Pod].find((kind) => typeof type !== "string" && groupKindOf(type) === groupKindOf(kind));
}

/**
 * Ties a release's status to the Jobs and Pods among its unfinished hooks, so that `--fail-fast` reaches their
 * containers. A hook is not a target: whether it has succeeded is for the deployer to say.
 */
export function withHooks(status: Judgement, view: View, refs: readonly ObjectRef[]): ReleaseStatus {
  const hooks = refs.flatMap(({ type, namespace, name }) => {
    const kind = jobOrPodKind(type);
    const object = kind && knownValue(lookUp(view, kind, namespace, name));
    return kind && object ? { kind, object } : [];
  });
  const running = hooks.filter(({ object }) => status.state === "pending" && !object.metadata.deletionTimestamp);
  const pods = running.flatMap(({ object }) => livePods(ownerTree(view, object)));
  return { ...status, seen: hooks[0], history: withPods(status.history ?? view.history, pods, view) };
}
