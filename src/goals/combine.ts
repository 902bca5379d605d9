/** Goals that are made from other goals. */

import { andAlso, failed, passed, type Status, withDetail } from "../model/index.ts";
import type { Goal } from "./goal.ts";

/** A goal that holds when all of `goals` do at once. A pass has the rule of the first that is not a guard. */
export function allGoals(goals: readonly Goal[]): Goal {
  const main = goals.find(({ isGuard }) => !isGuard) ?? goals[0];
  if (!main) throw new Error("there is no goal");
  if (goals.length === 1) return main;
  const guards = goals.filter(({ isGuard }) => isGuard);
  const others = goals.filter((goal) => goal !== main && !goal.isGuard);
  return {
    ...main,
    description: goals.map(({ description }) => description).join("; "),
    whenAbsent: goals.find(({ whenAbsent }) => whenAbsent)?.whenAbsent,
    judge(view, target) {
      let warning: string | undefined;
      for (const guard of guards) {
        const status = guard.judge(view, target);
        if (status.state !== "passed") return { rule: guard.ruleFor(view, target.kind), ...status };
        warning ??= status.warning;
      }
      let status = main.judge(view, target);
      for (const goal of others) {
        if (status.state !== "passed") break;
        const next = goal.judge({ ...view, history: status.history ?? view.history }, target);
        status = { ...andAlso(status, () => next), history: next.history ?? status.history };
        if (goal.addsToMessage) status = withDetail(status, next.message, "; ");
      }
      return { ...status, warning: [status.warning, warning].filter(Boolean).join("; ") || undefined };
    },
  };
}

/** `--fail-on`: a target that meets `unwanted` has failed. */
export function failingOn(unwanted: Goal): Goal {
  const failure = (seen: string): Status => failed(`${seen} (--fail-on)`);
  return {
    isGuard: true,
    description: `not ${unwanted.description}`,
    whenAbsent: unwanted.wantsAbsence ? failure("does not exist") : undefined,
    ruleFor: unwanted.ruleFor,
    judge(view, target) {
      const status = unwanted.judge(view, target);
      if (status.state === "error") return status;
      return status.state === "passed" ? failure(status.message) : { ...passed(""), warning: status.warning };
    },
  };
}
