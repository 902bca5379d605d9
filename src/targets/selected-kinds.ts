/** Which kinds a selection covers. */

import { groupKindOf } from "../kube/kinds.ts";
import type { GroupKind, Kind, TypeRef, View } from "../model/index.ts";
import type { DefinitionSource } from "../rules/definition-source.ts";
import { parseGroupKind } from "../rules/definitions.ts";
import { catalogEntryFor } from "../rules/from-catalog.ts";
import { BUILT_IN_KINDS } from "../rules/kinds/index.ts";
import { misspeltKeyWarnings, typedNameOf } from "../rules/misspelt-keys.ts";

const EVERY_KIND: GroupKind = { group: "*", kind: "_" };

export interface KindChoice {
  /** With none: the default kinds, and those that have a definition. */
  readonly types: readonly TypeRef[];
  /** Absent for every namespace. */
  readonly namespace?: string;
  /** `--all-kinds`. `judged` if the catalog's rules apply to the further kinds. */
  readonly allKinds?: "listed" | "judged";
}

interface SelectedKinds {
  readonly kinds: readonly Kind[];
  /** The types that have to be resolved before the selection can pass, and are not yet. */
  readonly unresolved: readonly TypeRef[];
  readonly warnings: readonly string[];
}

/** Whether the catalog has a rule that can find something wrong with the kind. */
export function isJudgedByCatalog(view: View, type: GroupKind): boolean {
  const entry = catalogEntryFor(view, type);
  return entry !== undefined && entry !== "loading" && entry.form !== "withoutStatus";
}

export function selectedKinds(view: View, spec: KindChoice, source: DefinitionSource): SelectedKinds {
  const definitions = source(view);
  const kinds = new Map<string, Kind>();
  const unresolved: TypeRef[] = [];
  const add = (type: TypeRef, isWanted: (kind: Kind) => boolean = () => true): void => {
    const snapshot = view.kinds(type);
    if (snapshot.state === "known")
      for (const kind of snapshot.value.filter(isWanted)) kinds.set(groupKindOf(kind), kind);
    // A type that the user named must exist, while a definition may be for a kind that this cluster does not have.
    else if (snapshot.state === "unknown" || spec.types.length > 0) unresolved.push(type);
  };
  for (const type of spec.types) add(type);
  const meant: Kind[] = [];
  if (spec.types.length === 0) {
    const isInScope = ({ namespaced }: Kind): boolean =>
      namespaced || (spec.allKinds !== undefined && spec.namespace === undefined);
    const builtIn = BUILT_IN_KINDS.filter(
      (each) => each.selectedByDefault || (spec.allKinds && each.selectedByAllKinds),
    );
    for (const { kind } of builtIn) add(kind, isInScope);
    // A rule for every group is a fallback for the targets, not a wish to select everything that there is.
    const keys =
      definitions.state === "known" ? [...definitions.value.byKey.keys()].filter((key) => key !== "_.*").sort() : [];
    for (const key of keys) {
      add(parseGroupKind(key), isInScope);
      const near = view.kinds(parseGroupKind(key)).state === "not-served" ? view.kinds(typedNameOf(key)) : undefined;
      if (near?.state === "known") meant.push(...near.value);
    }
    if (spec.allKinds) add(EVERY_KIND, (kind) => isInScope(kind) && isJudgedByCatalog(view, kind));
  }
  const warnings = [...kinds.values(), ...meant].flatMap((kind) => misspeltKeyWarnings(definitions, kind));
  return { kinds: [...kinds.values()], unresolved, warnings };
}
