/** Finds a kind among the rules that are built into the binary: one YAML file in this directory for each project. */

import type { Document } from "../../input/lines.ts";
import { parseDocumentsWithLines } from "../../input/yaml.ts";
import { groupKindOf, isCustom } from "../../kube/kinds.ts";
import { listAt, stringAt, stringsAt, valueAt } from "../../model/fields.ts";
import type { GroupKind } from "../../model/index.ts";
import { entryFor } from "../definitions.ts";
import type { RuleSection } from "../steps/read.ts";

/** The text of each project's rules. It is parsed only when a run meets one of the project's kinds. */
const FILES = import.meta.glob(["./*.yaml", "!./*.cases.yaml"], { eager: true, import: "default", query: "?raw" });

export interface CatalogEntry {
  readonly key: string;
  readonly allowsGlob: true;
  readonly form: RuleSection["form"];
  /** The kind runs to completion, as a Backup does. */
  readonly finishes: boolean;
  readonly project: string;
  /** The whole file, and the document that it holds. */
  readonly text: string;
  readonly document: Document;
}

const parsed = new Map<string, CatalogEntry[]>();

function parseEntries(text: string): CatalogEntry[] {
  return parseDocumentsWithLines({ name: "the catalog", text }).flatMap((document) => {
    const { value } = document;
    const project = stringAt(value, "project") ?? "";
    const entries = (form: CatalogEntry["form"], keys: readonly string[], finishes = false): CatalogEntry[] =>
      keys.map((key) => ({ key, allowsGlob: true, form, finishes, project, text, document }));
    return [
      ...listAt(value, "rules").flatMap((rule) =>
        entries("steps", stringsAt(rule, "kinds"), valueAt(rule, "finishes") === true),
      ),
      ...entries("byConvention", stringsAt(value, "byConvention")),
      ...entries("withoutStatus", stringsAt(value, "withoutStatus")),
    ];
  });
}

/** By key. `mentioning` spares a run the parsing of the files that do not have that text. */
export function catalogEntries(mentioning = ""): Map<string, CatalogEntry> {
  const texts = Object.values(FILES).filter((text) => text.includes(mentioning));
  for (const text of texts) if (!parsed.has(text)) parsed.set(text, parseEntries(text));
  return new Map(texts.flatMap((text) => parsed.get(text) ?? []).map((entry) => [entry.key, entry]));
}

const found = new Map<string, CatalogEntry | undefined>();

export function findInCatalog(type: GroupKind): CatalogEntry | undefined {
  const key = groupKindOf(type);
  // Every key that can match, wildcards included, ends in the group's last two labels.
  const mention = isCustom(type) ? type.group.split(".").slice(-2).join(".") : "project: Kubernetes\n";
  if (!found.has(key)) found.set(key, entryFor(catalogEntries(mention), type));
  return found.get(key);
}
