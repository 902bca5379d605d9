import { groupKindOf, groupOf, isKind, KINDS } from "../kube/kinds.ts";
import type { Kind, KubeObject, Rule, View } from "../model/index.ts";
import { andAlso, passed, pending, type Status, unread } from "../model/index.ts";
import { BUILT_IN_RULES, readyCondition } from "./built-in.ts";
import { conditionThatIs, reasonAndMessage } from "./conditions.ts";
import { definitionFor } from "./definitions.ts";
import type { Rulebook } from "./rulebook.ts";
import { byConvention, STRICT_DEMANDS } from "./strict.ts";
import { jobEnding } from "./workloads.ts";

export interface Rules {
  readonly rulebook: Rulebook;
  readonly strict: boolean;
}

interface ChosenRule {
  readonly rule: Rule;
  readonly ruleSource?: string;
  read(object: KubeObject): Status | Status;
}

function isAirwayInstance(object: KubeObject | undefined): boolean {
  const owners = object?.metadata.ownerReferences ?? [];
  return owners.some(({ apiVersion, kind }) => kind === "Airway" && groupOf(apiVersion) === "yoke.cd");
}

/** Yoke's five steps. Without an object it gives the rule that one of the kind would most likely get. */
export function chooseRule(
  view: View,
  kind: Kind,
  object: KubeObject | undefined,
  { rulebook, strict }: Rules,
): ChosenRule {
  const builtIn = BUILT_IN_RULES.get(groupKindOf(kind));
  if (builtIn) return { rule: "builtin", read: (each) => builtIn(each, view, strict) };
  if (isAirwayInstance(object)) return { rule: "airway", read: readyCondition };
  const definitions = rulebook(view);
  if (definitions.state !== "known") return { rule: "definition", read: () => unread(definitions) };
  const custom = definitionFor(definitions.value, kind);
  if (custom) return { rule: custom.rule, ruleSource: custom.definition.source, read: custom.definition.judge };
  if (!strict) return { rule: "assumed", read: assumeReady };
  const demand = STRICT_DEMANDS.get(groupKindOf(kind));
  if (demand) return { rule: "builtin", read: (each) => demand(each, view) ?? assumeReady(each) };
  return { rule: "convention", read: (each) => byConvention(each, kind) ?? { ...assumeReady(each), rule: "assumed" } };
}

function assumeReady(object: KubeObject): Status {
  const unready = conditionThatIs(object, "Ready", "False");
  const { namespace, name } = object.metadata;
  const who = `${object.kind} ${namespace ? `${namespace}/` : ""}${name}`;
  const advice = "give its kind a readiness definition, or use --strict";
  return {
    ...passed("exists; its kind has no readiness rule"),
    warning: unready && `${who} is assumed ready, but says Ready=False (${reasonAndMessage(unready)}); ${advice}`,
  };
}

function beingDeleted(object: KubeObject): Status | undefined {
  const since = object.metadata.deletionTimestamp;
  if (!since) return undefined;
  return (
    (isKind(object, KINDS.Job) ? jobEnding(object) : undefined) ?? pending(`being deleted (deletionTimestamp ${since})`)
  );
}

export function judgeReadiness(view: View, kind: Kind, object: KubeObject, rules: Rules): Status {
  const { rule, ruleSource, read } = chooseRule(view, kind, object, rules);
  const ruling: Status = { rule, ruleSource, ...(beingDeleted(object) ?? read(object)) };
  return rules.strict ? andAlso(ruling, () => STRICT_DEMANDS.get(groupKindOf(kind))?.(object, view)) : ruling;
}
