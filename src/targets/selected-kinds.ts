/** Which kinds a selection covers. */

import { groupKindOf, isCustom } from "../kube/kinds.ts";
import type { GroupKind, Kind, TypeRef, View } from "../model/index.ts";
import { parseGroupKind } from "../rules/definitions.ts";
import { isJudgedByCatalog } from "../rules/from-catalog.ts";
import { BUILT_IN_KINDS } from "../rules/kinds/index.ts";
import { misspeltKeyWarnings, typedNameOf } from "../rules/misspelt-keys.ts";
import type { TargetOptions } from "./target.ts";

const EVERY_KIND: GroupKind = { group: "*", kind: "_" };

export interface KindChoice {
  /** With none: the workloads and Services, the kinds that have a definition, and those that the goal adds. */
  readonly types: readonly TypeRef[];
  /** Absent for every namespace. */
  readonly namespace?: string;
  /** `--all-kinds`. */
  readonly allKinds?: boolean;
}

export interface SelectedKinds {
  readonly kinds: readonly Kind[];
  /** Those whose objects show that the deploy has begun. A PodDisruptionBudget does not. */
  readonly counted: readonly Kind[];
  /** The types that have to be resolved before the selection can pass, and are not yet. */
  readonly unresolved: readonly TypeRef[];
  readonly warnings: readonly string[];
}

/** Whether it goes on to claims, Ingresses and the catalog's kinds. Few roles may list all of those. */
export function isWide({ types, allKinds }: KindChoice, { goal }: TargetOptions): boolean {
  return types.length === 0 && Boolean(allKinds || goal.targeting?.selectsKnownKinds);
}

export function selectedKinds(view: View, spec: KindChoice, options: TargetOptions): SelectedKinds {
  const { types, allKinds = false, namespace } = spec;
  const definitions = options.definitions(view);
  const kinds = new Map<string, Kind>();
  const unresolved: TypeRef[] = [];
  const isInScope = (kind: Kind): boolean => types.length > 0 || kind.namespaced || (allKinds && !namespace);
  const add = (type: TypeRef, isWanted = (_: Kind) => true): void => {
    const snapshot = view.kinds(type);
    if (snapshot.state === "known")
      for (const kind of snapshot.value.filter(isInScope).filter(isWanted)) kinds.set(groupKindOf(kind), kind);
    // A type that the user named must exist, while a definition may be for a kind that this cluster does not have.
    else if (snapshot.state === "unknown" || types.length > 0) unresolved.push(type);
  };
  for (const type of types) add(type);
  const meant: Kind[] = [];
  if (types.length === 0) {
    for (const { kind, selectedByDefault } of BUILT_IN_KINDS) if (selectedByDefault) add(kind);
    // A rule for every group is a fallback for the targets, not a wish to select everything that there is.
    const keys =
      definitions.state === "known" ? [...definitions.value.byKey.keys()].filter((key) => key !== "_.*").sort() : [];
    for (const key of keys) {
      add(parseGroupKind(key));
      const near = view.kinds(parseGroupKind(key)).state === "not-served" ? view.kinds(typedNameOf(key)) : undefined;
      if (near?.state === "known") meant.push(...near.value);
    }
  }
  const counted = [...kinds.values()];
  if (isWide(spec, options)) {
    for (const { kind, selectedAsKnown } of BUILT_IN_KINDS) if (selectedAsKnown) add(kind);
    const takesAnyCustom = allKinds && options.goal.targeting?.selectsKnownKinds;
    add(EVERY_KIND, (kind) => (takesAnyCustom && isCustom(kind) && !kind.isComputed) || isJudgedByCatalog(view, kind));
  }
  const warnings = [...kinds.values(), ...meant].flatMap((kind) => misspeltKeyWarnings(definitions, kind));
  return { kinds: [...kinds.values()], counted, unresolved, warnings };
}
