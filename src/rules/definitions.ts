/** Custom readiness rules, whatever format they were written in. */

import type { Field } from "../input/field.ts";
import { groupKindOf } from "../kube/kinds.ts";
import { matchesGroupKind } from "../kube/type-names.ts";
import type { GroupKind, Judgement, Kind, KubeObject, View } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";

/** The `kind` of a document in the catalog's format. */
export const RULES_KIND = "ReadinessRules";

/** What a rule says about one object. */
export interface Answer extends Judgement {
  /** The kinds of workload that have to be ready too, if the rule names them. */
  readonly owns?: readonly Kind[];
  /** What the rule knows about how soon the status can be believed after a change of the spec. */
  readonly settling?: { readonly ignoreGeneration: boolean; readonly seconds?: number };
}

export interface Definition {
  /** `Kind.group`, or `_.group` for every kind of the group. */
  readonly key: string;
  /** `ConfigMap platform/readiness`. */
  readonly source: string;
  /** Whether a `*` in the key stands for any text. In Yoke's format it does not. */
  readonly allowsGlob?: boolean;
  /** Set when the key is defined again elsewhere, which `--strict` refuses: says where. */
  readonly duplication?: string;
  /** The rule as it is written, for `kubectl tazuna rules`. */
  readonly text: string;
  judge(object: KubeObject, view: View, kind: Kind): Answer;
}

export interface DefinitionOptions {
  readonly retriesScriptErrors: boolean;
}

/** The definitions of one document, such as a ConfigMap. */
export interface DefinitionGroup {
  /** Of two groups that define one key, the one whose `order` sorts first wins. */
  readonly order: string;
  readonly definitions: readonly Definition[];
  readonly warnings: readonly string[];
}

/** A kind of Kubernetes object that can hold definitions. */
export interface DefinitionFormat {
  /** For the hint about a file that holds no definition. */
  readonly description: string;
  /** Undefined if the object is not in this format. Mistakes are thrown, or recorded on `root`, which has its lines. */
  read(object: KubeObject, root: Field, options: DefinitionOptions): DefinitionGroup | undefined;
}

export interface Definitions {
  readonly byKey: ReadonlyMap<string, Definition>;
  readonly warnings: readonly string[];
}

export function parseGroupKind(key: string): GroupKind {
  const [kind = "", ...group] = key.split(".");
  return { kind, group: group.join(".") };
}

/** The entry for the exact kind, or else for its group, or else the one with the longest pattern that matches. */
export function entryFor<T extends Pick<Definition, "key" | "allowsGlob">>(
  byKey: ReadonlyMap<string, T>,
  type: GroupKind,
): T | undefined {
  const plain = byKey.get(groupKindOf(type)) ?? byKey.get(groupKindOf({ group: type.group, kind: "_" }));
  if (plain) return plain;
  const globs = [...byKey.values()].filter(({ key, allowsGlob }) => allowsGlob && key.includes("*"));
  return globs
    .filter(({ key }) => matchesGroupKind(parseGroupKind(key), type))
    .sort((a, b) => b.key.length - a.key.length)[0];
}

function warningAboutKey({ key, source }: Definition): string[] {
  const isShadowed = builtInKind(parseGroupKind(key))?.status;
  return isShadowed ? [`${source}: the key ${key} has no effect, since a built-in rule comes first`] : [];
}

export function mergeDefinitions(groups: readonly DefinitionGroup[]): Definitions {
  const byKey = new Map<string, Definition>();
  const warnings: string[] = [];
  for (const group of groups.toSorted((a, b) => Number(a.order > b.order) - Number(a.order < b.order))) {
    for (const definition of group.definitions) {
      const { key, source } = definition;
      const winner = byKey.get(key);
      if (!winner) {
        byKey.set(key, definition);
        warnings.push(...warningAboutKey(definition));
        continue;
      }
      const duplication = `${key} is defined in both ${winner.source} and ${source}`;
      warnings.push(`${duplication}; the first one wins, unless --strict is given`);
      byKey.set(key, { ...winner, duplication });
    }
    warnings.push(...group.warnings);
  }
  return { byKey, warnings };
}
