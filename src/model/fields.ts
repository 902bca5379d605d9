/** Reading data of unknown shape. A field that is missing or of another type reads as absent. */

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, ...path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (!isFields(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

export function stringAt(root: unknown, ...path: readonly string[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === "string" ? value : undefined;
}

/** Any value as text. `String()` would throw on a mapping that has a key named toString. */
export function textAt(root: unknown, ...path: readonly string[]): string {
  return stringAt(root, ...path) ?? JSON.stringify(valueAt(root, ...path) ?? null);
}

export function numberAt(root: unknown, ...path: readonly string[]): number | undefined {
  const value = valueAt(root, ...path);
  return typeof value === "number" ? value : undefined;
}

/** In milliseconds since 1970. With no time there it is NaN, which is neither earlier nor later than any other. */
export function timeAt(root: unknown, ...path: readonly string[]): number {
  return Date.parse(stringAt(root, ...path) ?? "");
}

export function fieldsAt(root: unknown, ...path: readonly string[]): Fields {
  const value = valueAt(root, ...path);
  return isFields(value) ? value : {};
}

export function listAt(root: unknown, ...path: readonly string[]): readonly unknown[] {
  const value = valueAt(root, ...path);
  return Array.isArray(value) ? value : [];
}

export function stringsAt(root: unknown, ...path: readonly string[]): string[] {
  return listAt(root, ...path).filter((item) => typeof item === "string");
}

/** Undefined if the text is not JSON. The parser's message is dropped, since it would quote a token or a Secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
