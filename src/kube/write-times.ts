/** When an object was made, and when it was written, as `metadata.managedFields` has it. */

import { type Fields, listAt, stringAt, timeAt, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

export function createdAt(object: KubeObject): number {
  return timeAt(object, "metadata", "creationTimestamp");
}

/** A manager that writes both fields is the object's controller, so it counts as having written the status. */
function fieldWrittenBy(entry: unknown): "spec" | "status" | undefined {
  return (["status", "spec"] as const).find((field) => valueAt(entry, "fieldsV1", `f:${field}`));
}

/** In whole seconds, or `-Infinity` if it is not known. */
export function lastWrite(object: KubeObject, field: "spec" | "status"): number {
  const entries = listAt(object, "metadata", "managedFields").filter((entry) => fieldWrittenBy(entry) === field);
  return Math.max(...entries.map((entry) => timeAt(entry, "time") || -Infinity));
}

/** These are shared by all objects, to save memory. */
const OWNED_FIELDS = { spec: { "f:spec": {} }, status: { "f:status": {} } };

/** `managedFields` with only what `lastWrite` reads. */
export function onlyWriteTimes(object: KubeObject): Fields[] {
  return listAt(object, "metadata", "managedFields").flatMap((entry) => {
    const field = fieldWrittenBy(entry);
    return field ? { time: stringAt(entry, "time"), fieldsV1: OWNED_FIELDS[field] } : [];
  });
}
