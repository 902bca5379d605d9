import { failed, passed } from "../model/index.ts";
import type { Goal } from "./goal.ts";

/** `--fail-on`: a target that meets `unwanted` has failed. */
export function failingOn(unwanted: Goal): Goal {
  const failure = (seen: string) => failed(`${seen} (--fail-on)`);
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
