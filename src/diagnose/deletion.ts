/** Why an object that is being deleted is still there, and what was wrong with it before. */

import { conditionThatIs } from "../kube/conditions.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { kindOrNone, objectsOrNone } from "../kube/look-up.ts";
import { allOf, byOwner } from "../kube/queries.ts";
import { stringsAt } from "../model/fields.ts";
import type { Cause, History, KubeObject, View } from "../model/index.ts";
import { WORKLOAD_KINDS } from "../rules/kinds/index.ts";

/** How many of the objects that hold up another's deletion are named. */
const MOST_HOLDERS = 10;

/** These only say that Kubernetes is waiting for other objects to go first. */
const WAITS_FOR_OTHERS = new Set(["kubernetes", "foregroundDeletion", "customresourcecleanup.apiextensions.k8s.io"]);

function finalizersOf(object: KubeObject): string[] {
  return [...stringsAt(object, "metadata", "finalizers"), ...stringsAt(object, "spec", "finalizers")];
}

function objectsOfResource(view: View, resource: string, namespace?: string): KubeObject[] {
  const kind = kindOrNone(view, resource);
  return kind ? objectsOrNone(view.objects({ ...allOf(kind, namespace), needs: "metadata" })) : [];
}

/** A Namespace's condition lists what is left in it: `Some resources are remaining: widgets.example.com has 1 resource instances`. */
function contentsOf(view: View, namespace: KubeObject): KubeObject[] {
  const remaining = conditionThatIs(namespace, "NamespaceContentRemaining", "True")?.message ?? "";
  return [...remaining.matchAll(/([a-z\d.-]+?)\.? has \d+ resource/g)].flatMap(([, resource = ""]) =>
    objectsOfResource(view, resource, namespace.metadata.name),
  );
}

/** The workloads and Pods that it owns, directly or not. */
function dependentsOf(view: View, owner: KubeObject): KubeObject[] {
  const found = new Map([[owner.metadata.uid, owner]]);
  for (const object of found.values()) {
    if (!object.metadata.namespace || !finalizersOf(object).includes("foregroundDeletion")) continue;
    const owned = WORKLOAD_KINDS.flatMap(({ kind }) => objectsOrNone(view.objects(byOwner(kind, object, undefined))));
    for (const each of owned) found.set(each.metadata.uid, each);
  }
  return [...found.values()].slice(1);
}

function awaitedBy(view: View, object: KubeObject): KubeObject[] {
  if (isKind(object, KINDS.Namespace)) return contentsOf(view, object);
  if (isKind(object, KINDS.CustomResourceDefinition)) return objectsOfResource(view, object.metadata.name);
  return dependentsOf(view, object);
}

/** The objects that hold it up come first, since theirs are the finalizers to act on. */
export function deletionCauses(view: View, object: KubeObject): Cause[] {
  const others = awaitedBy(view, object);
  const held = others.flatMap((about) =>
    finalizersOf(about)
      .filter((name) => !WAITS_FOR_OTHERS.has(name))
      .map((name): Cause => ({ type: "Finalizer", name, about })),
  );
  const own = finalizersOf(object).filter((name) => held.length === 0 || !WAITS_FOR_OTHERS.has(name));
  return [...held.slice(0, MOST_HOLDERS), ...own.map((name): Cause => ({ type: "Finalizer", name }))];
}

/** A rollback deletes what went wrong, so what was last found of its Pods and claims is all that can be said. */
export function causesBeforeDeletion({ causes = [] }: History = {}): Cause[] {
  return causes.flatMap((cause) => (cause.about && cause.type !== "Finalizer" ? { ...cause, isPast: true } : []));
}
