import { groupKindOf } from "../../kube/kinds.ts";
import { catalogEntries } from "../../rules/catalog/index.ts";
import type { Definitions } from "../../rules/definitions.ts";
import { BUILT_IN_KINDS } from "../../rules/kinds/index.ts";

const FORM_NAMES = { steps: "catalog", byConvention: "convention", withoutStatus: "no status" } as const;

export function listRules({ byKey }: Definitions): string[] {
  const rows = [
    ["KIND", "RULE", "FROM"],
    ...BUILT_IN_KINDS.flatMap(({ kind, status, health }) =>
      status || health ? [[groupKindOf(kind), "builtin", kind.group === "yoke.cd" ? "Yoke" : "Kubernetes"]] : [],
    ),
    ...[...byKey.values()].map(({ key, source }) => [key, "definition", source]),
    ...[...catalogEntries().values()]
      .filter(({ key }) => !byKey.has(key))
      .map(({ key, form, project }) => [key, FORM_NAMES[form], project]),
  ];
  const width = Math.max(...rows.map(([key = ""]) => key.length));
  return rows.map(
    ([key = "", rule = "", from]) => `${key.padEnd(width)}   ${rule.padEnd("convention".length)}   ${from}`,
  );
}
