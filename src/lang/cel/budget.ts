/** Bounds what one evaluation may build. A time limit alone would not: a string doubles to gigabytes in no time. */

import { fail } from "./values.ts";

/** Counts all that is built, kept or not. The last step can overshoot by as much again, still well under 1 GiB. */
export const BUDGET_BYTES = 128 * 1024 * 1024;

/** Roughly what the engines use for an element of a list, and for a small object. */
export const ELEMENT_BYTES = 16;
const OBJECT_BYTES = 64;

// Evaluations are synchronous and never nest, so one count serves them all.
let spent = 0;

export function resetBudget(): void {
  spent = 0;
}

/** Check this after an evaluation, since `||` and `exists` can absorb the error that `spend` raises. */
export function isOverBudget(): boolean {
  return spent > BUDGET_BYTES;
}

/** A function whose result can be far larger than its arguments calls this before it allocates. */
export function spend(bytes: number): void {
  spent += bytes;
  if (isOverBudget()) fail("out of memory");
}

/** Counts the value that a node of the expression gave, if that kind of node builds its value. */
export function spendOnValue(op: string, value: unknown): void {
  // `accuPush` is the step by which `map` and `filter` add one element.
  if (op === "accuPush") spend(2 * ELEMENT_BYTES);
  else if (op === "+" || op === "call" || op === "rcall" || op === "list" || op === "map") spend(bytesOf(value));
}

function bytesOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return OBJECT_BYTES + 2 * value.length;
  if (Array.isArray(value)) return OBJECT_BYTES + ELEMENT_BYTES * value.length;
  if (value instanceof Map) return OBJECT_BYTES * (4 + value.size);
  return typeof value === "object" ? OBJECT_BYTES : 0;
}
