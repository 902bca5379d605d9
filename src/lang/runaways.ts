import { keyOf } from "../kube/queries.ts";
import type { KubeObject } from "../model/index.ts";

/** Where a run goes on after an error, one odd object must not stop the others from being judged. */
const MOST_FORGIVEN = 10;

/** Code that ran out of time or memory, and was stopped. */
export interface Runaway {
  readonly state: "runaway";
  readonly message: string;
}

function isRunaway(answer: { readonly state: string }): answer is Runaway {
  return answer.state === "runaway";
}

/**
 * Each runaway costs a second or a heap of memory, so code that keeps running away is given up on: at once, or where
 * that is forgiven, when it has done so on several objects. Every later object then gets the same answer.
 */
export function givingUpOnRunaways<Answer extends { readonly state: string }>(
  evaluate: (object: KubeObject) => Answer,
  forgives: boolean,
): (object: KubeObject) => Answer {
  const culprits = new Set<string>();
  let last: Answer | undefined;
  return (object) => {
    if (last) return last;
    const answer = evaluate(object);
    const key = keyOf(object.metadata);
    if (!isRunaway(answer)) culprits.delete(key);
    else if (!forgives) last = answer;
    else if (culprits.add(key).size >= MOST_FORGIVEN) {
      last = { ...answer, message: `${answer.message} on ${culprits.size} objects, and is no longer run` };
    }
    return answer;
  };
}
