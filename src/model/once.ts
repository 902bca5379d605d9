import type { KubeObject } from "./objects.ts";

/** Remembers a function's result for each object. The source never changes an object: an update is a new one. */
export function oncePerObject<T, O extends object = KubeObject>(compute: (object: O) => T): (object: O) => T {
  const results = new WeakMap<O, { readonly value: T }>();
  return (object) => {
    const known = results.get(object) ?? { value: compute(object) };
    results.set(object, known);
    return known.value;
  };
}

/** The map's value for the key, which is made if there is none yet. */
export function getOrInsert<K, V>(map: Map<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}
