/** When an object was made, and when it was written, as `metadata.managedFields` has it. */

import { type Fields, listAt, timeAt, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

export function createdAt(object: KubeObject): number {
  return timeAt(object, "metadata", "creationTimestamp");
}

function writes(entry: unknown, field: "spec" | "status"): boolean {
  return valueAt(entry, "fieldsV1", `f:${field}`) !== undefined;
}

/** In whole seconds, or `-Infinity` if it is not known. A manager that writes both fields is the object's controller. */
export function lastWrite(object: KubeObject, field: "spec" | "status"): number {
  const times = listAt(object, "metadata", "managedFields")
    .filter((entry) => writes(entry, field) && (field === "status" || !writes(entry, "status")))
    .map((entry) => timeAt(entry, "time") || -Infinity);
  return Math.max(...times);
}

/** These are shared by all objects, to save memory. */
const OWNED_FIELDS = { spec: { "f:spec": {} }, status: { "f:status": {} } };

/** The least `managedFields` from which `lastWrite` reads the same. */
export function onlyWriteTimes(object: KubeObject): Fields[] {
  return (["spec", "status"] as const).flatMap((field) => {
    const time = lastWrite(object, field);
    return Number.isFinite(time) ? { time: new Date(time).toISOString(), fieldsV1: OWNED_FIELDS[field] } : [];
  });
}
