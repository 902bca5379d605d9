/** The steps of the precedence: each gives the rule for some kinds. */

import { conditionThatIs, reasonAndMessage } from "../kube/conditions.ts";
import { groupKindOf, isCustom } from "../kube/kinds.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { andAlso, passed, unread } from "../model/index.ts";
import { byStatusAndCrd } from "./convention/crd.ts";
import { byConvention } from "./convention/index.ts";
import { type Definition, entryFor, RULES_KIND } from "./definitions.ts";
import { catalogEntryFor, catalogRuleFor } from "./from-catalog.ts";
import { builtInKind } from "./kinds/index.ts";
import type { RuleProvider, RuleRequest } from "./policy.ts";
import { readyCondition } from "./status.ts";

const EXISTS = "exists; its kind has no readiness rule";

export const builtInRule: RuleProvider = ({ view, kind }) => {
  const { status, readyWhen } = builtInKind(kind) ?? {};
  const describe = (): string =>
    `# ${groupKindOf(kind)} has a built-in rule, which no definition can replace.\n# It is ready when ${readyWhen}.`;
  return status && { rule: "builtin", judge: (object) => status(object, view), describe };
};

/** Our own rule for a built-in kind. It replaces Yoke's, and where Yoke has none, it adds to a definition. */
export const builtInHealthRule: RuleProvider = (request) => {
  const { view, kind } = request;
  const { status, health } = builtInKind(kind) ?? {};
  if (!health) return undefined;
  const judge = (object: KubeObject): Status => health.judge(object, view, request);
  const words = `# ${groupKindOf(kind)} has a built-in rule, which no definition can replace.\n# It is healthy when ${health.when}.`;
  const custom = status ? undefined : (airwayRule(request) ?? definedRule(request));
  if (!custom) return { rule: "builtin", judge, describe: () => words };
  return {
    ...custom,
    judge: (object) => andAlso(custom.judge(object), () => judge(object)),
    describe: () => `${words}\n${custom.describe()}`,
  };
};

export const airwayRule: RuleProvider = ({ object }) => {
  const owners = object?.metadata.ownerReferences ?? [];
  if (!owners.some((owner) => groupKindOf(owner) === "Airway.yoke.cd")) return undefined;
  return { rule: "airway", judge: readyCondition, describe: () => "# It is ready when Ready is True." };
};

function definitionFor({ view, kind, definitions, releaseDefinitions }: RuleRequest): Definition | undefined {
  const snapshot = definitions(view);
  if (snapshot.state !== "known") return undefined;
  return entryFor(snapshot.value.byKey, kind) ?? (releaseDefinitions && entryFor(releaseDefinitions, kind));
}

export const definedRule: RuleProvider = (request) => {
  const { view, kind } = request;
  const snapshot = request.definitions(view);
  if (snapshot.state !== "known")
    return { rule: "definition", judge: () => unread(snapshot), describe: () => `# ${unread(snapshot).message}` };
  const definition = definitionFor(request);
  if (!definition) return undefined;
  const { key, source, text } = definition;
  return {
    rule: key === groupKindOf(kind) ? "definition" : "wildcard",
    ruleSource: source,
    judge: (object) => definition.judge(object, view, kind),
    describe: () => `# ${groupKindOf(kind)} is judged by the definition ${key} from ${source}:\n${text.trimEnd()}`,
  };
};

/** Refuses to choose between two definitions of one kind. */
export const duplicateDefinitionRule: RuleProvider = (request) => {
  const duplication = builtInKind(request.kind)?.status ? undefined : definitionFor(request)?.duplication;
  const rule = duplication && !airwayRule(request) ? definedRule(request) : undefined;
  return rule && { ...rule, judge: () => ({ state: "error", message: `${duplication}; --strict wants only one` }) };
};

/** ConfigMaps, Roles and the like are in most runs, and are told apart without loading the catalog. */
export const statuslessRule: RuleProvider = ({ view, kind }) => {
  if (isCustom(kind)) return undefined;
  const entry = kind.hasStatusSubresource ? catalogEntryFor(view, kind) : undefined;
  if (kind.hasStatusSubresource && (entry === "loading" || entry?.form !== "withoutStatus")) return undefined;
  return {
    rule: "assumed",
    judge: () => passed(EXISTS, "NoStatus"),
    describe: () => `# ${groupKindOf(kind)} has no status to wait for, so it is assumed ready once it exists.`,
  };
};

export const catalogRule: RuleProvider = ({ view, kind }) => {
  const found = catalogRuleFor(view, kind);
  return found && { rule: "catalog", ...found };
};

export const conventionRule: RuleProvider = ({ view, kind }) => ({
  rule: "convention",
  judge: (object) => byStatusAndCrd(view, kind, object) ?? { ...passed(EXISTS, "Assumed"), rule: "assumed" },
  describe: () =>
    [
      `# ${groupKindOf(kind)} is not in the catalog. It is judged by convention: by its conditions, its phase or state, and the like.`,
      "# To give it a rule of its own, edit this one and load it with --readiness-file:",
      `kind: ${RULES_KIND}`,
      "rules:",
      `  - kinds: [${groupKindOf(kind)}]`,
      "    steps:",
      "      - ready: status.isTrue('Ready')",
    ].join("\n"),
});

/** Yoke's last step. The object passes, with a warning if its own status says otherwise. */
export const assumedRule: RuleProvider = (request) => {
  const rule = statuslessRule(request) ?? catalogRule(request);
  return {
    rule: "assumed",
    judge: (object) => assumeReady(object, (rule?.judge ?? byConvention)(object)),
    describe: () => `# ${groupKindOf(request.kind)} has no rule, so it is assumed ready once it exists.`,
  };
};

function assumeReady(object: KubeObject, opinion: Status | undefined): Status {
  const assumed = passed(EXISTS, opinion?.reason === "NoStatus" ? "NoStatus" : "Assumed");
  if (!opinion || (opinion.state === "passed" && !opinion.missing)) return assumed;
  const { namespace, name } = object.metadata;
  const who = `${object.kind} ${namespace ? `${namespace}/` : ""}${name}`;
  const unready = conditionThatIs(object, "Ready", "False");
  const why = unready ? `says Ready=False (${reasonAndMessage(unready)})` : `its status disagrees (${opinion.message})`;
  return {
    ...assumed,
    warning: `${who} is assumed ready, but ${why}; give its kind a readiness definition, or use --strict`,
  };
}
