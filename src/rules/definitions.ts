/** Custom readiness rules, whatever format they were written in. */

import { groupKindOf } from "../kube/kinds.ts";
import type { GroupKind, KubeObject, Status } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";

export interface Definition {
  /** `Kind.group`, or `_.group` for every kind of the group. */
  readonly key: string;
  /** `ConfigMap platform/readiness`. */
  readonly source: string;
  judge(object: KubeObject): Status;
}

export interface DefinitionOptions {
  readonly refusesDuplicates: boolean;
  readonly retriesScriptErrors: boolean;
  /** Whether a script that went over a limit on one object is still tried on others. */
  readonly forgivesRunaways: boolean;
}

/** The definitions of one document, such as a ConfigMap. */
export interface DefinitionGroup {
  /** Of two groups that define one key, the one whose `order` sorts first wins. */
  readonly order: string;
  readonly definitions: readonly Definition[];
  readonly warnings: readonly string[];
}

export interface Definitions {
  readonly byKey: ReadonlyMap<string, Definition>;
  readonly warnings: readonly string[];
}

export function parseGroupKind(key: string): GroupKind {
  const [kind = "", ...group] = key.split(".");
  return { kind, group: group.join(".") };
}

export function definitionFor(byKey: Definitions["byKey"], type: GroupKind): Definition | undefined {
  return byKey.get(groupKindOf(type)) ?? byKey.get(groupKindOf({ group: type.group, kind: "_" }));
}

function warningAboutKey({ key, source }: Definition): string[] {
  if (builtInKind(parseGroupKind(key))?.status) {
    return [`${source}: the key ${key} has no effect, since a built-in rule comes first`];
  }
  const form = "a key is Kind.group, as in Certificate.cert-manager.io";
  return /^[a-z]/.test(key) ? [`${source}: the key ${key} looks like a plural or a resource name; ${form}`] : [];
}

export function mergeDefinitions(groups: readonly DefinitionGroup[], options: DefinitionOptions): Definitions {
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
      const result = options.refusesDuplicates ? "--strict wants only one" : "the first one wins";
      const message = `${key} is defined in both ${winner.source} and ${source}; ${result}`;
      warnings.push(message);
      if (options.refusesDuplicates) byKey.set(key, { ...winner, judge: () => ({ state: "error", message }) });
    }
    warnings.push(...group.warnings);
  }
  return { byKey, warnings };
}
