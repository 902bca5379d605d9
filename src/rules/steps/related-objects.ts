/** The CEL functions with which a rule reads another object, for a kind whose outcome is reported there. */

import { groupKindOf, isKind, KINDS } from "../../kube/kinds.ts";
import { isRetriedRead } from "../../kube/look-up.ts";
import { byName } from "../../kube/queries.ts";
import type { Overloads } from "../../lang/cel/values.ts";
import { fail, fromJson } from "../../lang/cel/values.ts";
import type { KubeObject, Objects, Snapshot, Unknown, View } from "../../model/index.ts";
import { unread } from "../../model/index.ts";
import { type Answer, parseGroupKind } from "../definitions.ts";

// Evaluations are synchronous and never nest, so one record serves them all.
let current: { readonly view: View; readonly object: KubeObject; readonly failedReads: Unknown[] };

/** `reference` is `NAMESPACE/NAME`, or a name in the namespace of the object that is being judged. */
function read(type: string, reference: string): Snapshot<Objects> | undefined {
  const { view, object, failedReads } = current;
  const [name, namespace] = reference.split("/").reverse();
  if (!name) return undefined;
  const kinds = view.kinds(parseGroupKind(type));
  const [kind] = kinds.state === "known" ? kinds.value : [];
  // A rule's message can quote whatever the rule has read.
  if (kind && isKind(kind, KINDS.Secret)) fail("a rule may not look up a Secret");
  const objects =
    kind && view.objects({ ...byName(kind, namespace || object.metadata.namespace, name), needs: "everything" });
  for (const snapshot of [kinds, objects]) if (snapshot?.state === "unknown") failedReads.push(snapshot);
  return objects;
}

export const RELATED_OBJECT_FUNCTIONS: Overloads = {
  "lookUp(string, string): list": (type: string, reference: string) => {
    const found = read(type, reference);
    return found?.state === "known" ? fromJson([...found.value.values()], true) : [];
  },
  "isAbsent(string, string): bool": (type: string, reference: string) => {
    const found = read(type, reference);
    return found?.state === "known" && found.value.size === 0 && found.caveat === undefined;
  },
};

/** Lets `judge` call those functions. A pass waits for a read that will be retried, and does without one that is denied. */
export function withRelatedObjects(view: View, object: KubeObject, judge: () => Answer): Answer {
  current = { view, object, failedReads: [] };
  const status = judge();
  const failed = current.failedReads.find(isRetriedRead) ?? current.failedReads[0];
  if (!failed || status.state !== "passed") return status;
  const warning = `${groupKindOf(object)} is judged without an object that it depends on: ${failed.problem.message}`;
  return isRetriedRead(failed) ? unread(failed) : { ...status, warning };
}
