/** `--for=condition=NAME[=VALUE]`, as `kubectl wait` reads and judges it. */

import { describeCondition, describeStaleCondition } from "../kube/conditions.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import { listAt, numberAt, stringAt } from "../model/fields.ts";
import {
  failed,
  InputError,
  type KubeObject,
  pending,
  type Status,
  type StatusCondition,
  type View,
} from "../model/index.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import { clip } from "../text/phrases.ts";
import { nearest } from "../text/suggest.ts";
import { type Goal, goalMet } from "./goal.ts";

/** Matches the text in any letter case. These flags fold case as Go's `EqualFold` does. */
function inAnyCase(text: string): RegExp {
  return new RegExp(`^${text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}$`, "iu");
}

/** Unlike our rules, kubectl falls back on the status's generation, and takes a newer one as current. */
function conditionsForKubectl(object: KubeObject): StatusCondition[] {
  const { generation = -Infinity } = object.metadata;
  return listAt(object, "status", "conditions").flatMap((each) => {
    const [type, status, reason, message] = ["type", "status", "reason", "message"].map((key) => stringAt(each, key));
    if (type === undefined || status === undefined) return [];
    const observed = numberAt(each, "observedGeneration") ?? numberAt(object, "status", "observedGeneration");
    return { type, status, reason, message, staleAt: (observed ?? Infinity) < generation ? observed : undefined };
  });
}

function describeMissing(name: string, conditions: readonly StatusCondition[]): string {
  if (conditions.length === 0) return "it has no conditions";
  const near = nearest(
    name,
    conditions.map(({ type }) => type),
  );
  const all = clip(conditions.map(({ type, status }) => `${type}=${status}`).join(", "), 300);
  return `it has only ${all}${near ? `; did you mean ${near}?` : ""}`;
}

/** The old Pods keep a Deployment Available while the new ones fail. */
function rolloutWarning(view: View, object: KubeObject): string | undefined {
  const rollout = isKind(object, KINDS.Deployment) ? builtInKind(object)?.status?.(object, view) : undefined;
  if (!rollout || rollout.state === "passed") return undefined;
  const who = `Deployment ${keyOf(object.metadata)}`;
  return `${who} is Available, but its rollout is not over: ${rollout.message} (--for=healthy waits for it)`;
}

/** A Job or a Pod that has failed without meeting the condition is a failure. */
export function conditionGoal(text: string): Goal {
  const [, name = "", value = "True"] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (name === "" || value === "") {
    const hint = "Write it like condition=Ready or condition=Ready=False.";
    throw new InputError({ message: `the condition's ${name ? "value" : "name"} is empty`, hint });
  }
  const [wantedType, wantedStatus] = [inAnyCase(name), inAnyCase(value)];
  const asksFor = (type: string): boolean => wantedType.test(type) && wantedStatus.test("True");
  const [wantsAvailable, wantsFailed] = [asksFor("Available"), asksFor("Failed")];
  const description = `${name}=${value}`;

  const unmet = (seen: string, object: KubeObject): Status => {
    // A Job is known to have failed a moment before its Failed condition is set.
    const isOnItsWay = wantsFailed && isKind(object, KINDS.Job);
    const outcome = isOnItsWay ? undefined : builtInKind(object)?.outcome?.(object);
    if (outcome?.state === "failed") return failed(`wanted ${description}; ${outcome.message}`);
    return pending(`wanted ${description}; ${seen}`);
  };
  return {
    description,
    ruleFor: () => "condition",
    judge(view, { object }) {
      const conditions = conditionsForKubectl(object);
      const condition = conditions.find(({ type }) => wantedType.test(type));
      if (!condition) return unmet(describeMissing(name, conditions), object);
      if (condition.staleAt !== undefined)
        return unmet(describeStaleCondition(condition, object.metadata.generation), object);
      if (!wantedStatus.test(condition.status)) return unmet(describeCondition(condition), object);
      const warning = wantsAvailable ? rolloutWarning(view, object) : undefined;
      return { ...goalMet(describeCondition(condition), object), warning };
    },
  };
}
