import { isSecret } from "../kube/secrets.ts";
import { type Condition, type ConditionResult, compileCondition, type Failure } from "../lang/cel/condition.ts";
import { givingUpOnRunaways } from "../lang/runaways.ts";
import { mayReadSecretData, withoutCelLiterals } from "../lang/secret-literals.ts";
import { type Fields, fieldsAt } from "../model/fields.ts";
import { andAlso, InputError, pending, type Status, type View } from "../model/index.ts";
import { type Goal, type GoalOptions, goalMet, type LiveObject } from "./goal.ts";

function onOneLine(source: string, hidesLiterals: boolean): string {
  return (hidesLiterals ? withoutCelLiterals(source) : source).trim().replace(/\s*\n\s*/g, " ");
}

/**
 * A guard that cannot be evaluated would never fire. But a field such as `status.conditions` may just not be there yet,
 * so its absence is an error only if the kind's schema shows it to be a typo.
 */
function brokenGuard(view: View, { kind, object }: LiveObject, condition: Condition, failure: Failure): Status {
  const message = `--fail-on cannot be evaluated for a ${kind.kind}: ${failure.message}`;
  if (failure.absentKey === undefined) return { state: "error", message };
  const { openAPIV3Schema, components } = fieldsAt(view.publishedVersion(kind, object), "schema");
  const meant = condition.fieldMeant(failure.absentKey, openAPIV3Schema, components);
  if (meant) return { state: "error", message: `${message}; did you mean ${meant}?` };
  return { ...pending(message), warning: `${message}; if the field may be absent, test it with has()` };
}

function requireVariables({ variableNames }: Condition, { variables }: GoalOptions): void {
  const missing = variableNames.find((name) => !variables?.has(name));
  if (missing !== undefined)
    throw new InputError({ message: `vars.${missing} is not given`, hint: `Add --var ${missing}=VALUE.` });
}

function unmet(condition: Condition, subject: Fields, evaluation: ConditionResult): Status {
  const values = condition.valuesRead(subject);
  const error = evaluation.state === "error" ? `; ${evaluation.message}` : "";
  const wanted = onOneLine(condition.source, isSecret(subject));
  return pending(`wanted ${wanted}${error}${values.length > 0 ? `; saw ${values.join(", ")}` : ""}`);
}

/** Gives the status of a response for which the condition is not true. The message is made only from `printable`. */
export function responseChecker(
  source: string,
  options: GoalOptions,
): (view: View, response: Fields, printable: () => Fields) => Status | undefined {
  const condition = compileCondition(source, "response");
  requireVariables(condition, options);
  return (view, response, printable) => {
    const inputs = { variables: options.variables, now: condition.readsNow ? view.now() : undefined };
    const evaluation = condition.evaluate(response, inputs);
    if (evaluation.state === "true") return undefined;
    if (evaluation.state === "runaway") return { state: "error", message: evaluation.message };
    const shown = printable();
    return unmet(condition, shown, evaluation.state === "error" ? condition.evaluate(shown, inputs) : evaluation);
  };
}

/** Gives the status of an object for which the condition is not true. */
function checker(
  condition: Condition,
  options: GoalOptions,
  isGuard: boolean,
): (view: View, target: LiveObject) => Status | undefined {
  requireVariables(condition, options);
  const { variables } = options;
  const evaluate = givingUpOnRunaways((object, now?: number) => condition.evaluate(object, { variables, now }));
  return (view, target) => {
    const { object } = target;
    const evaluation = evaluate(object, condition.readsNow ? view.now() : undefined);
    if (evaluation.state === "true") return undefined;
    if (evaluation.state === "runaway") return { state: "error", message: evaluation.message };
    if (evaluation.state === "error" && isGuard) return brokenGuard(view, target, condition, evaluation);
    return unmet(condition, object, evaluation);
  };
}

/** Every condition has to be true. */
export function celGoal(sources: readonly string[], options: GoalOptions, isGuard = false): Goal {
  const conditions = sources.map((source) => compileCondition(source));
  const checkers = conditions.map((condition) => checker(condition, options, isGuard));
  const describe = (hidesLiterals: boolean): string => sources.map((each) => onOneLine(each, hidesLiterals)).join("; ");
  return {
    description: describe(sources.some(mayReadSecretData)),
    tazunaWarning: conditions.some(({ dynamic }) => dynamic)
      ? "the condition is not known to be a bool until it runs. Tazuna itself wants `== true`."
      : undefined,
    ruleFor: () => "cel",
    judge: (view, target) =>
      checkers.reduce(
        (status, check) => andAlso(status, () => check(view, target)),
        goalMet(describe(isSecret(target.object)), target.object),
      ),
  };
}
