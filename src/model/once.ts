import type { KubeObject } from "./objects.ts";

/** Remembers a function's result for each object. The source never changes an object: an update is a new one. */
export function oncePerObject<T>(compute: (object: KubeObject) => T): (object: KubeObject) => T {
  const results = new WeakMap<KubeObject, { readonly value: T }>();
  return (object) => {
    const known = results.get(object) ?? { value: compute(object) };
    results.set(object, known);
    return known.value;
  };
}
