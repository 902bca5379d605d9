import { passed, pending } from "../model/index.ts";
import type { Goal } from "./goal.ts";

export const EXISTS_GOAL: Goal = {
  description: "should exist",
  ruleFor: () => "exists",
  judge: () => passed("exists", "HealthNotJudged"),
};

/** Nothing has the name, as Tazuna's `shouldExist: false` asks. */
export const ABSENT_GOAL: Goal = {
  wantsAbsence: true,
  description: "should not exist",
  ruleFor: () => "deleted",
  judge: (_, { object }) =>
    pending(`still exists, and is ${object.metadata.deletionTimestamp ? "" : "not "}being deleted`, "HealthNotJudged"),
};

/** As in kubectl, the object that was there at first has been deleted even if another has taken its name. */
export const DELETED_GOAL: Goal = {
  ...ABSENT_GOAL,
  judge(view, target) {
    const { uid } = target.object.metadata;
    const isReplaced = (view.history.first?.uid ?? uid) !== uid;
    return isReplaced ? passed("was deleted, and another object has its name") : ABSENT_GOAL.judge(view, target);
  },
};
