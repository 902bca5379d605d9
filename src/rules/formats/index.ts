/** The formats that `--readiness-file` reads. Load this by `import()`: it brings in the interpreters. */

import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import type { Document, Lines } from "../../input/lines.ts";
import { parseObjects } from "../../input/objects.ts";
import type { TextFile } from "../../input/text.ts";
import { parseDocumentsWithLines } from "../../input/yaml.ts";
import { stringAt, valueAt } from "../../model/fields.ts";
import { errorAt } from "../../model/index.ts";
import { type DefinitionFormat, type DefinitionGroup, type DefinitionOptions, RULES_KIND } from "../definitions.ts";
import { compileSection } from "../steps/compile.ts";
import { withinLimits } from "../steps/limits.ts";
import { readRuleSections, sectionText } from "../steps/sections.ts";
import { ARGO_CD_FORMAT } from "./argo-cd.ts";
import { FLUX_FORMAT } from "./flux.ts";
import { YOKE_FORMAT } from "./yoke.ts";

const DEFINITION_FORMATS: readonly DefinitionFormat[] = [YOKE_FORMAT, ARGO_CD_FORMAT, FLUX_FORMAT];

const OWN_FORMAT = `a document of the kind ${RULES_KIND}, as \`kubectl tazuna rules TYPE\` prints one`;
export const FORMATS_HINT = `It needs ${[OWN_FORMAT, ...DEFINITION_FORMATS.map((each) => each.description)].join("; or ")}.`;

function isOwnFormat({ value }: Document): boolean {
  return stringAt(value, "kind")?.toLowerCase() === RULES_KIND.toLowerCase();
}

/** The catalog's format, so that a built-in rule can be printed, edited and loaded. It is not a Kubernetes object. */
function readOwnFormat(root: Field, { name: source, text }: TextFile): DefinitionGroup {
  const definitions = readRuleSections(root).flatMap((section) => {
    const judge = withinLimits(compileSection(section), source);
    return section.keys.map((key) => ({ key, source, text: sectionText(section, text, key), allowsGlob: true, judge }));
  });
  return { order: source, definitions, warnings: [] };
}

/** Throws an `InputError` with all of the file's mistakes. */
export function readDefinitionFile(file: TextFile, options: DefinitionOptions): DefinitionGroup[] {
  const { name } = file;
  const findings = new Findings();
  const rootOf = (value: unknown, lines: Lines): Field =>
    new Field("the document", value, lines, { file: name, findings });
  const documents = parseDocumentsWithLines(file);
  const others = documents.filter((document) => !isOwnFormat(document));
  const stray = others.find(
    ({ value }) => !valueAt(value, "kind") || !(valueAt(value, "apiVersion") || valueAt(value, "items")),
  );
  if (stray)
    throw errorAt({ file: name, line: stray.line }, "is in no known format of readiness definition", FORMATS_HINT);
  const groups = [
    ...documents.filter(isOwnFormat).map((document) => readOwnFormat(rootOf(document.value, document), file)),
    ...parseObjects(file, others).flatMap(({ object, lines }) =>
      DEFINITION_FORMATS.flatMap((format) => format.read(object, rootOf(object, lines), options) ?? []),
    ),
  ];
  findings.throwIfAny();
  return [...groups, { order: "", definitions: [], warnings: findings.warnings }];
}
