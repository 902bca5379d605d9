/** Which rule judges an object. */

import { conditionThatIs, reasonAndMessage } from "../kube/conditions.ts";
import { groupKindOf, isCustom } from "../kube/kinds.ts";
import type { Kind, KubeObject, Rule, Status, View } from "../model/index.ts";
import { andAlso, passed, pending, unread } from "../model/index.ts";
import { byStatusAndCrd } from "./convention/crd.ts";
import { byConvention, HAS_NO_STATUS } from "./convention/index.ts";
import type { DefinitionSource } from "./definition-source.ts";
import type { Definition } from "./definitions.ts";
import { entryFor } from "./definitions.ts";
import { catalogRuleFor } from "./from-catalog.ts";
import { builtInKind } from "./kinds/index.ts";
import { ownedWorkloadsReady } from "./owned-workloads.ts";
import { readyCondition } from "./status.ts";

export interface RuleOptions {
  readonly definitions: DefinitionSource;
  /** Those of the release that listed the object. They rank below all of the user's own. */
  readonly releaseDefinitions?: ReadonlyMap<string, Definition>;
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

const ASSUMED: Status = { ...passed("exists; its kind has no readiness rule", "Assumed"), rule: "assumed" };

const builtInRule: RuleProvider = ({ view, kind, strict }) => {
  const status = builtInKind(kind)?.status;
  return status && { rule: "builtin", judge: (object) => status(object, view, strict) };
};

const airwayRule: RuleProvider = ({ object }) => {
  const owners = object?.metadata.ownerReferences ?? [];
  const isInstance = owners.some((owner) => groupKindOf(owner) === "Airway.yoke.cd");
  return isInstance ? { rule: "airway", judge: readyCondition } : undefined;
};

const definedRule: RuleProvider = ({ view, kind, definitions, releaseDefinitions, strict }) => {
  const snapshot = definitions(view);
  if (snapshot.state !== "known") return { rule: "definition", judge: () => unread(snapshot) };
  const definition = entryFor(snapshot.value.byKey, kind) ?? (releaseDefinitions && entryFor(releaseDefinitions, kind));
  if (!definition) return undefined;
  const { key, source, duplication } = definition;
  const refusal: Status | undefined =
    strict && duplication ? { state: "error", message: `${duplication}; --strict wants only one` } : undefined;
  return {
    rule: key === groupKindOf(kind) ? "definition" : "wildcard",
    ruleSource: source,
    judge: (object) => refusal ?? definition.judge(object, view, kind),
  };
};

/** Yoke's last step. The object passes, with a warning if its own status says otherwise. */
const assumedRule: RuleProvider = (request) => {
  if (request.strict) return undefined;
  const opinion = firstRule([statuslessRule, catalogRule], request)?.judge ?? byConvention;
  return { rule: "assumed", judge: (object) => assumeReady(object, opinion(object)) };
};

const strictBuiltInRule: RuleProvider = ({ view, kind }) => {
  const requirement = builtInKind(kind)?.strict;
  return requirement && { rule: "builtin", judge: (object) => requirement(object, view) ?? ASSUMED };
};

/** ConfigMaps, Roles and the like are in most runs, and are told apart without loading the catalog. */
const statuslessRule: RuleProvider = ({ kind }) =>
  isCustom(kind) || kind.hasStatusSubresource
    ? undefined
    : { rule: "assumed", judge: () => ({ ...ASSUMED, reason: "NoStatus" }) };

const catalogRule: RuleProvider = ({ view, kind }) => {
  const found = builtInKind(kind)?.strict ? undefined : catalogRuleFor(view, kind);
  if (!found) return undefined;
  const judge = (object: KubeObject): Status => {
    const status = found(object);
    return status === HAS_NO_STATUS && !isCustom(kind) ? { ...ASSUMED, reason: "NoStatus" } : status;
  };
  return { rule: "catalog", judge };
};

const conventionRule: RuleProvider = ({ view, kind }) => ({
  rule: "convention",
  judge: (object) => byStatusAndCrd(view, kind, object) ?? ASSUMED,
});

/** The first provider that gives a rule decides. Up to `assumedRule` this is Yoke's order, and `--strict` goes past it. */
const PRECEDENCE: readonly RuleProvider[] = [
  builtInRule,
  airwayRule,
  definedRule,
  assumedRule,
  strictBuiltInRule,
  statuslessRule,
  catalogRule,
  conventionRule,
];

function firstRule(providers: readonly RuleProvider[], request: RuleRequest): ReadinessRule | undefined {
  for (const provider of providers) {
    const rule = provider(request);
    if (rule) return rule;
  }
  return undefined;
}

export function chooseRule(request: RuleRequest): ReadinessRule {
  return firstRule(PRECEDENCE, request) ?? { rule: "assumed", judge: () => ASSUMED };
}

function assumeReady(object: KubeObject, opinion: Status | undefined): Status {
  if (!opinion || opinion.state === "passed")
    return { ...ASSUMED, reason: opinion?.reason === "NoStatus" ? "NoStatus" : "Assumed" };
  const { namespace, name } = object.metadata;
  const who = `${object.kind} ${namespace ? `${namespace}/` : ""}${name}`;
  const unready = conditionThatIs(object, "Ready", "False");
  const why = unready ? `says Ready=False (${reasonAndMessage(unready)})` : `its status disagrees (${opinion.message})`;
  return {
    ...ASSUMED,
    warning: `${who} is assumed ready, but ${why}; give its kind a readiness definition, or use --strict`,
  };
}

export function judgeReadiness(view: View, kind: Kind, object: KubeObject, options: RuleOptions): Status {
  const { rule, ruleSource, judge } = chooseRule({ ...options, view, kind, object });
  const builtIn = builtInKind(kind);
  const since = object.metadata.deletionTimestamp;
  const own = since
    ? (builtIn?.outcome?.(object) ?? pending(`being deleted (deletionTimestamp ${since})`))
    : judge(object);
  const status = andAlso({ rule, ruleSource, ...own }, () => own.owns && ownedWorkloadsReady(view, object, own.owns));
  return andAlso(status, () => (options.strict ? builtIn?.strict?.(object, view) : undefined));
}
