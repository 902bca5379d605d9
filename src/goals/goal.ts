import type { Condition } from "../lang/cel/condition.ts";
import { givingUpOnRunaways } from "../lang/runaways.ts";
import type { Kind, KubeObject, Rule, View } from "../model/index.ts";
import { andAlso, passed, pending, type Status } from "../model/index.ts";
import { failingFast } from "../rules/fail-fast.ts";
import { type Images, runsImages } from "../rules/images.ts";
import { chooseRule, judgeReadiness, type Rules } from "../rules/precedence.ts";
import { hasSucceeded } from "../rules/workloads.ts";

/** What is wanted of a target. */
export interface Goal {
  readonly wantsAbsence: boolean;
  /** The rule to report when there is no object to judge. */
  ruleFor(view: View, kind: Kind | undefined): Rule;
  /** `images` are those that the target's file names. */
  judge(view: View, kind: Kind, object: KubeObject, images: Images | undefined): Status;
}

function plainGoal(rule: Rule, wantsAbsence: boolean, read: (object: KubeObject) => Status): Goal {
  return { wantsAbsence, ruleFor: () => rule, judge: (_view, _kind, object) => ({ rule, ...read(object) }) };
}

export function existence(rule: Rule): Goal {
  return plainGoal(rule, false, () => passed("exists"));
}

export function absence(rule: Rule): Goal {
  return plainGoal(rule, true, ({ metadata }) =>
    pending(
      metadata.deletionTimestamp ? "still exists, and is being deleted" : "still exists, and is not being deleted",
    ),
  );
}

/** Every condition has to be true. `forgivesRunaways`: whether one that ran away is tried on further objects. */
export function matching(rule: Rule, conditions: readonly Condition[], forgivesRunaways = false): Goal {
  const evaluators = conditions.map((condition) => evaluator(condition, forgivesRunaways));
  const message = conditions.map(onOneLine).join("; ");
  return plainGoal(rule, false, (object) =>
    evaluators.reduce<Status>((reading, evaluate) => andAlso(reading, () => evaluate(object)), {
      ...passed(message),
      finished: hasSucceeded(object),
    }),
  );
}

/** `further` is a goal that a ready object has to meet as well. */
export function readiness(
  rules: Rules,
  { failFast, further }: { readonly failFast: boolean; readonly further?: Goal },
): Goal {
  return {
    wantsAbsence: false,
    ruleFor: (view, kind) => (kind ? chooseRule(view, kind, undefined, rules).rule : "assumed"),
    judge(view, kind, object, images) {
      const ready = judgeReadiness(view, kind, object, rules);
      const asFiled = andAlso(ready, () => images && runsImages(object, images, rules.strict));
      const ruling = failFast ? failingFast(asFiled, view, object) : asFiled;
      return { ...andAlso(ruling, () => further?.judge(view, kind, object, images)), rule: ready.rule };
    },
  };
}

export function onOneLine({ source }: Condition): string {
  return source.trim().replace(/\s*\n\s*/g, " ");
}

function evaluator(condition: Condition, forgivesRunaways: boolean): (object: KubeObject) => Status {
  const source = onOneLine(condition);
  const evaluate = givingUpOnRunaways((object) => condition.evaluate(object), forgivesRunaways);
  return (object) => {
    const evaluation = evaluate(object);
    if (evaluation.state === "true") return passed(source);
    if (evaluation.state === "runaway") return { state: "error", message: evaluation.message };
    const values = condition.valuesRead(object);
    const error = evaluation.state === "error" ? `; ${evaluation.message}` : "";
    return pending(`wanted ${source}${error}${values.length > 0 ? `; saw ${values.join(", ")}` : ""}`);
  };
}
