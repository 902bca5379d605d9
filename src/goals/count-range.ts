/** How many objects a selection must hold. With no `minCount` it must not be empty. */
export interface CountRange {
  readonly minCount?: number;
  readonly maxCount?: number;
}

/** The range for a test's `count` or for the flags of `wait`; undefined if no number is in it. */
export function countRange(minCount: number | undefined, maxCount: number | undefined): CountRange | undefined {
  if ((minCount ?? 0) > (maxCount ?? Infinity)) return undefined;
  return { minCount: maxCount === 0 ? 0 : minCount, maxCount };
}
