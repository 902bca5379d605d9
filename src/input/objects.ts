import { basename } from "node:path";
import { type Fields, fieldsAt, isFields, stringAt, valueAt } from "../model/fields.ts";
import {
  errorAt,
  type InputError,
  type KubeObject,
  LIMITS,
  type Location,
  type ObjectMeta,
  type OwnerReference,
  type TypeMeta,
} from "../model/index.ts";
import { describeHook } from "./hooks.ts";
import { tooManyObjects } from "./limits.ts";
import type { Document, Lines } from "./lines.ts";
import type { TextFile } from "./text.ts";
import { parseDocuments } from "./yaml.ts";

export interface FiledObject {
  readonly object: KubeObject;
  readonly location: Location;
  readonly lines: Lines;
  /** It has only a `generateName`, which stands in for its name. */
  readonly hasGeneratedName?: boolean;
}

/** What `helm template oci://…` prints in front of each chart. */
const PULL_NOTICE = /^Pulled: \S+\r?\nDigest: \w+:[0-9a-f]+(?=\r?$)/gm;

/** Keeps the line break, so that the lines after it keep their numbers. */
function withoutPullNotices(file: TextFile): TextFile {
  return file.text.includes("Pulled: ") ? { ...file, text: file.text.replace(PULL_NOTICE, "\n") } : file;
}

/** Undefined unless it has a type and a name. `type` is the default for a list's items, which may omit theirs. */
export function toKubeObject(value: unknown, type?: TypeMeta): KubeObject | undefined {
  if (!isFields(value) || !isFields(value.metadata)) return undefined;
  const apiVersion = value.apiVersion || type?.apiVersion;
  const kind = value.kind || type?.kind;
  const metadata = toMetadata(value.metadata);
  if (typeof apiVersion !== "string" || typeof kind !== "string" || metadata === undefined) return undefined;
  return { ...value, apiVersion, kind, metadata };
}

/** For each field that `ObjectMeta` promises a type for: converts a value to that type, or gives undefined. */
const METADATA: readonly (readonly [keyof ObjectMeta, (value: unknown) => unknown])[] = [
  ["name", toName],
  ["namespace", toName],
  ["uid", toText],
  ["resourceVersion", toText],
  ["generation", (value) => (typeof value === "number" ? value : undefined)],
  ["deletionTimestamp", toText],
  ["labels", toTextMap],
  ["annotations", toTextMap],
  ["ownerReferences", toOwners],
];

/** Copies the metadata only if a field needs converting, which is never so for what an API server sends. */
function toMetadata(written: Fields): ObjectMeta | undefined {
  let metadata = written;
  for (const [key, narrow] of METADATA) {
    const value = narrow(written[key]);
    if (value === written[key]) continue;
    const { [key]: _invalid, ...others } = metadata;
    metadata = value === undefined ? others : { ...metadata, [key]: value };
  }
  return metadata.name === undefined ? undefined : (metadata as Fields & ObjectMeta);
}

function toText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

function toName(value: unknown): string | undefined {
  return toText(value) || undefined;
}

function toTextMap(value: unknown): Fields | undefined {
  if (!isFields(value)) return undefined;
  if (Object.values(value).every((text) => typeof text === "string")) return value;
  return Object.fromEntries(Object.entries(value).map(([key, text]) => [key, toText(text) ?? ""]));
}

function toOwners(value: unknown): readonly OwnerReference[] | undefined {
  if (!Array.isArray(value)) return undefined;
  return value.every(isOwner) ? value : value.filter(isOwner);
}

function isOwner(value: unknown): value is OwnerReference {
  return (
    isFields(value) &&
    [value.apiVersion, value.kind, value.name, value.uid ?? ""].every((text) => typeof text === "string")
  );
}

