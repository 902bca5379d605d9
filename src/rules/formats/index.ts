/** The formats that `--readiness-file` reads. Load this by `import()`: it brings in the interpreters. */

import type { FiledObject } from "../../input/objects.ts";
import { parseObjects } from "../../input/objects.ts";
import type { TextFile } from "../../input/text.ts";
import { InputError } from "../../model/index.ts";
import type { DefinitionGroup, DefinitionOptions } from "../definitions.ts";
import { YOKE_FORMAT } from "./yoke.ts";

export interface DefinitionFormat {
  /** For the hint about a file that holds no definition. */
  readonly description: string;
  /** Undefined if the document is not in this format. Throws an `InputError` if it is, and is wrong. */
  read(document: FiledObject, options: DefinitionOptions): DefinitionGroup | undefined;
}

const DEFINITION_FORMATS: readonly DefinitionFormat[] = [YOKE_FORMAT];

export function readDefinitionFile(file: TextFile, options: DefinitionOptions): DefinitionGroup[] {
  const groups = parseObjects(file).flatMap((document) =>
    DEFINITION_FORMATS.flatMap((format) => format.read(document, options) ?? []),
  );
  if (groups.some(({ definitions }) => definitions.length > 0)) return groups;
  const hint = `It needs ${DEFINITION_FORMATS.map(({ description }) => description).join("; or ")}.`;
  throw new InputError({ place: file.name, message: "holds no readiness definition", hint });
}
