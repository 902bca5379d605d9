import { keyOf } from "../kube/queries.ts";
import type { KubeObject } from "../model/index.ts";

/** More than one, so that one unusual object does not stop the rest from being checked. Few, since each costs a second. */
const MAX_RUNAWAY_OBJECTS = 3;

/** Code that ran out of time or memory, and was stopped. */
export interface Runaway {
  readonly state: "runaway";
  readonly message: string;
}

function isRunaway(answer: { readonly state: string }): answer is Runaway {
  return answer.state === "runaway";
}

/**
 * Stops calling code that has gone over its limits on several objects. From then on, those objects keep their own
 * errors, and any other object gets an error which says that the code is no longer run.
 */
export function givingUpOnRunaways<Answer extends { readonly state: string }, More extends unknown[]>(
  evaluate: (object: KubeObject, ...more: More) => Answer,
): (object: KubeObject, ...more: More) => Answer {
  const runawayObjects = new Map<string, Answer>();
  let givenUp: Answer | undefined;
  return (object, ...more) => {
    const key = keyOf(object.metadata);
    if (givenUp) return runawayObjects.get(key) ?? givenUp;
    const answer = evaluate(object, ...more);
    if (!isRunaway(answer)) runawayObjects.delete(key);
    else if (runawayObjects.set(key, answer).size >= MAX_RUNAWAY_OBJECTS) {
      givenUp = { ...answer, message: `${answer.message} on ${runawayObjects.size} objects, and is no longer run` };
    }
    return answer;
  };
}
