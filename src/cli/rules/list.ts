import { groupKindOf } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { type CatalogEntry, catalogEntries } from "../../rules/catalog/index.ts";
import type { Definitions } from "../../rules/definitions.ts";
import { BUILT_IN_KINDS } from "../../rules/kinds/index.ts";

const FORM_NAMES = { steps: "catalog", byConvention: "convention", withoutStatus: "no status" } as const;

function evidenceFor({ key, document: { value } }: CatalogEntry): string {
  const version = stringAt(value, "recordedAt", key);
  return version ? `proven by a recording of ${version}` : `read from source at ${stringAt(value, "readAt")}`;
}

export function listRules({ byKey }: Definitions): string[] {
  const rows = [
    ["KIND", "RULE", "FROM"],
    ...BUILT_IN_KINDS.flatMap(({ kind, status, health }) =>
      status || health ? [[groupKindOf(kind), "builtin", kind.group === "yoke.cd" ? "Yoke" : "Kubernetes"]] : [],
    ),
    ...[...byKey.values()].map(({ key, source }) => [key, "definition", source]),
    ...[...catalogEntries().values()]
      .filter(({ key }) => !byKey.has(key))
      .map((entry) => [entry.key, FORM_NAMES[entry.form], `${entry.project}, ${evidenceFor(entry)}`]),
  ];
  const width = Math.max(...rows.map(([key = ""]) => key.length));
  return rows.map(
    ([key = "", rule = "", from]) => `${key.padEnd(width)}   ${rule.padEnd("convention".length)}   ${from}`,
  );
}
