import { basename } from "node:path";
import type { Fields } from "../model/fields.ts";
import { fieldsAt, isFields, stringAt, valueAt } from "../model/fields.ts";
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
import type { Lines } from "./document.ts";
import { tooMany } from "./limits.ts";
import type { TextFile } from "./text.ts";
import { documentsOf } from "./yaml.ts";

export interface FiledObject {
  readonly object: KubeObject;
  readonly location: Location;
}

/** Undefined unless it has a type and a name. `type` stands in for the items of a list, which may have none. */
export function toKubeObject(value: unknown, type?: TypeMeta): KubeObject | undefined {
  if (!isFields(value) || !isFields(value.metadata)) return undefined;
  const apiVersion = value.apiVersion || type?.apiVersion;
  const kind = value.kind || type?.kind;
  const metadata = toMetadata(value.metadata);
  if (typeof apiVersion !== "string" || typeof kind !== "string" || metadata === undefined) return undefined;
  return { ...value, apiVersion, kind, metadata };
}

/** For each field that `ObjectMeta` promises a type for: the value if it has that type, mended, or undefined. */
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

/** What an API server sends needs no mending, and is not copied. */
function toMetadata(written: Fields): ObjectMeta | undefined {
  let metadata = written;
  for (const [key, narrow] of METADATA) {
    const value = narrow(written[key]);
    if (value === written[key]) continue;
    const { [key]: _unfit, ...others } = metadata;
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

/** The objects of a file in the order written, with Lists opened. */
export function parseObjects(file: TextFile): FiledObject[] {
  const objects: FiledObject[] = [];
  const collect = (value: unknown, lines: Lines, type?: TypeMeta): void => {
    const location = { file: file.name, line: lines.line };
    if (isList(value)) {
      const itemLines = lines.entries?.get("items")?.entries;
      const itemType = itemTypeOf(value);
      value.items?.forEach((item, index) => {
        collect(item, itemLines?.get(index) ?? { line: lines.line }, itemType);
      });
      return;
    }
    if (isKustomization(value, file.name)) {
      throw errorAt(location, "a kustomization is not a Kubernetes object", "Give its directory with -k.");
    }
    const object = toKubeObject(value, type) ?? toKubeObject(hookByPrefix(value), type);
    if (object === undefined) throw notAnObject(value, location, type);
    // Read as absent, it would send the wait to the default namespace.
    if (object.metadata.namespace === undefined && valueAt(value, "metadata", "namespace")) {
      throw errorAt(location, "metadata.namespace is not text", "Give one namespace's name.");
    }
    if (objects.push({ object, location }) > LIMITS.targets) throw tooMany(file.name, LIMITS.targets, "objects");
  };
  for (const document of documentsOf(file)) collect(document.value, document);
  return objects;
}

/** A Helm hook is never waited for, so the prefix of a name that is yet to be generated will do to list it by. */
function hookByPrefix(value: unknown): Fields | undefined {
  const metadata = fieldsAt(value, "metadata");
  if (!isFields(value) || stringAt(metadata, "annotations", "helm.sh/hook") === undefined) return undefined;
  return { ...value, metadata: { ...metadata, name: metadata.generateName } };
}

type List = Fields & { readonly kind: string; readonly items?: readonly unknown[] | null };

/** A custom kind may end in `List` too, but then its objects have names. */
function isList(value: unknown): value is List {
  if (!isFields(value) || !stringAt(value, "kind")?.endsWith("List")) return false;
  if (value.kind !== "List" && stringAt(value, "metadata", "name")) return false;
  return Array.isArray(value.items) || value.items === null;
}

function itemTypeOf(list: List): TypeMeta | undefined {
  const apiVersion = stringAt(list, "apiVersion");
  const kind = list.kind.slice(0, -"List".length);
  return apiVersion && kind ? { apiVersion, kind } : undefined;
}

/** Kustomize lets its own file do without an apiVersion. */
function isKustomization(value: unknown, path: string): boolean {
  const apiVersion = stringAt(value, "apiVersion");
  return apiVersion?.startsWith("kustomize.config.k8s.io/") ?? /^kustomization(\.ya?ml)?$/i.test(basename(path));
}

function notAnObject(value: unknown, location: Location, type: TypeMeta | undefined): InputError {
  const refuse = (message: string, hint: string) => errorAt(location, message, hint);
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
