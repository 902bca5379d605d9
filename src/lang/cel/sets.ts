/** cel-go's sets extension. */

import { equals } from "./comparison.ts";
import type { Overloads } from "./values.ts";

type List = readonly unknown[];

function isIn(list: List): (wanted: unknown) => boolean {
  return (wanted) => list.some((item) => equals(wanted, item));
}

export const setFunctions: Overloads = {
  "SetsNamespace.contains(list, list): bool": (_: unknown, list: List, part: List) => part.every(isIn(list)),
  "SetsNamespace.equivalent(list, list): bool": (_: unknown, a: List, b: List) => a.every(isIn(b)) && b.every(isIn(a)),
  "SetsNamespace.intersects(list, list): bool": (_: unknown, a: List, b: List) => a.some(isIn(b)),
};
