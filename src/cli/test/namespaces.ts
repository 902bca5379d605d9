import type { RunContext } from "../../engine/context.ts";
import type { Check, CheckOutput, View } from "../../model/index.ts";
import { failed, InputError, placeOf } from "../../model/index.ts";
import { evaluateOnce } from "../../run/run.ts";
import { verdictWithoutRun } from "../../suite/run/steps.ts";
import type { Test } from "../../suite/suite.ts";

/** If discovery takes longer than this, the check is left to the test itself. */
const DISCOVERY_MS = 2000;

/** Refuses the tests that give no namespace for a namespaced kind. */
export async function checkNamespaces(tests: readonly Test[], context: RunContext): Promise<void> {
  const checks = tests
    .filter(({ target }) => target.namespace === undefined)
    .map((test, index): Check => {
      const verdict = { ...verdictWithoutRun(test, undefined, failed("")), location: test.location };
      const evaluate = (view: View): CheckOutput => {
        const kinds = view.kinds(verdict.subject);
        return kinds.state === "known" && kinds.value[0]?.namespaced ? { value: verdict } : {};
      };
      return { id: String(index), evaluate };
    });
  const { verdicts } = await evaluateOnce(checks, context.clock.now() + DISCOVERY_MS, context);
  const mistakes = verdicts.map(({ location, subject }) => ({
    place: location && placeOf(location),
    message: `a test of a ${subject.kind} needs a namespace`,
    hint: "Add `namespace:` beside `resource:`, or give -n.",
  }));
  if (mistakes.length > 0) throw new InputError(mistakes);
}
