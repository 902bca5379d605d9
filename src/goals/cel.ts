import type { Condition } from "../lang/cel/condition.ts";
import { compileCondition } from "../lang/cel/condition.ts";
import { givingUpOnRunaways } from "../lang/runaways.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { andAlso, passed, pending } from "../model/index.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import type { Goal, GoalOptions } from "./goal.ts";

function onOneLine(source: string): string {
  return source.trim().replace(/\s*\n\s*/g, " ");
}

/** Gives the status of an object for which the condition is not true. */
function checker(condition: Condition, forgivesRunaways: boolean): (object: KubeObject) => Status | undefined {
  const evaluate = givingUpOnRunaways((object) => condition.evaluate(object), forgivesRunaways);
  return (object) => {
    const evaluation = evaluate(object);
    if (evaluation.state === "true") return undefined;
    if (evaluation.state === "runaway") return { state: "error", message: evaluation.message };
    const values = condition.valuesRead(object);
    const error = evaluation.state === "error" ? `; ${evaluation.message}` : "";
    return pending(
      `wanted ${onOneLine(condition.source)}${error}${values.length > 0 ? `; saw ${values.join(", ")}` : ""}`,
    );
  };
}

/** Every condition has to be true. */
export function celGoal(sources: readonly string[], { forgivesRunaways }: GoalOptions): Goal {
  const conditions = sources.map((source) => compileCondition(source));
  const checkers = conditions.map((condition) => checker(condition, forgivesRunaways));
  const description = sources.map(onOneLine).join("; ");
  return {
    description,
    tazunaWarning: conditions.some(({ dynamic }) => dynamic)
      ? "the condition is not known to be a bool until it runs. Tazuna itself wants `== true`."
      : undefined,
    ruleFor: () => "cel",
    judge(_, { object }) {
      const met: Status = { ...passed(description), finished: builtInKind(object)?.outcome?.(object)?.finished };
      return checkers.reduce((status, check) => andAlso(status, () => check(object)), met);
    },
  };
}
