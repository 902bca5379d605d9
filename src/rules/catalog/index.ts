/** Finds a kind among the rules that are built into the binary: one YAML file in this directory for each project. */

import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import type { Document } from "../../input/lines.ts";
import type { TextFile } from "../../input/text.ts";
import { parseDocumentsWithLines } from "../../input/yaml.ts";
import { groupKindOf, isCustom } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { type GroupKind, oncePerObject } from "../../model/index.ts";
import { entryFor, RULES_KIND } from "../definitions.ts";
import { type RuleSection, readRuleSections, sectionText } from "../steps/sections.ts";

/** The text of each project's rules. It is parsed only when a run meets one of the project's kinds. */
const TEXTS = import.meta.glob(["./*.yaml", "!./*.cases.yaml"], { eager: true, import: "default", query: "?raw" });
const FILES = Object.entries(TEXTS).map(([name, text]): TextFile => ({ name, text }));

export interface CatalogEntry extends RuleSection {
  readonly key: string;
  readonly allowsGlob: true;
  readonly project: string;
  /** The whole file, and the document that it holds. */
  readonly text: string;
  readonly document: Document;
}

const entriesIn = oncePerObject(({ name, text }: TextFile): CatalogEntry[] =>
  parseDocumentsWithLines({ name, text }).flatMap((document) => {
    const project = stringAt(document.value, "project") ?? "";
    const root = new Field("the document", document.value, document, { file: name, findings: new Findings() });
    return readRuleSections(root).flatMap((section) =>
      section.keys.map((key) => ({ ...section, key, allowsGlob: true, project, text, document })),
    );
  }),
);

/** By key. `mentioning` spares a run the parsing of the files that do not have that text. */
export function catalogEntries(mentioning = ""): Map<string, CatalogEntry> {
  const entries = FILES.filter(({ text }) => text.includes(mentioning)).flatMap(entriesIn);
  return new Map(entries.map((entry) => [entry.key, entry]));
}

const found = new Map<string, CatalogEntry | undefined>();

export function findInCatalog(type: GroupKind): CatalogEntry | undefined {
  const key = groupKindOf(type);
  // Every key that can match, wildcards included, ends in the group's last two labels.
  const mention = isCustom(type) ? type.group.split(".").slice(-2).join(".") : "project: Kubernetes\n";
  if (!found.has(key)) found.set(key, entryFor(catalogEntries(mention), type));
  return found.get(key);
}

/** The entry as a document of its own, which `--readiness-file` can load. */
export function describeEntry(entry: CatalogEntry, kindName: string): string {
  const { text, project, key } = entry;
  const sources = /^sources:.*\n(?:\s.*\n)*/m.exec(text)?.[0].trimEnd() ?? "";
  const head = `# ${kindName} is judged by this rule of the catalog.\nkind: ${RULES_KIND}\nproject: ${project}`;
  return `${head}\n${sources}\n${sectionText(entry, text, key)}`;
}
