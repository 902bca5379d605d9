/** Judges a kind that has no rule by what the object says about itself. */

import { stringAt, valueAt } from "../../model/fields.ts";
import { type KubeObject, passed, pending, type Status, withDetail } from "../../model/index.ts";
import type { Answer } from "../definitions.ts";
import { unlessStale } from "../status.ts";
import { requestedRest } from "./at-rest.ts";
import { conditionEvidence } from "./conditions.ts";
import { type Evidence, HOW_TO_GO_ON, weigh } from "./evidence.ts";
import { fieldEvidence } from "./fields.ts";
import { generationEvidence, versionEvidence } from "./staleness.ts";

export const HAS_NO_STATUS: Answer = { ...passed("exists; its kind has no status to wait for", "NoStatus"), owns: [] };

export function evidenceInStatus(object: KubeObject): Evidence[] {
  return [
    ...conditionEvidence(object, valueAt(object, "status", "conditions")),
    ...fieldEvidence(object),
    ...versionEvidence(object),
    ...generationEvidence(object),
  ];
}

/** Undefined if there is nothing to judge by. */
export function byConvention(object: KubeObject, evidence = evidenceInStatus(object)): Status | undefined {
  const rest = requestedRest(object);
  const weighed = weigh(evidence.map((each) => (rest && each.atRest ? { ...each, meaning: each.atRest } : each)));
  if (!weighed) return undefined;
  const status = rest ? { ...weighed, message: `${weighed.message}; it is meant to be ${rest}` } : weighed;
  const words = ["message", "reason"].map((key) => stringAt(object, "status", key)).find(Boolean);
  return unlessStale(object, status.state === "passed" ? status : withDetail(status, words));
}

export const NOTHING_TO_JUDGE: Status = pending(
  `wanted conditions or a state in its status, saw neither; if it will never have one, ${HOW_TO_GO_ON}`,
);
