import type { Cause, Check, Result, Status, Verdict } from "../../model/index.ts";
import { toResult } from "../../run/results.ts";
import { selectionSubject } from "../../targets/selection.ts";
import { statedType } from "../../targets/target.ts";
import { urlSubject } from "../../targets/url.ts";
import type { Manifest, Test } from "../suite.ts";
import { describeApply, type Suite } from "../suite.ts";

/** What is run and reported: a test, or the apply of a manifest. */
export type SuiteStep = Test | Manifest;

/** `namespace` is `-n`. Unlike in `wait`, the context's namespace does not stand in for a missing one. */
export function targetOf({ target }: Test, namespace: string | undefined): Test["target"] {
  return { ...target, namespace: target.namespace ?? namespace };
}

/** A verdict for a step that was not run. */
export function verdictWithoutRun(step: SuiteStep, namespace: string | undefined, status: Status): Verdict {
  if ("tests" in step)
    return { subject: { apiVersion: "", kind: "Manifest", name: step.name || step.path }, ...status, rule: "apply" };
  const target = targetOf(step, namespace);
  if (target.form === "url") return { subject: urlSubject(target), ...status, rule: step.type };
  const subject =
    target.form === "object"
      ? { ...statedType(target.type), namespace: target.namespace, name: target.name }
      : selectionSubject(target, statedType(target.types[0] ?? ""));
  return { subject, ...status, rule: step.type };
}

export function stepResult(step: SuiteStep, verdict: Verdict, causes?: readonly Cause[]): Result {
  const result = { ...toResult(verdict, causes), location: step.location };
  if ("tests" in step) return { ...result, step: "apply", rule: "apply", manifest: step.name || undefined };
  return { ...result, step: "test", rule: step.type, title: step.title, manifest: step.manifest };
}

/** For `--dry-run`: the steps that a run would take, in order, each as a skipped result. */
export function plannedResults(suite: Suite, namespace: string | undefined, applies = false): Result[] {
  const steps = suite.layers.flat().flatMap((manifest) => [...(applies ? [manifest] : []), ...manifest.tests]);
  return [...steps, ...suite.tests].map((step) => {
    const message = "tests" in step ? describeApply(step) : suite.goalOf(step).description;
    return stepResult(step, verdictWithoutRun(step, namespace, { state: "skipped", message }));
  });
}

/** Keeps a selector with no namespace from reaching into all of them, when its kind turns out to be namespaced. */
export function onlyIfClusterScoped(check: Check, test: Test): Check {
  const message = "its kind is namespaced, and no namespace is given; add one, or use -n";
  const refusal = verdictWithoutRun(test, undefined, { state: "error", message });
  return {
    id: check.id,
    evaluate(view) {
      const kinds = view.kinds(refusal.subject);
      return kinds.state === "known" && kinds.value[0]?.namespaced
        ? { value: refusal, children: [] }
        : check.evaluate(view);
    },
  };
}
