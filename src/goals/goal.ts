import type { Kind, KubeObject, Rule, Status, View } from "../model/index.ts";
import type { ContainerOptions } from "../rules/containers.ts";
import type { RuleOptions } from "../rules/precedence.ts";

/** A target that exists. */
export interface LiveObject {
  readonly kind: Kind;
  readonly object: KubeObject;
  /** The object as it is written in the file that named it. */
  readonly manifest?: KubeObject;
  readonly releaseDefinitions?: RuleOptions["releaseDefinitions"];
}

/** What a target is waited for. */
export interface Goal {
  /** Whether a target that does not exist passes. Under any other goal it is pending. */
  readonly wantsAbsence?: boolean;
  /** The status of a target that does not exist, in place of pending. */
  readonly whenAbsent?: Status;
  /** Among several goals it is judged first, and is reported only when it does not pass. */
  readonly isGuard?: boolean;
  /** What `--dry-run` prints for a test with this goal. */
  readonly description: string;
  /** Why Tazuna itself would refuse a test with this goal. */
  readonly tazunaWarning?: string;
  /** The rule to report, unless a status names its own. */
  ruleFor(view: View, kind: Kind | undefined): Rule;
  judge(view: View, target: LiveObject): Status;
}

/** The settings that hold for all the goals of a run. */
export interface GoalOptions extends RuleOptions, ContainerOptions {
  /** `--var`. */
  readonly variables?: ReadonlyMap<string, string>;
}
