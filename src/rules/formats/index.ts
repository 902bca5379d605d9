/** The formats that `--readiness-file` reads. Load this by `import()`: it brings in the interpreters. */

import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import type { Document, Lines } from "../../input/lines.ts";
import { parseObjects } from "../../input/objects.ts";
import type { TextFile } from "../../input/text.ts";
import { parseDocumentsWithLines } from "../../input/yaml.ts";
import { stringAt, valueAt } from "../../model/fields.ts";
import { errorAt, type KubeObject } from "../../model/index.ts";
import type { DefinitionGroup, DefinitionOptions } from "../definitions.ts";
import { ARGO_CD_FORMAT } from "./argo-cd.ts";
import { FLUX_FORMAT } from "./flux.ts";
import type { DefinitionFormat } from "./format.ts";
import { READINESS_RULES_FORMAT } from "./readiness-rules.ts";
import { YOKE_FORMAT } from "./yoke.ts";

const DEFINITION_FORMATS: readonly DefinitionFormat[] = [
  YOKE_FORMAT,
  READINESS_RULES_FORMAT,
  ARGO_CD_FORMAT,
  FLUX_FORMAT,
];

const OBJECT_FORMATS = DEFINITION_FORMATS.filter(({ ownKind }) => !ownKind);

export const FORMATS_HINT = `It needs ${DEFINITION_FORMATS.map(({ description }) => description).join("; or ")}.`;

function formatsOwning({ value }: Document): DefinitionFormat[] {
  const kind = stringAt(value, "kind")?.toLowerCase();
  return DEFINITION_FORMATS.filter(({ ownKind }) => ownKind && ownKind.toLowerCase() === kind);
}

/** Throws an `InputError` with all of the file's mistakes. */
export function readDefinitionFile(file: TextFile, options: DefinitionOptions): DefinitionGroup[] {
  const { name, text } = file;
  const findings = new Findings();
  const read = (formats: readonly DefinitionFormat[], value: unknown, lines: Lines, object?: KubeObject) => {
    const root = new Field("the document", value, lines, { file: name, findings });
    return formats.flatMap((format) => format.read({ object, root, location: root.location, text }, options) ?? []);
  };
  const documents = parseDocumentsWithLines(file);
  const others = documents.filter((document) => formatsOwning(document).length === 0);
  const stray = others.find(
    ({ value }) => !valueAt(value, "kind") || !(valueAt(value, "apiVersion") || valueAt(value, "items")),
  );
  if (stray)
    throw errorAt({ file: name, line: stray.line }, "is in no known format of readiness definition", FORMATS_HINT);
  const groups = [
    ...documents.flatMap((document) => read(formatsOwning(document), document.value, document)),
    ...parseObjects(file, others).flatMap(({ object, lines }) => read(OBJECT_FORMATS, object, lines, object)),
  ];
  findings.throwIfAny();
  return [...groups, { order: "", definitions: [], warnings: findings.warnings }];
}
