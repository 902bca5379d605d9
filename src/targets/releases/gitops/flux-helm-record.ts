/** What a HelmRelease's status leaves out, and Helm's own record of its release can tell. */

import { isDeepStrictEqual } from "node:util";
import { parseDocuments } from "../../../input/yaml.ts";
import { KINDS } from "../../../kube/kinds.ts";
import { lookUp } from "../../../kube/look-up.ts";
import { fieldsAt, isFields, listAt, stringAt, timeAt, valueAt } from "../../../model/fields.ts";
import type { Kind, KubeObject, Status, View } from "../../../model/index.ts";
import { InputError, knownValue, oncePerObject, pending } from "../../../model/index.ts";
import { decodeHelmRecord, type HelmRecord, objectsInManifest } from "../helm-record.ts";
import { UnreadableRelease } from "../release.ts";

/** The Secret with the record of the revision that is deployed. */
export interface RecordRef {
  readonly namespace?: string;
  readonly name: string;
}

function whole(view: View, kind: Kind, { namespace, name }: RecordRef): KubeObject | undefined {
  return knownValue(lookUp(view, kind, namespace, name, { needs: "everything" }));
}

/** Undefined if the record, or a file of values, is absent or cannot be read. Flux reports that itself. */
function fromRecord<T>(view: View, ref: RecordRef, read: (record: HelmRecord) => T): T | undefined {
  const holder = whole(view, KINDS.Secret, ref);
  try {
    return holder && read(decodeHelmRecord(holder));
  } catch (error) {
    if (error instanceof UnreadableRelease || error instanceof InputError) return undefined;
    throw error;
  }
}

const namesIn = oncePerObject(
  (record: HelmRecord) =>
    new Set(objectsInManifest(record, record.manifest).map(({ object }) => `${object.kind}/${object.metadata.name}`)),
);

export function isKnownUnrecorded(view: View, ref: RecordRef, kind: string, name: string): boolean {
  return fromRecord(view, ref, (record) => !namesIn(record).has(`${kind}/${name}`)) === true;
}

function merged(under: unknown, over: unknown): unknown {
  if (!isFields(under) || !isFields(over)) return over;
  const overlaid = Object.entries(over).map(([key, value]) => [key, merged(valueAt(under, key), value)]);
  return { ...under, ...Object.fromEntries(overlaid) };
}

function valuesIn(source: KubeObject | undefined, key: string): unknown {
  const encoding = source?.kind === KINDS.Secret.kind ? "base64" : "utf8";
  const text = Buffer.from(stringAt(source, "data", key) ?? "", encoding).toString();
  return fieldsAt(parseDocuments({ name: key, text })[0]?.value);
}

/** Flux reads the objects in `valuesFrom` only at its next interval, and until then is Ready with the old values. */
export function pendingOnNewValues(view: View, release: KubeObject, ref: RecordRef): Status | undefined {
  const entries = listAt(release, "spec", "valuesFrom");
  // Only Helm's own parser can tell what a `targetPath` sets.
  if (entries.length === 0 || entries.some((entry) => valueAt(entry, "targetPath"))) return undefined;
  const sources = entries.map((entry) => {
    const kind = stringAt(entry, "kind") === KINDS.Secret.kind ? KINDS.Secret : KINDS.ConfigMap;
    const object = whole(view, kind, { namespace: release.metadata.namespace, name: stringAt(entry, "name") ?? "" });
    return { object, key: stringAt(entry, "valuesKey") || "values.yaml", isOptional: valueAt(entry, "optional") };
  });
  if (sources.some(({ object, isOptional }) => !object && !isOptional)) return undefined;
  return fromRecord(view, ref, ({ values, deployedAt }) => {
    const changed = sources.find(({ object }) =>
      listAt(object, "metadata", "managedFields").some((each) => timeAt(each, "time") > deployedAt),
    )?.object;
    if (!changed) return undefined;
    const layers = [...sources.map(({ object, key }) => valuesIn(object, key)), fieldsAt(release, "spec", "values")];
    if (isDeepStrictEqual(layers.reduce(merged, {}), values)) return undefined;
    return pending(`the values in ${changed.kind} ${changed.metadata.name} have changed, and Flux has yet to use them`);
  });
}
