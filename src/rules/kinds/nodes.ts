/** A Pod on a lost node neither becomes ready nor finishes being deleted. */

import { conditionCause, conditionOf, conditionThatIs } from "../../kube/conditions.ts";
import { containersOf } from "../../kube/containers.ts";
import { KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import { stringAt } from "../../model/fields.ts";
import type { Cause, KubeObject, View } from "../../model/index.ts";
import { isDenied, knownValue } from "../../model/index.ts";

/** Each node takes a read, and trouble on more of them than this is rarely the nodes' own. */
const MOST_NODES = 5;

/** The node controller marks the Pods of a lost node unready, and only a kubelet could do so for their containers. */
export function seemsOnLostNode(pod: KubeObject): boolean {
  const unready = conditionThatIs(pod, "Ready", "False");
  const containers = containersOf(pod).filter(({ mustComplete }) => !mustComplete);
  return unready !== undefined && !unready.message && containers.length > 0 && containers.every(({ ready }) => ready);
}

/** Names the nodes of these Pods that are not ready, or that may not be read. */
export function nodeCauses(pods: readonly KubeObject[], view: View): Cause[] {
  const names = new Set(pods.flatMap((pod) => stringAt(pod, "spec", "nodeName") ?? []));
  if (names.size > MOST_NODES) return [];
  return [...names].flatMap((name): Cause[] => {
    const node = lookUp(view, KINDS.Node, undefined, name);
    if (isDenied(node)) return [{ type: "NotReady", message: `it waits for its Pod on node ${name}` }];
    const about = knownValue(node);
    const ready = about && conditionOf(about, "Ready");
    return ready && ready.status !== "True" ? [{ ...conditionCause(ready), about }] : [];
  });
}
