import { kindOrNone, lookUp } from "../kube/look-up.ts";
import { allOf } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import type { Check, Kind, View } from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import { isIgnored } from "./ignored.ts";
import type { ObjectSpec, TargetOptions } from "./target.ts";
import { objectCheck } from "./target.ts";

/** Every object of the `--offline` files, which is what a wait with no other target judges. */
export interface SavedSpec {
  readonly form: "saved";
  readonly objects: readonly ObjectSpec[];
  /** They were the targets of a saved run, so none is a leftover. */
  readonly wereTargets?: boolean;
}

/** It ignores the objects that a selection in a cluster would, so that both give the same verdict. */
export function savedCheck(id: string, { objects, wereTargets }: SavedSpec, options: TargetOptions): Check {
  const isOnlyKind = new Set(objects.map(({ type }) => describeType(type))).size === 1;
  const isCounted = (view: View, { type, namespace, name }: ObjectSpec): boolean => {
    const kind = kindOrNone(view, type);
    const object = kind && knownValue(lookUp(view, kind, namespace, name));
    const selector = { ...options, isOnlyKind, leavesToOwners: true, queryFor: (each: Kind) => allOf(each, namespace) };
    return !kind || !object || isIgnored(view, kind, object, selector) !== true;
  };
  return {
    id,
    evaluate(view) {
      const counted = objects.filter((spec) => wereTargets || isCounted(view, spec));
      // Someone who saved nothing but an evicted Pod wants to hear about that Pod.
      const specs = counted.length > 0 ? counted : objects;
      return {
        children: specs.map((spec, index) => objectCheck(String(index), { ...spec, isSelected: true }, options)),
      };
    },
  };
}
