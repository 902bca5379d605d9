import { andAlso } from "../model/index.ts";
import { withContainers } from "../rules/containers.ts";
import { runsImagesOf } from "../rules/images.ts";
import { chooseRule, judgeReadiness } from "../rules/precedence.ts";
import type { Goal, GoalOptions } from "./goal.ts";

export function readyGoal(options: GoalOptions): Goal {
  return {
    description: "should be ready",
    ruleFor: (view, kind) => (kind ? chooseRule({ ...options, view, kind }).rule : "assumed"),
    judge(view, { kind, object, manifest, releaseDefinitions }) {
      const ready = judgeReadiness(view, kind, object, { ...options, releaseDefinitions });
      const status = andAlso(ready, () => manifest && runsImagesOf(manifest, object, options.strict));
      return withContainers(status, view, object, options);
    },
  };
}
