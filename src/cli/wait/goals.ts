import type { GoalSpec } from "../../goals/index.ts";
import { GOAL_TYPES } from "../../goals/index.ts";
import { valueAt } from "../../model/fields.ts";
import { InputError } from "../../model/index.ts";
import { flaggedRows } from "../table-flags.ts";
import { refuseWith, refuseWithout } from "../values.ts";
import type { WaitValues } from "./flags.ts";

/** The goals that the flags ask for; readiness, if they ask for none. */
export function goalSpecs(flags: WaitValues): GoalSpec[] {
  const specs = flaggedRows(GOAL_TYPES, flags).map(({ key, flag, values }) => ({ type: key, values, place: flag }));
  const asked = Object.fromEntries(specs.map(({ place }) => [place, true]));
  const aboutReadiness = { "--strict": flags.strict, "--fail-fast": flags["fail-fast"] };
  if (specs.some(({ type }) => type === "deleted")) {
    const others = {
      ...asked,
      "--for-delete": false,
      "--min-count": flags["min-count"],
      "--latch": flags.latch,
      ...aboutReadiness,
    };
    refuseWith("--for-delete", others, "It waits for objects to be gone, whatever their state.");
  }
  if (specs.length > 0) {
    if (!specs.some(({ type }) => type === "ready")) refuseWithout("--for-ready", aboutReadiness);
    return specs;
  }
  if (valueAt(flags, "for-ready") !== false) return [{ type: "ready" }];
  throw new InputError({
    message: "--for-ready=false leaves nothing to wait for",
    hint: "Add --for-delete or --for-cel.",
  });
}
