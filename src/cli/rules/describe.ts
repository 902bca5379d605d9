/** What `kubectl tazuna rules` prints. */

import { groupKindOf } from "../../kube/kinds.ts";
import type { GroupKind } from "../../model/index.ts";
import { sectionOf } from "../../rules/catalog/compile.ts";
import { catalogEntries, findInCatalog } from "../../rules/catalog/index.ts";
import type { Definitions } from "../../rules/definitions.ts";
import { entryFor } from "../../rules/definitions.ts";
import { BUILT_IN_KINDS, builtInKind } from "../../rules/kinds/index.ts";
import { RULES_KIND, sectionText } from "../../rules/steps/read.ts";

const FORM_NAMES = { steps: "catalog", byConvention: "convention", withoutStatus: "no status" } as const;

export function listRules({ byKey }: Definitions): string[] {
  const rows = [
    ["KIND", "RULE", "FROM"],
    ...BUILT_IN_KINDS.flatMap(({ kind, readyWhen }) =>
      readyWhen ? [[groupKindOf(kind), "builtin", kind.group === "yoke.cd" ? "Yoke" : "Kubernetes"]] : [],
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

/** The explanation is in YAML comments, so that the output for a rule of the catalog can be loaded as it is. */
export function describeRule(kind: GroupKind, { byKey }: Definitions): string[] {
  const name = groupKindOf(kind);
  const builtIn = builtInKind(kind);
  if (builtIn?.status)
    return [
      `# ${name} has a built-in rule, which no definition can replace.`,
      `# It is ready when ${builtIn.readyWhen}.`,
    ];
  const definition = entryFor(byKey, kind);
  if (definition)
    return [
      `# ${name} is judged by the definition ${definition.key} from ${definition.source}:`,
      ...definition.text.trimEnd().split("\n"),
    ];
  const unlessStrict = "# Without --strict it is assumed ready once it exists.";
  if (builtIn?.strict)
    return [`# With --strict, ${name} has a built-in rule: it is ready when ${builtIn.readyWhen}.`, unlessStrict];
  const entry = findInCatalog(kind);
  const header = `kind: ${RULES_KIND}`;
  if (!entry) {
    const starter = ["rules:", `  - kinds: [${name}]`, "    steps:", "      - ready: status.isTrue('Ready')"];
    return [
      `# ${name} is not in the catalog. With --strict it is judged by convention: by its conditions, its phase or state, and the like.`,
      unlessStrict,
      "# To give it a rule of its own, edit this one and load it with --readiness-file:",
      header,
      ...starter,
    ];
  }
  const { text, project } = entry;
  const sources = /^sources:.*\n(?:\s.*\n)*/m.exec(text)?.[0].trimEnd() ?? "";
  return [
    `# With --strict, ${name} is judged by this rule of the catalog.`,
    unlessStrict,
    header,
    `project: ${project}`,
    ...`${sources}\n${sectionText(sectionOf(entry), text, entry.key)}`.split("\n"),
  ];
}
