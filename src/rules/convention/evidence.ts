import { degraded, failed, passed, pending, type Status } from "../../model/index.ts";

export const HOW_TO_GO_ON =
  "give its kind a definition, say what to wait for with --for, or leave it out with --exclude";

function unsure(message: string): Status {
  return pending(`${message}; if that is healthy, ${HOW_TO_GO_ON}`);
}

/** The answer for each meaning. The first of these that any evidence has decides, so trouble outweighs health. */
const WEIGHTIEST_FIRST = {
  failed,
  degraded,
  // It has stopped because it was asked to, so it is no fault that nothing runs.
  stopped: passed,
  pending,
  // The whole object is healthy.
  ready: passed,
  // Something that may be normal for this kind, such as an unknown phase or an unknown False condition.
  doubt: unsure,
  // A part of the object is healthy, or a step is done.
  partlyReady: passed,
  // The controller has begun, and reports nothing that is known to mean success.
  begun: unsure,
  // The controller has seen this generation, or has looked for trouble and found none.
  current: passed,
} as const;

/** One thing that an object's status says about its health. */
export interface Evidence {
  readonly meaning: keyof typeof WEIGHTIEST_FIRST;
  readonly message: string;
  /** What it means instead, if the object was asked to pause or stop. */
  readonly atRest?: Evidence["meaning"];
}

export function weigh(evidence: readonly Evidence[]): Status | undefined {
  for (const [meaning, answer] of Object.entries(WEIGHTIEST_FIRST)) {
    const found = evidence.find((each) => each.meaning === meaning);
    if (found) return answer(found.message);
  }
  return undefined;
}

/** Whether it is about trouble, or about the health of the whole object. */
export function isConclusive({ meaning }: Evidence): boolean {
  return isTrouble(meaning) || meaning === "stopped" || meaning === "ready";
}

export function isTrouble(meaning: Evidence["meaning"]): boolean {
  return meaning === "failed" || meaning === "degraded" || meaning === "pending";
}

/** Evidence about a part of an object, whose health does not show that of the whole. */
export function aboutPart(evidence: Evidence): Evidence {
  const meaning = evidence.meaning === "ready" ? "partlyReady" : evidence.meaning;
  return { ...evidence, meaning, atRest: evidence.atRest && "current" };
}
