/** What CEL's values are in JavaScript, beyond cel-js's own: bigint for int, number for double, arrays and Maps. */

import { EvaluationError } from "@marcbachmann/cel-js";
import { UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import { type Fields, isFields } from "../../model/fields.ts";

/** Functions or operators by signature. cel-js calls each only with the types that its signature names. */
export type Overloads = Readonly<Record<string, (...args: never[]) => unknown>>;

/** Raises a CEL error. `problem` is fixed text, safe to print for any object; only `value` may come from the data. */
export function fail(problem: string, value?: string | number | bigint): never {
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 100)) : value;
  throw new EvaluationError({ code: problem, message: shown === undefined ? problem : `${problem}: ${shown}` });
}

export function isInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

export function int64(value: bigint): bigint {
  return isInt64(value) ? value : fail("integer overflow");
}

/** The magnitude of an int, uint or double. */
export function numberIn(value: unknown): bigint | number | undefined {
  if (value instanceof UnsignedInt) return value.value;
  return typeof value === "bigint" || typeof value === "number" ? value : undefined;
}

/** The CEL value of some JSON: whole numbers are ints, as Kubernetes decodes them. */
export function fromJson(json: unknown, nullIsAbsent = false): unknown {
  if (typeof json === "number") return Number.isInteger(json) && isInt64(BigInt(json)) ? BigInt(json) : json;
  if (Array.isArray(json)) return json.map((item) => fromJson(item, nullIsAbsent));
  return isFields(json) ? new JsonMap(json, nullIsAbsent) : json;
}

/** The JSON object that `fromJson` made a map of. Any other value is returned as it is. */
export function jsonOf(value: unknown): unknown {
  return value instanceof JsonMap ? value.fields : value;
}

/** A JSON object whose fields are converted when first read, since a condition reads few of them. */
class JsonMap extends Map<unknown, unknown> {
  constructor(
    readonly fields: Fields,
    private readonly nullIsAbsent: boolean,
  ) {
    super();
  }

  override has(key: unknown): key is string {
    return (
      typeof key === "string" && Object.hasOwn(this.fields, key) && !(this.nullIsAbsent && this.fields[key] === null)
    );
  }

  override get(key: unknown): unknown {
    if (!super.has(key) && this.has(key)) this.set(key, fromJson(this.fields[key], this.nullIsAbsent));
    return super.get(key);
  }

  override get size(): number {
    return this.#presentKeys().length;
  }

  override keys(): MapIterator<string> {
    return this.#presentKeys().values();
  }

  override *entries(): MapIterator<[unknown, unknown]> {
    for (const key of this.#presentKeys()) yield [key, this.get(key)];
  }

  #presentKeys(): string[] {
    const keys = Object.keys(this.fields);
    return this.nullIsAbsent ? keys.filter((key) => this.has(key)) : keys;
  }
}

/** The value of a map literal, in which `1`, `1u` and `1.0` find the same entry. */
export class LiteralMap extends Map<unknown, unknown> {
  constructor(entries: readonly (readonly [unknown, unknown])[]) {
    super();
    for (const [key, value] of entries) {
      if (!["string", "boolean", "bigint"].includes(typeof key) && !(key instanceof UnsignedInt)) {
        fail("unsupported key type");
      }
      if (this.has(key)) fail("repeated key");
      this.set(key, value);
    }
  }

  override has(key: unknown): boolean {
    return super.has(this.#stored(key));
  }

  override get(key: unknown): unknown {
    return super.get(this.#stored(key));
  }

  #stored(key: unknown): unknown {
    const number = numberIn(key);
    if (number === undefined) return key;
    // biome-ignore lint/suspicious/noDoubleEquals: only == compares a bigint with a number.
    return [...this.keys()].find((stored) => numberIn(stored) == number);
  }
}

// cel-js knows a map by its `constructor`. That is also why a plain object, which may have such a key, will not do.
JsonMap.prototype.constructor = Map;
LiteralMap.prototype.constructor = Map;
