import type { DefinitionSource } from "../rules/definition-source.ts";
import { OWNABLE_KINDS } from "../rules/owner-tree.ts";
import { applyRequirements, chooseRule, judgeReadiness, type Policy } from "../rules/policy.ts";
import type { Goal, GoalOptions } from "./goal.ts";

export function readyGoal(policy: Policy, definitions: DefinitionSource): Goal {
  return {
    description: "should be ready",
    targeting: policy.targeting,
    ruleFor: (view, kind) => (kind ? chooseRule(policy, { view, kind, definitions }).rule : "assumed"),
    judge: (view, target) => judgeReadiness(policy, { ...target, view, definitions }),
  };
}

/** Has `--hold` and `--fail-fast` follow the Pods of a target whose goal is not readiness. */
export function followingPods(goal: Goal, { adjust, definitions }: GoalOptions): Goal {
  if (!adjust || goal.wantsAbsence) return goal;
  const policy = adjust({ providers: [], requirements: [], owns: OWNABLE_KINDS });
  return {
    ...goal,
    judge: (view, target) => applyRequirements(policy, { ...target, view, definitions }, goal.judge(view, target)),
  };
}