/** The objects of a file in the order written, with each List replaced by its items. */
export function parseObjects(
  file: TextFile,
  documents: readonly Document[] = parseDocuments(withoutPullNotices(file)),
  { allowsGeneratedNames = false } = {},
): FiledObject[] {
  const objects: FiledObject[] = [];
  const collect = (value: unknown, lines: Lines, type?: TypeMeta): void => {
    const location = { file: file.name, line: lines.line };
    if (isList(value)) {
      const itemLines = lines.entries?.get("items")?.entries;
      const [apiVersion, kind] = [stringAt(value, "apiVersion") ?? "", value.kind.slice(0, -"List".length)];
      const itemType = apiVersion && kind ? { apiVersion, kind } : undefined;
      value.items?.forEach((item, index) => {
        collect(item, itemLines?.get(index) ?? { line: lines.line }, itemType);
      });
      return;
    }
    if (isKustomization(value, file.name)) {
      throw errorAt(location, "a kustomization is not a Kubernetes object", "Give its directory with -k.");
    }
    const named = toKubeObject(value, type);
    // A hook is never waited for, so its generateName is enough to list it by.
    const object = named ?? (allowsGeneratedNames || describeHook(value) ? namedByPrefix(value, type) : undefined);
    if (object === undefined) throw notAnObject(value, location, type);
    // If it were treated as absent, it would send the wait to the default namespace.
    if (object.metadata.namespace === undefined && valueAt(value, "metadata", "namespace")) {
      throw errorAt(location, "metadata.namespace is not text", "Give one namespace's name.");
    }
    if (objects.length === LIMITS.targets) throw tooManyObjects(file.name);
    objects.push({ object, location, lines, ...(named ? {} : { hasGeneratedName: true }) });
  };
  for (const document of documents) collect(document.value, document);
  return objects;
}

function namedByPrefix(value: unknown, type: TypeMeta | undefined): KubeObject | undefined {
  const metadata = fieldsAt(value, "metadata");
  return toKubeObject({ ...fieldsAt(value), metadata: { ...metadata, name: metadata.generateName } }, type);
}

type List = Fields & { readonly kind: string; readonly items?: readonly unknown[] | null };

/** A custom kind may end in `List` too, but then its objects have names. */
function isList(value: unknown): value is List {
  if (!isFields(value) || !stringAt(value, "kind")?.endsWith("List")) return false;
  if (value.kind !== "List" && stringAt(value, "metadata", "name")) return false;
  return Array.isArray(value.items) || value.items === null;
}

/** Kustomize lets its own file do without an apiVersion. */
function isKustomization(value: unknown, path: string): boolean {
  const apiVersion = stringAt(value, "apiVersion");
  return apiVersion?.startsWith("kustomize.config.k8s.io/") ?? /^kustomization(\.ya?ml)?$/i.test(basename(path));
}

function notAnObject(value: unknown, location: Location, type: TypeMeta | undefined): InputError {
  const refuse = (message: string, hint: string) => errorAt(location, message, hint);
  if (typeof value === "string" && value.startsWith("//")) {
    return refuse("a // comment is not valid in YAML or JSON", "Remove it, or start it with # instead.");
  }
  if (!isFields(value)) {
    const hint = "Give mappings with apiVersion, kind and metadata.name, with `---` between them or in a List.";
    return refuse(`${Array.isArray(value) ? "a list" : "a lone value"} is not a Kubernetes object`, hint);
  }
  const missing = (["apiVersion", "kind"] as const).filter((key) => !(stringAt(value, key) || type?.[key]));
  if (missing.length > 0) {
    return refuse(
      `the object has no ${missing.join(" or ")}`,
      "Every object needs apiVersion, kind and metadata.name, in that letter case.",
    );
  }
  if (stringAt(value, "metadata", "generateName")) {
    const hint = "Use what was created (`kubectl create -f FILE -o yaml`), or select it by label with -l.";
    return refuse("the object has a generateName, so its name is not known", hint);
  }
  return refuse("the object has no metadata.name", "Give it a name, indented under `metadata:`.");
}
