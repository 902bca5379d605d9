/** Requirements that several rules share. */

import { conditionsOf, describeCondition, describeStaleCondition, generationIn } from "../kube/conditions.ts";
import { createdAt } from "../kube/write-times.ts";
import { fieldsAt, listAt, numberAt, valueAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { degraded, passed, pending, withDetail } from "../model/index.ts";

/** Passes when each of the conditions is True. Otherwise it describes the first that is not. */
export function allTrue(object: KubeObject, types: readonly string[]): Status {
  const conditions = conditionsOf(object);
  for (const type of types) {
    const condition = conditions.find((each) => each.type === type);
    if (!condition) return pending(`wanted ${type} to be True, but there is no such condition yet`);
    if (condition.staleAt !== undefined)
      return pending(describeStaleCondition(condition, object.metadata.generation), "Stale");
    if (condition.status !== "True") return pending(describeCondition(condition));
  }
  return passed(`${types.join(", ")} ${types.length === 1 ? "is" : "are"} True`);
}

export function isSuspended(object: KubeObject): boolean {
  return valueAt(object, "spec", "suspend") === true;
}

export function readyCondition(object: KubeObject): Status {
  return allTrue(object, ["Ready"]);
}

function staleStatus(wanted: number, seen: number): Status {
  return pending(
    `the spec is at generation ${wanted}, and the controller has observed ${seen > 0 ? seen : "none yet"}`,
    "Stale",
  );
}

function generationsOfConditions(object: KubeObject): number[] {
  return listAt(object, "status", "conditions").flatMap((condition) => generationIn(condition) || []);
}

/** The generation that the status is about, if it names one. */
export function reportedGeneration(object: KubeObject): number | undefined {
  const ofConditions = generationsOfConditions(object);
  const current = ofConditions.find((generation) => generation === object.metadata.generation);
  return generationIn(object.status) ?? current ?? ofConditions.at(-1);
}

/** That generation, if it is not the spec's. */
export function staleGeneration(object: KubeObject): number | undefined {
  const [wanted, seen] = [object.metadata.generation, reportedGeneration(object)];
  return wanted === undefined || seen === wanted ? undefined : seen;
}

/** Turns an answer into pending if it rests on the status of an older generation. */
export function unlessStale(object: KubeObject, answer: Status): Status {
  const [wanted = 0, seen] = [object.metadata.generation, staleGeneration(object)];
  if (seen === undefined || answer.state === "error") return answer;
  // Flux, for one, advances `status.observedGeneration` only on success, and dates a failure in its condition.
  if (answer.state !== "passed" && generationsOfConditions(object).includes(wanted)) return answer;
  const stale = staleStatus(wanted, seen);
  if (answer.state === "passed") return stale;
  // Some controllers record the generation only on success, so this error may well be about the present spec.
  if (answer.state === "failed" || answer.reason === "Degraded")
    return withDetail(stale, answer.message, "; last error: ");
  // The rules name a stale condition themselves.
  if (generationsOfConditions(object).includes(seen)) return pending(answer.message, "Stale");
  // Why it is pending may be why it is stale, as when it is suspended.
  return withDetail(stale, answer.message, "; ");
}

/** Pending if `status.observedGeneration` is not the object's generation; otherwise nothing. */
export function unobserved(object: KubeObject): Status | undefined {
  const [seen, wanted] = [numberAt(object, "status", "observedGeneration") ?? 0, object.metadata.generation ?? 0];
  if (seen !== wanted) return staleStatus(wanted, seen);
  // A manifest that was never applied has no generation either, and its absent counters would all match.
  return Object.keys(fieldsAt(object, "status")).length > 0 ? undefined : pending("wanted a status, saw none");
}

/** False for a saved object, whose age is not known. */
export function isYoungerThan(object: KubeObject, view: View, ms: number): boolean {
  return view.hasElapsed(ms, createdAt(object) || 0) === false;
}

/** How long it may take one `kubectl apply` or `helm install` to get from one object to the next. */
export const APPLY_MS = 5000;

export function isJustApplied(object: KubeObject, view: View): boolean {
  return isYoungerThan(object, view, APPLY_MS);
}

/** For an object that refers to something which is not there. That is no trouble while the rest is being applied. */
export function misconfigured(object: KubeObject, view: View, message: string): Status {
  return isJustApplied(object, view) ? pending(message) : degraded(message);
}
