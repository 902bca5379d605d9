import type { Fields } from "../model/fields.ts";
import { pending } from "../model/index.ts";
import { type Goal, goalMet } from "./goal.ts";
import { differencesFrom } from "./partial/compare.ts";
import { describeDifferences } from "./partial/describe.ts";

/** A test's `match`. Its description names no value, since the object may be a Secret. */
export function matchGoal(partial: Fields): Goal {
  const fields = Object.keys(partial).join(", ");
  return {
    description: `should match in ${fields}`,
    ruleFor: () => "match",
    judge(_, { object }) {
      const differences = differencesFrom(partial, object, "assertion");
      return differences.length > 0
        ? pending(describeDifferences(differences, object))
        : goalMet(`matches in ${fields}`, object);
    },
  };
}
