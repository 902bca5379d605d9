/** Recognizes the Pod that the plugin runs in, and its owners. None of them can finish before the wait does. */

import { groupKindOf, isCustom, KINDS } from "../kube/kinds.ts";
import { kindOrNone, lookUp } from "../kube/look-up.ts";
import type { Kind, ObjectRef, View } from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import { builtInKind } from "../rules/kinds/index.ts";

export type PodName = Required<Omit<ObjectRef, "type">>;

/** What a controller adds to its own name to name a Pod. Kubernetes leaves vowels out of random names. */
const SUFFIXES: Readonly<Record<string, RegExp>> = {
  Job: /^-[^aeiou-]{5}$/,
  Deployment: /^-[^aeiou-]{6,10}-[^aeiou-]{5}$/,
  StatefulSet: /^-\d+$/,
};
/** A longer prefix is cut, to leave room for five random characters. */
const LONGEST_PREFIX = 58;

function isNamedAfter(pod: string, { kind }: Kind, name: string): boolean {
  if (kind === KINDS.Job.kind && name.length >= LONGEST_PREFIX)
    return pod.slice(0, -5) === name.slice(0, LONGEST_PREFIX);
  return pod.startsWith(name) && (SUFFIXES[kind]?.test(pod.slice(name.length)) ?? false);
}

/** Follows the Pod's owner references. Where one may not be read, the Pod's name has to tell. */
export function runsThisWait(view: View, pod: PodName | undefined, kind: Kind, target: Partial<PodName>): boolean {
  const { namespace, name = "" } = target;
  if (!pod || pod.namespace !== namespace || !(builtInKind(kind)?.pods || isCustom(kind))) return false;
  const chain = new Map<string, Omit<ObjectRef, "namespace">>([[`Pod/${pod.name}`, { type: KINDS.Pod, ...pod }]]);
  let isUnread = false;
  for (const link of chain.values()) {
    const owner = kindOrNone(view, link.type);
    const found = owner && lookUp(view, owner, namespace, link.name, { freshness: "once", isOptional: true });
    // With no such Pod, the plugin runs in another cluster than the one that it checks.
    if (found?.state === "known" && !found.value) continue;
    if (owner && groupKindOf(owner) === groupKindOf(kind) && link.name === name) return true;
    isUnread ||= found?.state !== "known";
    for (const each of knownValue(found)?.metadata.ownerReferences ?? [])
      chain.set(`${each.kind}/${each.name}`, { type: each, name: each.name });
  }
  return isUnread && isNamedAfter(pod.name, kind, name);
}
