/** Reads the fields that a verdict rests on. One of the wrong type is an error, since reading it as absent could pass. */

import { isFields, valueAt } from "../../../model/fields.ts";
import type { KubeObject } from "../../../model/index.ts";
import { UnreadableRelease } from "../release.ts";

export function unreadableStatus(flaw: string): UnreadableRelease {
  return new UnreadableRelease({ state: "error", message: `its status cannot be read: ${flaw}` });
}

function statusField(object: KubeObject, path: readonly string[]): unknown {
  let value = object.status ?? undefined;
  for (const [depth, key] of path.entries()) {
    if (value === undefined) return undefined;
    if (!isFields(value)) throw unreadableStatus(`${["status", ...path.slice(0, depth)].join(".")} is not a map`);
    value = valueAt(value, key) ?? undefined;
  }
  return value;
}

/** Empty text reads as absent. */
export function statusText(object: KubeObject, ...path: readonly string[]): string | undefined {
  const value = statusField(object, path);
  if (value === undefined || typeof value === "string") return value || undefined;
  throw unreadableStatus(`status.${path.join(".")} is not text`);
}

export function statusList(object: KubeObject, ...path: readonly string[]): readonly unknown[] | undefined {
  const value = statusField(object, path);
  if (value === undefined || Array.isArray(value)) return value;
  throw unreadableStatus(`status.${path.join(".")} is not a list`);
}
