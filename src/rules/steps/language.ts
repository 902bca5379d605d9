/** CEL, with the functions by which a rule asks about conditions, as in `status.isTrue("Ready")`, and about other objects. */

import { lenientCondition } from "../../kube/conditions.ts";
import { isKind, KINDS } from "../../kube/kinds.ts";
import { isKnownAbsent, isRetriedRead, lookUp, objectsOrNone } from "../../kube/look-up.ts";
import { allOf, selectorOf } from "../../kube/queries.ts";
import { createEnvironment } from "../../lang/cel/environment.ts";
import { fail, fromJson, jsonOf } from "../../lang/cel/values.ts";
import { listAt, numberAt, stringAt } from "../../model/fields.ts";
import type { Kind, KubeObject, Snapshot, StatusCondition, Unknown, View } from "../../model/index.ts";
import { andAlso, knownValue, unread } from "../../model/index.ts";
import { type Answer, parseGroupKind } from "../definitions.ts";

/** One call of a function about conditions. The calls that a step made are what its message is written from. */
export interface ConditionRead {
  readonly type: string;
  /** Absent if the object has no condition of the type. */
  readonly condition?: StatusCondition;
  /** That of the object which has the condition. */
  readonly generation: number;
  /** Whether the call gave true, or text that is not empty. */
  readonly matched: boolean;
}

// Evaluations are synchronous and never nest, so one record of the rule and one of the step serve them all.
let rule: { readonly view: View; readonly object: KubeObject; failedDiscovery?: Unknown };
let step: { readonly countsStale: boolean; readonly reads: ConditionRead[] };

/** Lets `judge` call the functions. The run holds back a pass for a failed read of objects, but not of discovery. */
export function judging(view: View, object: KubeObject, judge: () => Answer): Answer {
  rule = { view, object };
  return andAlso(judge(), () => rule.failedDiscovery && unread(rule.failedDiscovery));
}

/**
 * Starts the record for a step, and returns the list that its calls will be added to. A condition about an
 * older generation is neither True nor False and has no reason, unless `countsStale` is set.
 */
export function recordReads(countsStale: boolean): readonly ConditionRead[] {
  step = { countsStale, reads: [] };
  return step.reads;
}

/** `holder` is a list of conditions, something that has one, or a whole object, which has a generation of its own. */
function conditionFunction(answer: (condition: Partial<StatusCondition> | undefined) => boolean | string) {
  return (holder: unknown, type: string): boolean | string => {
    const json = jsonOf(holder);
    const generation = numberAt(json, "metadata", "generation") ?? rule.object.metadata.generation ?? 0;
    const list = Array.isArray(json)
      ? json.map(jsonOf)
      : [...listAt(json, "conditions"), ...listAt(json, "status", "conditions")];
    const found = list.find((each) => stringAt(each, "type") === type);
    const condition = found ? lenientCondition(found, generation) : undefined;
    const result = answer(condition?.staleAt === undefined || step.countsStale ? condition : {});
    step.reads.push({ type, condition, generation, matched: Boolean(result) });
    return result;
  };
}

const CONDITION_FUNCTIONS = {
  "isTrue(string): bool": conditionFunction((condition) => condition?.status === "True"),
  "isFalse(string): bool": conditionFunction((condition) => condition?.status === "False"),
  "hasCondition(string): bool": conditionFunction((condition) => condition !== undefined),
  "reason(string): string": conditionFunction((condition) => condition?.reason ?? ""),
  "message(string): string": conditionFunction((condition) => condition?.message ?? ""),
};

function relatedKind(type: string): Kind | undefined {
  const kinds = rule.view.kinds(parseGroupKind(type));
  if (isRetriedRead(kinds)) rule.failedDiscovery = kinds;
  const kind = knownValue(kinds)?.[0];
  // A rule's message can quote whatever the rule has read.
  return kind && isKind(kind, KINDS.Secret) ? fail("a rule may not look up a Secret") : kind;
}

/** `reference` is `NAMESPACE/NAME`, or a name in the namespace of the object that is being judged. */
function readRelated(type: string, reference: string): Snapshot<KubeObject | undefined> | undefined {
  const [name, namespace] = reference.split("/").reverse();
  if (!name) return undefined;
  const kind = relatedKind(type);
  return kind && lookUp(rule.view, kind, namespace || rule.object.metadata.namespace, name, { needs: "everything" });
}

function selected(type: string): unknown {
  const { view, object } = rule;
  const labelSelector = selectorOf(object);
  const kind = labelSelector ? relatedKind(type) : undefined;
  if (!kind) return [];
  const snapshot = view.objects({ ...allOf(kind, object.metadata.namespace), labelSelector, needs: "everything" });
  return fromJson(objectsOrNone(snapshot), true);
}

export const RULE_LANGUAGE = createEnvironment(["object", "metadata", "spec", "status", "item"], {
  ...Object.fromEntries(
    Object.entries(CONDITION_FUNCTIONS).flatMap(([signature, run]) =>
      ["map", "list"].map((on) => [`${on}.${signature}`, run]),
    ),
  ),
  "lookUp(string, string): list": (type: string, reference: string) => {
    const found = knownValue(readRelated(type, reference));
    return found ? [fromJson(found, true)] : [];
  },
  "selected(string): list": selected,
  "isAbsent(string, string): bool": (type: string, reference: string) => {
    const found = readRelated(type, reference);
    return found !== undefined && isKnownAbsent(found);
  },
});
