/** Turns an entry of the catalog into a rule. This is apart from the index, since it brings in CEL. */

import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import { type Definition, RULES_KIND } from "../definitions.ts";
import type { RuleSection } from "../steps/read.ts";
import { readRuleSections, sectionText } from "../steps/read.ts";
import type { CatalogEntry } from "./index.ts";

const judges = new Map<CatalogEntry, Definition["judge"]>();

export function sectionOf({ key, project, document }: CatalogEntry): RuleSection {
  const root = new Field("the document", document.value, document, { file: project, findings: new Findings() });
  const section = readRuleSections(root).find(({ keys }) => keys.includes(key));
  if (!section) throw new Error(`the catalog has no rule for ${key}`);
  return section;
}

/** The catalog's own expressions end quickly, so they are spared the cost of the time limit. */
export function catalogJudge(entry: CatalogEntry): Definition["judge"] {
  const judge = judges.get(entry) ?? sectionOf(entry).compile();
  judges.set(entry, judge);
  return judge;
}

/** The entry as a document of its own, which `--readiness-file` can load. */
export function describeEntry(entry: CatalogEntry, kindName: string): string {
  const { text, project, key } = entry;
  const sources = /^sources:.*\n(?:\s.*\n)*/m.exec(text)?.[0].trimEnd() ?? "";
  const head = `# ${kindName} is judged by this rule of the catalog.\nkind: ${RULES_KIND}\nproject: ${project}`;
  return `${head}\n${sources}\n${sectionText(sectionOf(entry), text, key)}`;
}
