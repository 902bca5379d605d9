import type { Field } from "../../input/field.ts";
import type { KubeObject, Location } from "../../model/index.ts";
import type { DefinitionGroup, DefinitionOptions } from "../definitions.ts";

/** One document of a file, or one item of a List. */
export interface DefinitionDocument {
  /** Absent for a document of a format's `ownKind`. */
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
  /** The `kind` of its documents, if they are not Kubernetes objects. The format then gets those and no others. */
  readonly ownKind?: string;
  /** Undefined if the document is not in this format. Mistakes are thrown, or recorded on the document's fields. */
  read(document: DefinitionDocument, options: DefinitionOptions): DefinitionGroup | undefined;
}
