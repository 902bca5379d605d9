import { isSecret } from "../kube/secrets.ts";
import type { Condition } from "../lang/cel/condition.ts";
import { compileCondition } from "../lang/cel/condition.ts";
import { givingUpOnRunaways } from "../lang/runaways.ts";
import { mayReadSecretData, withoutCelLiterals } from "../lang/secret-literals.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { andAlso, InputError, pending } from "../model/index.ts";
import type { Goal, GoalOptions } from "./goal.ts";
import { goalMet } from "./met.ts";

function onOneLine(source: string, hidesLiterals: boolean): string {
  return (hidesLiterals ? withoutCelLiterals(source) : source).trim().replace(/\s*\n\s*/g, " ");
}

/** Gives the status of an object for which the condition is not true. */
function checker(
  condition: Condition,
  { variables }: GoalOptions,
): (view: View, object: KubeObject) => Status | undefined {
  const missing = condition.variableNames.find((name) => !variables?.has(name));
  if (missing !== undefined)
    throw new InputError({ message: `vars.${missing} is not given`, hint: `Add --var ${missing}=VALUE.` });
  const evaluate = givingUpOnRunaways((object, now?: number) => condition.evaluate(object, { variables, now }));
  return (view, object) => {
    const evaluation = evaluate(object, condition.readsNow ? view.now() : undefined);
    if (evaluation.state === "true") return undefined;
    if (evaluation.state === "runaway") return { state: "error", message: evaluation.message };
    const values = condition.valuesRead(object);
    const error = evaluation.state === "error" ? `; ${evaluation.message}` : "";
    const wanted = onOneLine(condition.source, isSecret(object));
    return pending(`wanted ${wanted}${error}${values.length > 0 ? `; saw ${values.join(", ")}` : ""}`);
  };
}

/** Every condition has to be true. */
export function celGoal(sources: readonly string[], options: GoalOptions): Goal {
  const conditions = sources.map((source) => compileCondition(source));
  const checkers = conditions.map((condition) => checker(condition, options));
  const describe = (hidesLiterals: boolean): string => sources.map((each) => onOneLine(each, hidesLiterals)).join("; ");
  return {
    description: describe(sources.some(mayReadSecretData)),
    tazunaWarning: conditions.some(({ dynamic }) => dynamic)
      ? "the condition is not known to be a bool until it runs. Tazuna itself wants `== true`."
      : undefined,
    ruleFor: () => "cel",
    judge: (view, { object }) =>
      checkers.reduce(
        (status, check) => andAlso(status, () => check(view, object)),
        goalMet(describe(isSecret(object)), object),
      ),
  };
}
