import type { Goal } from "../goals/goal.ts";
import type { Check, Subject } from "../model/index.ts";

/** A test's `url`, which is no object of the cluster. */
export interface UrlSpec {
  readonly form: "url";
  /** As it may be printed. */
  readonly name: string;
  readonly namespace?: string;
}

export function urlSubject({ name }: UrlSpec): Subject {
  return { apiVersion: "", kind: "URL", name };
}

export function urlCheck(id: string, spec: UrlSpec, { judgeAlone, ruleFor }: Goal): Check {
  if (!judgeAlone) throw new Error("a URL's goal needs an object");
  return {
    id,
    evaluate: (view) => ({ value: { subject: urlSubject(spec), rule: ruleFor(view, undefined), ...judgeAlone(view) } }),
  };
}
