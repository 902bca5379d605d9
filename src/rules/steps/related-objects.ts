/** The CEL functions with which a rule reads another object, for a kind whose outcome is reported there. */

import { isKind, KINDS } from "../../kube/kinds.ts";
import { isKnownAbsent, isRetriedRead, lookUp } from "../../kube/look-up.ts";
import { fail, fromJson, type Overloads } from "../../lang/cel/values.ts";
import { andAlso, type KubeObject, type Snapshot, type Unknown, unread, type View } from "../../model/index.ts";
import { type Answer, parseGroupKind } from "../definitions.ts";

// Evaluations are synchronous and never nest, so one record serves them all.
let current: { readonly view: View; readonly object: KubeObject; failedDiscovery?: Unknown };

/** `reference` is `NAMESPACE/NAME`, or a name in the namespace of the object that is being judged. */
function read(type: string, reference: string): Snapshot<KubeObject | undefined> | undefined {
  const { view, object } = current;
  const [name, namespace] = reference.split("/").reverse();
  if (!name) return undefined;
  const kinds = view.kinds(parseGroupKind(type));
  if (isRetriedRead(kinds)) current.failedDiscovery = kinds;
  const [kind] = kinds.state === "known" ? kinds.value : [];
  // A rule's message can quote whatever the rule has read.
  if (kind && isKind(kind, KINDS.Secret)) fail("a rule may not look up a Secret");
  return kind && lookUp(view, kind, namespace || object.metadata.namespace, name, { needs: "everything" });
}

export const RELATED_OBJECT_FUNCTIONS: Overloads = {
  "lookUp(string, string): list": (type: string, reference: string) => {
    const found = read(type, reference);
    return found?.state === "known" && found.value ? [fromJson(found.value, true)] : [];
  },
  "isAbsent(string, string): bool": (type: string, reference: string) => {
    const found = read(type, reference);
    return found !== undefined && isKnownAbsent(found);
  },
};

/** Lets `judge` call those functions. The run holds back a pass for a failed read of objects, but not of discovery. */
export function withRelatedObjects(view: View, object: KubeObject, judge: () => Answer): Answer {
  current = { view, object };
  return andAlso(judge(), () => current.failedDiscovery && unread(current.failedDiscovery));
}
