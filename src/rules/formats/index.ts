/** The formats that `--readiness-file` reads. Load this by `import()`: it brings in the interpreters. */

import type { Document, Lines } from "../../input/document.ts";
import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import { lineCounter } from "../../input/lines.ts";
import { parseObjects } from "../../input/objects.ts";
import type { TextFile } from "../../input/text.ts";
import { parseDocuments, parseDocumentsWithLines } from "../../input/yaml.ts";
import { stringAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, Location } from "../../model/index.ts";
import { errorAt } from "../../model/index.ts";
import type { DefinitionGroup, DefinitionOptions } from "../definitions.ts";
import { RULES_KIND } from "../steps/read.ts";
import { ARGO_CD_FORMAT } from "./argo-cd.ts";
import { FLUX_FORMAT } from "./flux.ts";
import { READINESS_RULES_FORMAT } from "./readiness-rules.ts";
import { YOKE_FORMAT } from "./yoke.ts";

/** One document of a file, or one item of a List. */
export interface DefinitionDocument {
  /** Absent for a document of the kind ReadinessRules, the only sort that need not be a Kubernetes object. */
  readonly object?: KubeObject;
  /** The document, for reading it with the line of each mistake. */
  readonly root: Field;
  readonly location: Location;
  /** The whole file. */
  readonly text: string;
}

export interface DefinitionFormat {
  /** For the hint about a file that holds no definition. */
  readonly description: string;
  /** Undefined if the document is not in this format. Mistakes are thrown, or recorded on the document's fields. */
  read(document: DefinitionDocument, options: DefinitionOptions): DefinitionGroup | undefined;
}

const DEFINITION_FORMATS: readonly DefinitionFormat[] = [
  YOKE_FORMAT,
  READINESS_RULES_FORMAT,
  ARGO_CD_FORMAT,
  FLUX_FORMAT,
];

export const FORMATS_HINT = `It needs ${DEFINITION_FORMATS.map(({ description }) => description).join("; or ")}.`;

function documentsIn(file: TextFile, findings: Findings): DefinitionDocument[] {
  const { name, text } = file;
  // Only the JSON reader takes values that follow one another, and only the YAML reader keeps every line.
  const all = /^\s*\{/.test(text) ? parseDocuments(file) : parseDocumentsWithLines(file, lineCounter(text));
  const isRules = ({ value }: Document): boolean => stringAt(value, "kind")?.toLowerCase() === RULES_KIND.toLowerCase();
  const toDocument = (value: unknown, lines: Lines, object?: KubeObject): DefinitionDocument => {
    const root = new Field("the document", value, lines, { file: name, findings });
    return { object, root, location: root.location, text };
  };
  const others = all.filter((document) => !isRules(document));
  const stray = others.find(({ value }) => valueAt(value, "kind") === undefined);
  if (stray)
    throw errorAt({ file: name, line: stray.line }, "is in no known format of readiness definition", FORMATS_HINT);
  return [
    ...all.filter(isRules).map((document) => toDocument(document.value, document)),
    ...parseObjects(file, others).map(({ object, lines }) => toDocument(object, lines, object)),
  ];
}

/** Throws an `InputError` with all of the file's mistakes. */
export function readDefinitionFile(file: TextFile, options: DefinitionOptions): DefinitionGroup[] {
  const findings = new Findings();
  const groups = documentsIn(file, findings).flatMap((document) =>
    DEFINITION_FORMATS.flatMap((format) => format.read(document, options) ?? []),
  );
  findings.throwIfAny();
  return [...groups, { order: "", definitions: [], warnings: findings.warnings }];
}
