import type { KubeObject, Status } from "../model/index.ts";
import { passed } from "../model/index.ts";
import { builtInKind } from "../rules/kinds/index.ts";

/** A pass that, for a Job or a Pod that has run to completion, still counts after the object is removed. */
export function goalMet(message: string, object: KubeObject): Status {
  return passed(message, builtInKind(object)?.outcome?.(object)?.reason);
}
