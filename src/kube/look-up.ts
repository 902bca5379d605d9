/** Common reads through a view. */

import type { Kind, KubeObject, ObjectRef, Objects, Query, Snapshot, TypeRef, Unknown, View } from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import { KINDS } from "./kinds.ts";
import { byName, byOwner } from "./queries.ts";

/** One object by name; `undefined` if it is known to be absent. */
export function lookUp(
  view: View,
  kind: Kind,
  namespace: string | undefined,
  name: string,
  options?: Pick<Query, "freshness" | "needs" | "isOptional">,
): Snapshot<KubeObject | undefined> {
  const snapshot = view.objects({ ...byName(kind, namespace, name), ...options });
  return snapshot.state === "known" ? { ...snapshot, value: snapshot.value.values().next().value } : snapshot;
}

/** As `lookUp`, for an object whose type has yet to be resolved. */
export function lookUpRef(
  view: View,
  { type, namespace, name }: ObjectRef,
): Snapshot<KubeObject | undefined> | undefined {
  const kinds = view.kinds(type);
  if (kinds.state !== "known") return kinds;
  const [kind] = kinds.value;
  return kind && lookUp(view, kind, namespace, name);
}

/** The kind that the type stands for, or none if it is not served or could not be resolved. */
export function kindOrNone(view: View, type: TypeRef): Kind | undefined {
  return knownValue(view.kinds(type))?.[0];
}

/** The objects, or none if they could not be read. */
export function objectsOrNone(snapshot: Snapshot<Objects>): KubeObject[] {
  return snapshot.state === "known" ? [...snapshot.value.values()] : [];
}

export function isKnownAbsent(snapshot: Snapshot<KubeObject | undefined>): boolean {
  return snapshot.state === "known" && snapshot.value === undefined && snapshot.caveat === undefined;
}

export function isNamespaceMissing(view: View, namespace: string | undefined): namespace is string {
  if (namespace === undefined) return false;
  return isKnownAbsent(lookUp(view, KINDS.Namespace, undefined, namespace, { freshness: "once", isOptional: true }));
}

/** By UID, since a deleted owner of the same name can leave objects behind. */
export function isOwnedBy({ metadata }: KubeObject, owner: KubeObject): boolean {
  return metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}

/** The owner's objects of a kind, less those that are being deleted. */
export function ownedBy(view: View, kind: Kind, owner: KubeObject, labelSelector?: string): KubeObject[] {
  const objects = objectsOrNone(view.objects(byOwner(kind, owner, labelSelector)));
  return objects.filter((object) => !object.metadata.deletionTimestamp && isOwnedBy(object, owner));
}

/** Whether an owner that could not be read may be readable later. A denied one never will be, and counts as absent. */
export function isRetriedRead(snapshot: Snapshot<unknown>): snapshot is Unknown {
  return snapshot.state === "unknown" && snapshot.problem.reason !== "denied";
}
