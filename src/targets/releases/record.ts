/** Decoding the records that deployers keep in Secrets. */

import { gunzipSync } from "node:zlib";
import { stringAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import { LIMITS, SIZE_LIMIT } from "../../model/index.ts";
import { CorruptRecord } from "./release.ts";

export function bytesAt(secret: KubeObject, key: string): Buffer {
  const data = stringAt(secret, "data", key);
  if (data === undefined) throw new CorruptRecord(secret, `it has no key "${key}"`);
  return Buffer.from(data, "base64");
}

/** JSON that may be gzipped. */
export function decodeJson(record: KubeObject, bytes: Buffer): unknown {
  try {
    const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return JSON.parse((isGzipped ? gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }) : bytes).toString());
  } catch (error) {
    if (error instanceof SyntaxError) throw new CorruptRecord(record, "it is not JSON");
    const flaw =
      error instanceof RangeError ? `it unpacks to over the limit of ${SIZE_LIMIT}` : "it cannot be unpacked";
    throw new CorruptRecord(record, flaw);
  }
}
