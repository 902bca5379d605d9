import { evaluateOnce, type RunContext } from "../../engine/runner.ts";
import type { Condition } from "../../lang/cel/condition.ts";
import { type Check, InputError, placeOf } from "../../model/index.ts";
import { unjudged } from "../../suite/run/suite-run.ts";
import type { Test } from "../../suite/suite.ts";

/** A cluster that is slower than this gets the benefit of the doubt, and the test itself finds out. */
const DISCOVERY_MS = 2000;

/** Refuses the tests that give no namespace for a kind that the source knows to need one. */
export async function checkNamespaces(tests: readonly Test<Condition>[], context: RunContext): Promise<void> {
  const checks = tests
    .filter(({ namespace }) => namespace === undefined)
    .map(
      (test, index): Check => ({
        id: String(index),
        evaluate(view) {
          const kinds = view.kinds(test.resource);
          if (kinds.state !== "known" || !kinds.value[0]?.namespaced) return {};
          return {
            value: unjudged(test, undefined, {
              state: "error",
              message: `a test of a ${test.resource.kind} needs a namespace`,
            }),
          };
        },
      }),
    );
  const verdicts = await evaluateOnce(checks, context.clock.now() + DISCOVERY_MS, context);
  if (verdicts.length === 0) return;
  const hint = "Add `namespace:` beside `name:`, or give -n.";
  throw new InputError(
    verdicts.map(({ location, message }) => ({ place: location && placeOf(location), message, hint })),
  );
}
