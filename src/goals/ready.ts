import type { DefinitionSource } from "../rules/definition-source.ts";
import { chooseRule, judgeReadiness, type Policy } from "../rules/policy.ts";
import type { Goal } from "./goal.ts";

export function readyGoal(policy: Policy, definitions: DefinitionSource): Goal {
  return {
    description: "should be ready",
    ruleFor: (view, kind) => (kind ? chooseRule(policy, { view, kind, definitions }).rule : "assumed"),
    judge: (view, target) => judgeReadiness(policy, { ...target, view, definitions }),
  };
}
