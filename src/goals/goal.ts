import {
  type Judgement,
  type Kind,
  type KubeObject,
  passed,
  type Rule,
  type Status,
  type View,
} from "../model/index.ts";
import type { DefinitionSource } from "../rules/definition-source.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import type { Judged, Policy } from "../rules/policy.ts";

/** A target that exists. */
export type LiveObject = Omit<Judged, "view" | "definitions">;

/** What a target is waited for. */
export interface Goal extends Pick<Policy, "targeting"> {
  /** Whether a target that does not exist passes. Under any other goal it is pending. */
  readonly wantsAbsence?: boolean;
  /** The status of a target that does not exist, in place of pending. */
  readonly whenAbsent?: Status;
  /** Among several goals it is judged first, and is reported only when it does not pass. */
  readonly isGuard?: boolean;
  /** Whether its pass is added to the main goal's message, as in `2 of 2 replicas ready; GET / passes on 2 Pods`. */
  readonly addsToMessage?: boolean;
  /** What `--dry-run` prints for a test with this goal. */
  readonly description: string;
  /** Why Tazuna itself would refuse a test with this goal. */
  readonly tazunaWarning?: string;
  /** The rule to report, unless a status names its own. */
  ruleFor(view: View, kind: Kind | undefined): Rule;
  judge(view: View, target: LiveObject): Judgement;
  /** For a goal that needs no object: that a URL answers. */
  judgeAlone?(view: View): Status;
}

/** The settings that hold for all the goals of a run. */
export interface GoalOptions {
  readonly definitions: DefinitionSource;
  /** What the command's flags, such as `--fail-fast`, make of the policy that a goal asks for. */
  adjust?(policy: Policy): Policy;
  /** `--var`. */
  readonly variables?: ReadonlyMap<string, string>;
}

/** A pass that, for a Job or a Pod that has run to completion, still counts after the object is removed. */
export function goalMet(message: string, object: KubeObject): Status {
  return passed(message, builtInKind(object)?.outcome?.(object)?.reason);
}
