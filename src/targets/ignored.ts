/** The objects that a selection ignores: leftovers of earlier work, and objects whose owner is a target already. */

import { groupOf } from "../kube/kinds.ts";
import { isRetriedRead, lookUp } from "../kube/look-up.ts";
import { keyOf } from "../kube/queries.ts";
import type {
  GroupKind,
  Kind,
  Known,
  KubeObject,
  OwnerReference,
  Query,
  Snapshot,
  Unknown,
  View,
} from "../model/index.ts";
import { unread } from "../model/index.ts";
import { entryFor } from "../rules/definitions.ts";
import { isFailedRun } from "../rules/from-catalog.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import type { Ignored } from "../rules/kinds/kind.ts";
import type { TargetOptions } from "./target.ts";

interface SelectionScope extends TargetOptions {
  /** Whether the object's type is the only one in the selection. */
  readonly isOnlyKind: boolean;
  readonly leavesToOwners: boolean;
  /** Whether the selection includes a kind and has a rule for it, besides the default and the defined kinds. */
  alsoJudges?(kind: GroupKind): boolean;
  /** What the selection reads of a kind. */
  queryFor(kind: Kind): Query;
}

export function isIgnored(view: View, object: KubeObject, scope: SelectionScope): Ignored {
  // A leftover says nothing about readiness, but it is not deleted either.
  const leftover = !scope.goal.wantsAbsence && isLeftover(view, object, scope.isOnlyKind);
  if (leftover === true) return true;
  if (!scope.leavesToOwners) return leftover;
  return isLeftToOwner(view, object, targetFinder(view, object, scope), scope.alsoJudges) || leftover;
}

export function isLeftover(view: View, object: KubeObject, isOnlyKind: boolean): Ignored {
  for (const owner of object.metadata.ownerReferences ?? []) {
    const answer = builtInKind(owner)?.isLeftover?.(object, { view, owner, isOnlyKind });
    if (answer) return answer;
  }
  return false;
}

/** Finds an owner among the targets. Undefined if its kind has no rule, and so cannot answer for what it owns. */
type FindTarget = (owner: OwnerReference) => Snapshot<KubeObject | undefined> | undefined;

function targetFinder(view: View, { metadata }: KubeObject, scope: SelectionScope): FindTarget {
  return (owner) => {
    const key = keyOf({ namespace: metadata.namespace, name: owner.name });
    const builtIn = builtInKind(owner);
    if (builtIn?.selectedByDefault) return view.member(scope.queryFor(builtIn.kind), key);
    const type = { group: groupOf(owner.apiVersion), kind: owner.kind };
    const definitions = scope.definitions(view);
    if (definitions.state !== "known") return definitions;
    const kinds = entryFor(definitions.value.byKey, type) || scope.alsoJudges?.(type) ? view.kinds(type) : undefined;
    if (kinds?.state !== "known") return kinds;
    return kinds.value[0]?.namespaced ? view.member(scope.queryFor(kinds.value[0]), key) : undefined;
  };
}

function canBeLeftToOwner(view: View, object: KubeObject, alsoJudges: SelectionScope["alsoJudges"]): boolean {
  if (builtInKind(object)?.leftToOwner) return true;
  // Operators keep failed runs as history. Whether one still matters is for its owner's status to say.
  const isFromCatalog = alsoJudges?.({ group: groupOf(object.apiVersion), kind: object.kind }) ?? false;
  return isFromCatalog && isFailedRun(view, object);
}

/** Whether the object's chain of owners reaches a target. */
export function isLeftToOwner(
  view: View,
  object: KubeObject,
  findTarget: FindTarget,
  alsoJudges?: SelectionScope["alsoJudges"],
): Ignored {
  if (!object.metadata.ownerReferences?.length || !canBeLeftToOwner(view, object, alsoJudges)) return false;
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
      // Any other target is always judged, so the search can end there.
      if (!target || canBeLeftToOwner(view, found.value, alsoJudges)) chain.set(nameOf(found.value), found.value);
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
