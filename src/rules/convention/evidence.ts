/** The first of these that any evidence has decides, so trouble outweighs health. */
export const WEIGHTIEST_FIRST = [
  "failed",
  "degraded",
  // Ready: it has stopped because it was asked to, so it is no fault that nothing runs.
  "stopped",
  "pending",
  // The whole object is healthy.
  "ready",
  // Pending: something that may be normal for this kind, such as an unknown phase or an unknown False condition.
  "doubt",
  // Ready: a part of the object is healthy, or a step is done.
  "partlyReady",
  // Pending: the controller has begun, and reports nothing that is known to mean success.
  "begun",
  // Ready: the controller has seen this generation, or has looked for trouble and found none.
  "current",
] as const;

/** One thing that an object's status says about its health. */
export interface Evidence {
  readonly meaning: (typeof WEIGHTIEST_FIRST)[number];
  readonly message: string;
  /** What it means instead, if the object was asked to pause or stop. */
  readonly atRest?: Evidence["meaning"];
}

/** Whether it is about trouble, or about the health of the whole object. */
export function isConclusive({ meaning }: Evidence): boolean {
  return WEIGHTIEST_FIRST.indexOf(meaning) <= WEIGHTIEST_FIRST.indexOf("ready");
}

export function isTrouble(meaning: Evidence["meaning"]): boolean {
  return meaning === "failed" || meaning === "degraded" || meaning === "pending";
}

/** Evidence about a part of an object, whose health does not show that of the whole. */
export function aboutPart(evidence: Evidence): Evidence {
  const meaning = evidence.meaning === "ready" ? "partlyReady" : evidence.meaning;
  return { ...evidence, meaning, atRest: evidence.atRest && "current" };
}
