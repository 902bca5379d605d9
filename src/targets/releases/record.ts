/** Reading the records that deployers keep in Secrets and ConfigMaps. */

import { gunzipSync } from "node:zlib";
import type { FiledObject } from "../../input/objects.ts";
import { byName } from "../../kube/queries.ts";
import { stringAt } from "../../model/fields.ts";
import { type KubeObject, LIMITS, pending, type Query, SIZE_LIMIT, unread, type View } from "../../model/index.ts";
import { isJobWithTtl } from "../gone.ts";
import { type ObjectSpec, specFor } from "../target.ts";
import { corruptRecord, type ReleaseContents, UnreadableRelease } from "./release.ts";

/** Downloads one of the records whose metadata `records` has listed. A release can have hundreds, of a megabyte each. */
export function wholeRecord(view: View, records: Query, { metadata }: KubeObject): KubeObject {
  const named = byName(records.kind, metadata.namespace, metadata.name);
  const snapshot = view.objects({ ...records, ...named, needs: "everything" });
  if (snapshot.state !== "known") throw new UnreadableRelease(unread(snapshot));
  const [record] = snapshot.value.values();
  if (!record) throw new UnreadableRelease(pending("not found"));
  return record;
}

export function bytesAt(secret: KubeObject, key: string): Buffer {
  const data = stringAt(secret, "data", key);
  if (data === undefined) throw corruptRecord(secret, `it has no key "${key}"`);
  return Buffer.from(data, "base64");
}

/** JSON that may be gzipped. */
export function decodeJson(record: KubeObject, bytes: Buffer): unknown {
  try {
    const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return JSON.parse((isGzipped ? gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }) : bytes).toString());
  } catch (error) {
    if (error instanceof SyntaxError) throw corruptRecord(record, "it is not JSON");
    const flaw =
      error instanceof RangeError ? `it unpacks to over the limit of ${SIZE_LIMIT}` : "it cannot be unpacked";
    throw corruptRecord(record, flaw);
  }
}

/** The targets for the objects that a record holds. `wereApplied`: the deployer has created them all. */
export function recordedTargets(
  objects: readonly FiledObject[],
  defaultNamespace: string,
  { wereApplied }: { readonly wereApplied: boolean },
): ReleaseContents {
  const targets = objects.map(
    ({ object, hasGeneratedName }): ObjectSpec => ({
      ...specFor(object, defaultNamespace),
      manifest: object,
      skipped: hasGeneratedName ? "its generated name is not recorded" : undefined,
      mayHaveExpired: wereApplied && isJobWithTtl(object),
    }),
  );
  const warnings = objects
    .filter(({ hasGeneratedName }) => hasGeneratedName)
    .map(
      ({ object }) =>
        `${object.kind} ${object.metadata.name} is skipped, since the release records only its generateName`,
    );
  return { targets, warnings };
}
