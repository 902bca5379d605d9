import { conventionalKind, groupKindOf } from "../kube/kinds.ts";
import { resolveType } from "../kube/type-names.ts";
import type { Check, TypeMeta, TypeRef, View } from "../model/index.ts";

/** One `--exclude TYPE[/NAME]`. */
export interface Exclusion {
  readonly type: string;
  readonly name?: string;
}

function covers(view: View, excluded: string, type: TypeRef): boolean {
  if (typeof type === "string") return type.toLowerCase() === excluded.toLowerCase();
  const kinds = view.kinds(excluded);
  if (kinds.state === "known") return kinds.value.some((kind) => groupKindOf(kind) === groupKindOf(type));
  // The cluster may not serve the kind, which can be the reason for excluding it. Then only its name is compared.
  const stated: TypeMeta = "apiVersion" in type ? type : { apiVersion: `${type.group}/`, kind: type.kind };
  return resolveType(excluded, [conventionalKind(stated)]).length > 0;
}

/** Why the object, or with no name every object of the type, is skipped. */
export function reasonToSkip(
  view: View,
  exclusions: readonly Exclusion[],
  type: TypeRef,
  name?: string,
): string | undefined {
  const exclusion = exclusions.find((each) => (each.name ?? name) === name && covers(view, each.type, type));
  return exclusion && `--exclude ${[exclusion.type, exclusion.name].filter(Boolean).join("/")}`;
}

export function exclusionsCheck(exclusions: readonly Exclusion[]): Check {
  return {
    id: "exclusions",
    evaluate: (view) => ({
      warnings: exclusions.flatMap(({ type }) => {
        const kinds = view.kinds(type);
        return kinds.state === "not-served" ? `--exclude ${type}: ${kinds.message}` : [];
      }),
    }),
  };
}
