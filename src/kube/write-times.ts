/** When an object was written, as `metadata.managedFields` has it. */

import { type Fields, listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

function writes(entry: unknown, field: "spec" | "status"): boolean {
  return valueAt(entry, "fieldsV1", `f:${field}`) !== undefined;
}

/** In whole seconds, or `-Infinity` if it is not known. A manager that writes both fields is the object's controller. */
export function lastWrite(object: KubeObject, field: "spec" | "status"): number {
  const times = listAt(object, "metadata", "managedFields")
    .filter((entry) => writes(entry, field) && (field === "status" || !writes(entry, "status")))
    .map((entry) => Date.parse(stringAt(entry, "time") ?? "") || -Infinity);
  return Math.max(...times);
}

/** Shared, since each of 100,000 objects has them. */
const OWNED_FIELDS = { spec: { "f:spec": {} }, status: { "f:status": {} } };

/** The least `managedFields` from which `lastWrite` reads the same. */
export function onlyWriteTimes(object: KubeObject): Fields[] {
  return (["spec", "status"] as const).flatMap((field) => {
    const time = lastWrite(object, field);
    return Number.isFinite(time) ? { time: new Date(time).toISOString(), fieldsV1: OWNED_FIELDS[field] } : [];
  });
}
