import { conditionsOf, conditionThatIs, describeCondition } from "../kube/conditions.ts";
import { isCustom } from "../kube/kinds.ts";
import { numberAt } from "../model/fields.ts";
import type { Kind, KubeObject, Status } from "../model/index.ts";
import { failed, passed, pending } from "../model/index.ts";
import { readyCondition, unobserved } from "./status.ts";

/** Judges by the fields that controllers commonly report. Undefined for an object that is not expected to report. */
export function byConvention(object: KubeObject, kind: Kind): Status | undefined {
  const reportsGeneration = numberAt(object, "status", "observedGeneration") !== undefined;
  const behind = reportsGeneration ? unobserved(object) : undefined;
  if (behind) return behind;
  const stalled = conditionThatIs(object, "Stalled", "True");
  if (stalled) return failed(describeCondition(stalled));
  const reconciling = conditionThatIs(object, "Reconciling", "True");
  if (reconciling) return pending(describeCondition(reconciling));
  if (conditionsOf(object).some(({ type }) => type === "Ready")) return readyCondition(object);
  if (reportsGeneration) return passed("the status is current");
  const isSettled = ["Reconciling", "Stalled"].some((type) => conditionThatIs(object, type, "False"));
  if (isSettled) return passed("neither Reconciling nor Stalled");
  if (!isCustom(kind) || !kind.hasStatusSubresource) return undefined;
  return pending("wanted a Ready condition or status.observedGeneration, saw neither");
}
