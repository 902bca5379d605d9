import type { CelProgram } from "../../lang/cel/program.ts";
import type { Fields } from "../../model/fields.ts";
import { degraded, excused, failed, passed, pending } from "../../model/index.ts";
import type { ConditionRead } from "./condition-functions.ts";

export const ANSWERS = { ready: passed, excused, pending, degraded, failed } as const;

export interface RuleStep {
  readonly answer: keyof typeof ANSWERS;
  readonly when: CelProgram;
  /** A list or map. The step is tried with `item` bound to each of its values. */
  readonly each?: CelProgram;
  /** Text, and expressions whose values go between it. */
  readonly message: readonly (string | CelProgram)[];
}

/** One evaluation of a step's expression. */
export interface StepAttempt {
  readonly step: RuleStep;
  readonly variables: Fields;
  readonly reads: readonly ConditionRead[];
  readonly isTrue: boolean;
}
