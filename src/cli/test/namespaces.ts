import type { RunContext } from "../../engine/context.ts";
import { kindOrNone } from "../../kube/look-up.ts";
import { InputError, type Mistake, placeOf, type View } from "../../model/index.ts";
import { readOnce } from "../../run/run.ts";
import type { Test } from "../../suite/suite.ts";

/** If discovery takes longer than this, the check is left to the test itself. */
const DISCOVERY_MS = 2000;

/** Refuses the tests that give no namespace for a namespaced kind. */
export async function checkNamespaces(tests: readonly Test[], context: RunContext): Promise<void> {
  const unplaced = tests.filter(({ target }) => target.namespace === undefined);
  const mistakesSeen = (view: View): Mistake[] =>
    unplaced.flatMap(({ target, location }) => {
      const kind = kindOrNone(view, target.form === "object" ? target.type : (target.types[0] ?? ""));
      const hint = "Add `namespace:` beside `resource:`, or give -n.";
      return kind?.namespaced
        ? { place: placeOf(location), message: `a test of a ${kind.kind} needs a namespace`, hint }
        : [];
    });
  const mistakes = (await readOnce(mistakesSeen, context, DISCOVERY_MS)) ?? [];
  if (mistakes.length > 0) throw new InputError(mistakes);
}
