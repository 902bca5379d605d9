import { passed, pending } from "../model/index.ts";
import type { Goal } from "./goal.ts";

export const EXISTS_GOAL: Goal = {
  description: "should exist",
  ruleFor: () => "exists",
  judge: () => passed("exists", "HealthNotJudged"),
};

export const DELETED_GOAL: Goal = {
  wantsAbsence: true,
  description: "should not exist",
  ruleFor: () => "deleted",
  judge: (_, { object }) =>
    pending(`still exists, and is ${object.metadata.deletionTimestamp ? "" : "not "}being deleted`, "HealthNotJudged"),
};
