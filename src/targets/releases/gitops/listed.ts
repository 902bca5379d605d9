/** How the objects that a Flux or Argo CD object lists are judged. */

import type { Goal } from "../../../goals/goal.ts";
import { listAt } from "../../../model/fields.ts";
import { type Check, type KubeObject, oncePerObject, type View } from "../../../model/index.ts";
import type { Definition } from "../../../rules/definitions.ts";
import { type ObjectSpec, objectCheck, type TargetOptions } from "../../target.ts";
import type { GitOpsDeployer } from "./deployer.ts";

/** A release, as the objects that it lists see it. */
export interface Lister {
  readonly deployer: GitOpsDeployer;
  readonly object: KubeObject;
  /** What their results say of it. */
  readonly listing: Pick<ObjectSpec, "release" | "revision" | "isNested">;
}

const loadCompiler = async () => oncePerObject((await import("../../../rules/formats/flux.ts")).healthCheckDefinitions);

/** A Flux object's `healthCheckExprs`. Undefined while their compiler is being loaded. */
function definitionsIn(view: View, lister: KubeObject): ReadonlyMap<string, Definition> | undefined {
  return listAt(lister, "spec", "healthCheckExprs").length > 0 ? view.module(loadCompiler)?.(lister) : new Map();
}

/** Judges by the run's goal, with the lister's own rules and exceptions added. */
export function listedCheck(id: string, spec: ObjectSpec, lister: Lister, options: TargetOptions): Check {
  const { deployer, object, listing } = lister;
  return {
    id,
    evaluate(view) {
      const releaseDefinitions = definitionsIn(view, object);
      if (!releaseDefinitions) return {};
      const goal: Goal = {
        ...options.goal,
        judge(seen, target) {
          const message = deployer.reasonToIgnore?.(target.object);
          return message ? { state: "skipped", message } : options.goal.judge(seen, target);
        },
      };
      const check = objectCheck(id, { ...spec, ...listing, releaseDefinitions }, { ...options, goal });
      const { value, warnings } = check.evaluate(view);
      const isMissing = value?.seen && !value.seen.object && value.state !== "passed";
      const message = isMissing && deployer.reasonForAbsence?.(view, object, spec);
      return { value: value && message ? { ...value, state: "skipped", message } : value, warnings };
    },
  };
}
