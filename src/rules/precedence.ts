/** Which rule judges an object. */

import { conditionThatIs, reasonAndMessage } from "../kube/conditions.ts";
import { groupKindOf } from "../kube/kinds.ts";
import type { Kind, KubeObject, Rule, Status, View } from "../model/index.ts";
import { andAlso, passed, pending, unread } from "../model/index.ts";
import { byConvention } from "./convention.ts";
import type { DefinitionSource } from "./definition-source.ts";
import { definitionFor } from "./definitions.ts";
import { builtInKind } from "./kinds/index.ts";
import { readyCondition } from "./status.ts";

export interface RuleOptions {
  readonly definitions: DefinitionSource;
  readonly strict: boolean;
}

interface RuleRequest extends RuleOptions {
  readonly view: View;
  readonly kind: Kind;
  /** Absent when only the name of the kind's rule is wanted. */
  readonly object?: KubeObject;
}

interface ReadinessRule {
  readonly rule: Rule;
  readonly ruleSource?: string;
  judge(object: KubeObject): Status;
}

/** Gives a rule for the request, or leaves it to the next provider. */
type RuleProvider = (request: RuleRequest) => ReadinessRule | undefined;

const builtInRule: RuleProvider = ({ view, kind, strict }) => {
  const status = builtInKind(kind)?.status;
  return status && { rule: "builtin", judge: (object) => status(object, view, strict) };
};

const airwayRule: RuleProvider = ({ object }) => {
  const owners = object?.metadata.ownerReferences ?? [];
  const isInstance = owners.some((owner) => groupKindOf(owner) === "Airway.yoke.cd");
  return isInstance ? { rule: "airway", judge: readyCondition } : undefined;
};

const definedRule: RuleProvider = ({ view, kind, definitions }) => {
  const snapshot = definitions(view);
  if (snapshot.state !== "known") return { rule: "definition", judge: () => unread(snapshot) };
  const definition = definitionFor(snapshot.value.byKey, kind);
  const rule = definition?.key === groupKindOf(kind) ? "definition" : "wildcard";
  return definition && { rule, ruleSource: definition.source, judge: definition.judge };
};

const strictBuiltInRule: RuleProvider = ({ view, kind, strict }) => {
  const requirement = strict ? builtInKind(kind)?.strict : undefined;
  return requirement && { rule: "builtin", judge: (object) => requirement(object, view) ?? assumeReady(object) };
};

const conventionRule: RuleProvider = ({ kind, strict }) =>
  strict ? { rule: "convention", judge: (object) => byConvention(object, kind) ?? assumeReady(object) } : undefined;

/** The first provider that gives a rule decides. Without `--strict` this is Yoke's order. */
const PRECEDENCE: readonly RuleProvider[] = [builtInRule, airwayRule, definedRule, strictBuiltInRule, conventionRule];

export function chooseRule(request: RuleRequest): ReadinessRule {
  for (const provider of PRECEDENCE) {
    const rule = provider(request);
    if (rule) return rule;
  }
  return { rule: "assumed", judge: assumeReady };
}

function assumeReady(object: KubeObject): Status {
  const unready = conditionThatIs(object, "Ready", "False");
  const { namespace, name } = object.metadata;
  const who = `${object.kind} ${namespace ? `${namespace}/` : ""}${name}`;
  const advice = "give its kind a readiness definition, or use --strict";
  return {
    ...passed("exists; its kind has no readiness rule"),
    rule: "assumed",
    warning: unready && `${who} is assumed ready, but says Ready=False (${reasonAndMessage(unready)}); ${advice}`,
  };
}

export function judgeReadiness(view: View, kind: Kind, object: KubeObject, options: RuleOptions): Status {
  const { rule, ruleSource, judge } = chooseRule({ ...options, view, kind, object });
  const builtIn = builtInKind(kind);
  const since = object.metadata.deletionTimestamp;
  const own = since
    ? (builtIn?.outcome?.(object) ?? pending(`being deleted (deletionTimestamp ${since})`))
    : judge(object);
  return andAlso({ rule, ruleSource, ...own }, () => (options.strict ? builtIn?.strict?.(object, view) : undefined));
}
