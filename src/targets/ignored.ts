/** The objects that a selection ignores: leftovers of earlier work, and objects whose owner is a target already. */

import { groupOf } from "../kube/kinds.ts";
import { isRetriedRead, lookUp } from "../kube/look-up.ts";
import { keyOf } from "../kube/queries.ts";
import { createdAt, lastWrite } from "../kube/write-times.ts";
import type {
  Kind,
  Known,
  KubeObject,
  Objects,
  OwnerReference,
  Query,
  Snapshot,
  Unknown,
  View,
} from "../model/index.ts";
import { oncePerObject, unread } from "../model/index.ts";
import { entryFor } from "../rules/definitions.ts";
import { isEndedRun, isJudgedByCatalog } from "../rules/from-catalog.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import type { Ignored } from "../rules/kinds/kind.ts";
import { isDrainingPod } from "../rules/kinds/old-pods.ts";
import { RECENT_MS } from "./gone.ts";
import type { TargetOptions } from "./target.ts";

export interface SelectionScope extends TargetOptions {
  /** Whether the object's type is the only one in the selection. */
  readonly isOnlyKind: boolean;
  readonly leavesToOwners?: boolean;
  /** What the selection reads of a kind. */
  queryFor(kind: Kind): Query;
}

export function isIgnored(view: View, kind: Kind, object: KubeObject, scope: SelectionScope): Ignored {
  const { selectsPresentWork, ignoresDrainingPods } = scope.goal.targeting ?? {};
  if (ignoresDrainingPods && isDrainingPod(object, view)) return true;
  // A leftover says nothing about readiness, but it is not deleted either.
  const leftover = !scope.goal.wantsAbsence && isLeftover(view, object, scope.isOnlyKind);
  if (leftover === true || !scope.leavesToOwners) return leftover;
  // Operators keep their runs as history. Whether one still matters is for its owner's status to say.
  const isRun = selectsPresentWork === true && isEndedRun(view, kind, object);
  const hasEnded = isRun || builtInKind(kind)?.outcome?.(object) !== undefined;
  // No rule follows the Pods or Jobs that an operator makes itself, so its Ready says nothing of those that still run.
  const findTarget = targetFinder(view, object, scope, hasEnded || !selectsPresentWork);
  return (
    isLeftToOwner(view, object, findTarget, isRun) ||
    leftover ||
    (isRun && isOldRun(view, object, scope.queryFor(kind)))
  );
}

export function isLeftover(view: View, object: KubeObject, isOnlyKind: boolean): Ignored {
  for (const owner of object.metadata.ownerReferences ?? []) {
    const answer = builtInKind(owner)?.isLeftover?.(object, { view, owner, isOnlyKind });
    if (answer) return answer;
  }
  return false;
}

/** The latest time of creation in each namespace, of all the objects and of those with no owner. */
const newestIn = oncePerObject(({ value }: Known<Objects>) => {
  const oldestFirst = [...value.values()].sort((a, b) => createdAt(a) - createdAt(b));
  const times = (all: readonly KubeObject[]): Map<string | undefined, number> =>
    new Map(all.map((each) => [each.metadata.namespace, createdAt(each)]));
  return {
    ofAll: times(oldestFirst),
    ofUnowned: times(oldestFirst.filter(({ metadata }) => !metadata.ownerReferences)),
  };
});

/** Last month's failed Backup has been followed by others. A run that this wait has judged before stays a target. */
function isOldRun(view: View, run: KubeObject, query: Query): boolean {
  const all = view.history.first ? undefined : view.objects(query);
  return all?.state === "known" && (newestIn(all).ofAll.get(run.metadata.namespace) ?? 0) > createdAt(run);
}

/** A failed Job is skipped if a newer one was made well after it failed. One made sooner may be of the same deploy. */
export function reasonToSkipOldFailure(view: View, object: KubeObject, query: Query): string | undefined {
  const { kind, metadata } = object;
  const hasFailed = !metadata.ownerReferences && builtInKind(object)?.outcome?.(object)?.state === "failed";
  const all = hasFailed && !view.history.first ? view.objects(query) : undefined;
  if (all?.state !== "known") return undefined;
  const failedAt = Math.max(createdAt(object), lastWrite(object, "status"));
  const isOld = (newestIn(all).ofUnowned.get(metadata.namespace) ?? 0) > failedAt + RECENT_MS;
  return isOld ? `it failed over ${RECENT_MS / 60_000} minutes before the newest ${kind} was made` : undefined;
}

/** Finds an owner among the targets. Undefined if it cannot answer for what it owns, as when its kind has no rule. */
type FindTarget = (owner: OwnerReference) => Snapshot<KubeObject | undefined> | undefined;

function targetFinder(view: View, { metadata }: KubeObject, scope: SelectionScope, takesCustom: boolean): FindTarget {
  return (owner) => {
    const key = keyOf({ namespace: metadata.namespace, name: owner.name });
    const builtIn = builtInKind(owner);
    if (builtIn?.selectedByDefault) return view.member(scope.queryFor(builtIn.kind), key);
    const definitions = takesCustom ? scope.definitions(view) : undefined;
    if (definitions?.state !== "known") return definitions;
    const type = { group: groupOf(owner.apiVersion), kind: owner.kind };
    const isKnown = scope.goal.targeting?.selectsKnownKinds && isJudgedByCatalog(view, type);
    const kinds = isKnown || entryFor(definitions.value.byKey, type) ? view.kinds(type) : undefined;
    if (kinds?.state !== "known") return kinds;
    return kinds.value[0]?.namespaced ? view.member(scope.queryFor(kinds.value[0]), key) : undefined;
  };
}

/** Whether the object's chain of owners reaches a target. */
export function isLeftToOwner(view: View, object: KubeObject, findTarget: FindTarget, isRun = false): Ignored {
  if (!object.metadata.ownerReferences?.length || !(isRun || builtInKind(object)?.leftToOwner)) return false;
  const chain = new Map([[nameOf(object), object]]);
  let reachesTarget = false;
  for (const { metadata } of chain.values()) {
    for (const owner of metadata.ownerReferences ?? []) {
      const { kind, followOwners } = builtInKind(owner) ?? {};
      const target = ownerIn(findTarget(owner), owner);
      const found =
        target ??
        (kind && followOwners ? ownerIn(lookUp(view, kind, object.metadata.namespace, owner.name), owner) : undefined);
      if (found?.state === "unknown") return unread(found);
      if (!found) continue;
      // Owner references can form a loop. If each member were left to the next, none would be judged.
      if (nameOf(found.value) === nameOf(object)) return false;
      reachesTarget ||= target !== undefined;
      // Any other built-in target is always judged, so the search can end there.
      if (!target || (builtInKind(owner)?.leftToOwner ?? !kind)) chain.set(nameOf(found.value), found.value);
    }
  }
  return reachesTarget;
}

function nameOf({ kind, metadata }: KubeObject): string {
  return `${kind}/${metadata.name}`;
}

/** The object in the snapshot, if it has the UID that the reference names. */
function ownerIn(snapshot: ReturnType<FindTarget>, { uid }: OwnerReference): Known<KubeObject> | Unknown | undefined {
  if (snapshot?.state !== "known") return snapshot && isRetriedRead(snapshot) ? snapshot : undefined;
  const { value } = snapshot;
  return value && (!uid || value.metadata.uid === uid) ? { state: "known", value } : undefined;
}
