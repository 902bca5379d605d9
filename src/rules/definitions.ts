import { groupKindOf } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import { fieldsAt, stringAt } from "../model/fields.ts";
import type { GroupKind, KubeObject } from "../model/index.ts";
import { BUILT_IN_RULES } from "./built-in.ts";
import { conditionsDefinition, type Definition, type ScriptOptions, scriptDefinition } from "./definition.ts";

export const READINESS_LABEL = "resource.yoke.cd/readiness";

export interface DefinitionOptions {
  readonly scripts: ScriptOptions;
  readonly refusesDuplicates: boolean;
}

/** A readiness ConfigMap, and what to call it. */
export interface Origin {
  readonly configMap: KubeObject;
  readonly source: string;
}

export interface Definitions {
  /** By GroupKind, where the kind `_` is the group's wildcard. */
  readonly byKey: ReadonlyMap<string, Definition>;
  readonly warnings: readonly string[];
}

export function parseGroupKind(key: string): GroupKind {
  const [kind = "", ...group] = key.split(".");
  return { kind, group: group.join(".") };
}

export function definitionFor(
  { byKey }: Definitions,
  kind: GroupKind,
): { rule: "definition" | "wildcard"; definition: Definition } | undefined {
  const exact = byKey.get(groupKindOf(kind));
  if (exact) return { rule: "definition", definition: exact };
  const wildcard = byKey.get(groupKindOf({ group: kind.group, kind: "_" }));
  return wildcard && { rule: "wildcard", definition: wildcard };
}

function byNamespaceAndName(a: Origin, b: Origin): number {
  // The separator sorts before every character of a name, so that `a/z` comes before `a-b/c`.
  const [first, second] = [a, b].map(({ configMap }) => keyOf(configMap.metadata).replace("/", " "));
  return Number((first ?? "") > (second ?? "")) - Number((first ?? "") < (second ?? ""));
}

function doubtsAbout(key: string, source: string): string[] {
  if (BUILT_IN_RULES.has(key)) return [`${source}: the key ${key} has no effect, since a built-in rule comes first`];
  if (!/^[a-z]/.test(key)) return [];
  return [
    `${source}: the key ${key} looks like a plural or a resource name; a key is Kind.group, as in Certificate.cert-manager.io`,
  ];
}

/** The definitions of ConfigMaps that rank alike. Of duplicates, the first by namespace and name wins. */
export function readDefinitions(origins: readonly Origin[], options: DefinitionOptions): Definitions {
  const byKey = new Map<string, Definition>();
  const warnings: string[] = [];
  for (const { configMap, source } of origins.toSorted(byNamespaceAndName)) {
    const language = stringAt(configMap.metadata.labels, READINESS_LABEL);
    if (language !== "lua" && language !== "conditions") {
      warnings.push(
        `${source} is passed over: its label ${READINESS_LABEL} is "${language}", not "conditions" or "lua"`,
      );
      continue;
    }
    for (const [key, value] of Object.entries(fieldsAt(configMap, "data"))) {
      const text = typeof value === "string" ? value : "";
      const winner = byKey.get(key);
      if (winner) {
        const clash = `${key} is defined in both ${winner.source} and ${source}`;
        const message = `${clash}; ${options.refusesDuplicates ? "--strict wants only one" : "the first one wins"}`;
        warnings.push(message);
        if (options.refusesDuplicates) byKey.set(key, { ...winner, judge: () => ({ state: "error", message }) });
        continue;
      }
      warnings.push(...doubtsAbout(key, source));
      const types = text.split(/\s+/).filter(Boolean);
      if (language === "conditions" && types.length === 0) {
        warnings.push(`${source}: the key ${key} lists no conditions, so anything with a status is ready`);
      }
      byKey.set(
        key,
        language === "lua" ? scriptDefinition(source, key, text, options.scripts) : conditionsDefinition(source, types),
      );
    }
  }
  return { byKey, warnings };
}
