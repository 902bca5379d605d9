/** The objects of a selection that say nothing about a deploy, or nothing that another target does not. */

import { isKind, KINDS } from "../kube/kinds.ts";
import { lookUp } from "../kube/look-up.ts";
import { stringAt } from "../model/fields.ts";
import type { Kind, Known, KubeObject, OwnerReference, Snapshot, Unknown, View } from "../model/index.ts";

/** `Unknown` when a read that would tell has failed, and may yet work. */
export type Answer = boolean | Unknown;

const REPLACE_THEIR_PODS = [KINDS.ReplicaSet, KINDS.StatefulSet, KINDS.DaemonSet];
const SPEAK_THROUGH_OWNERS = [KINDS.Pod, KINDS.ReplicaSet, KINDS.Job];
/** The owners that a chain may lead through without being targets themselves. */
const LINKS = [...REPLACE_THEIR_PODS, KINDS.Job, KINDS.Pod];

function ownerOfKind(object: KubeObject, kinds: readonly Kind[]): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => kinds.some((kind) => isKind(owner, kind)));
}

/** A role that cannot read owners leaves every object a target, which can only make a pass harder. */
function failedRead(snapshot: Snapshot<unknown>): Unknown | undefined {
  return snapshot.state === "unknown" && snapshot.problem.reason !== "denied" ? snapshot : undefined;
}

/** `askedAlone`: the object's type is the only one in the selection. */
export function isDebris(view: View, object: KubeObject, askedAlone: boolean): Answer {
  if (isKind(object, KINDS.Job)) return !askedAlone && ownerOfKind(object, [KINDS.CronJob]) !== undefined;
  if (!isKind(object, KINDS.Pod)) return false;
  const phase = stringAt(object, "status", "phase");
  // A node that shuts down leaves Succeeded Pods, which are replaced just as Failed ones are.
  if ((phase === "Failed" || phase === "Succeeded") && ownerOfKind(object, REPLACE_THEIR_PODS)) return true;
  const owner = askedAlone ? undefined : ownerOfKind(object, [KINDS.Job]);
  if (!owner) return false;
  const job = lookUp(view, KINDS.Job, object.metadata.namespace, owner.name);
  if (job.state !== "known") return failedRead(job) ?? false;
  if (job.value) return isDebris(view, job.value, false);
  // A CronJob prunes its old Jobs a moment before their Pods are collected.
  return job.caveat === undefined && phase === "Failed";
}

/** Finds an owner among the targets; nothing if its kind is not selected at all. */
export type FindTarget = (
  owner: OwnerReference,
  namespace: string | undefined,
) => Snapshot<KubeObject | undefined> | undefined;

export function isSpokenFor(view: View, object: KubeObject, findTarget: FindTarget): Answer {
  if (!SPEAK_THROUGH_OWNERS.some((kind) => isKind(object, kind))) return false;
  const { namespace } = object.metadata;
  const chain = new Map([[nameOf(object), object]]);
  let reachesTarget = false;
  for (const { metadata } of chain.values()) {
    for (const owner of metadata.ownerReferences ?? []) {
      const target = ownerIn(findTarget(owner, namespace), owner);
      const linkKind = LINKS.find((kind) => isKind(owner, kind));
      const found = target ?? (linkKind && ownerIn(lookUp(view, linkKind, namespace, owner.name), owner));
      if (found?.state === "unknown") return found;
      if (!found) continue;
      // Owner references can form a loop, whose children must not all hide behind each other.
      if (nameOf(found.value) === nameOf(object)) return false;
      reachesTarget ||= target !== undefined;
      // Any other target is judged whoever owns it, so the chain need not go on.
      const mayBeLeftOut = SPEAK_THROUGH_OWNERS.some((kind) => isKind(owner, kind));
      if (!target || mayBeLeftOut) chain.set(nameOf(found.value), found.value);
    }
  }
  return reachesTarget;
}

function nameOf({ kind, metadata }: KubeObject): string {
  return `${kind}/${metadata.name}`;
}

/** The very owner that is referred to, and not a later object of its name. */
function ownerIn(
  snapshot: Snapshot<KubeObject | undefined> | undefined,
  { uid }: OwnerReference,
): Known<KubeObject> | Unknown | undefined {
  if (snapshot?.state !== "known") return snapshot && failedRead(snapshot);
  const { value } = snapshot;
  return value && (!uid || value.metadata.uid === uid) ? { state: "known", value } : undefined;
}
