import { withinCelLimits } from "../../lang/cel/program.ts";
import { givingUpOnRunaways } from "../../lang/runaways.ts";
import type { Kind, View } from "../../model/index.ts";
import type { Definition } from "../definitions.ts";

/** Puts a rule that a user wrote in CEL under the limits on time and memory. */
export function withinLimits(judge: Definition["judge"], source: string): Definition["judge"] {
  const evaluate = givingUpOnRunaways((object, view: View, kind: Kind) =>
    withinCelLimits(() => judge(object, view, kind)),
  );
  return (...args) => {
    const status = evaluate(...args);
    return status.state === "runaway" ? { state: "error", message: `error in ${source}: ${status.message}` } : status;
  };
}
