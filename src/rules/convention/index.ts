/** Judges a kind that has no rule by what the object says about itself. */

import { stringAt, valueAt } from "../../model/fields.ts";
import { degraded, failed, type KubeObject, passed, pending, type Status, withDetail } from "../../model/index.ts";
import type { Answer } from "../definitions.ts";
import { unlessStale } from "../status.ts";
import { requestedRest } from "./at-rest.ts";
import { conditionEvidence } from "./conditions.ts";
import { type Evidence, WEIGHTIEST_FIRST } from "./evidence.ts";
import { fieldEvidence } from "./fields.ts";
import { generationEvidence, versionEvidence } from "./staleness.ts";

const STATUS_FOR = {
  failed,
  degraded,
  stopped: passed,
  pending,
  ready: passed,
  doubt: unsure,
  partlyReady: passed,
  begun: unsure,
  current: passed,
} as const;

const HOW_TO_GO_ON = "give its kind a definition, say what to wait for with --for, or leave it out with --exclude";

export const HAS_NO_STATUS: Answer = { ...passed("exists; its kind has no status to wait for", "NoStatus"), owns: [] };

function unsure(message: string): Status {
  return pending(`${message}; if that is healthy, ${HOW_TO_GO_ON}`);
}

function weigh(evidence: readonly Evidence[]): Status | undefined {
  for (const meaning of WEIGHTIEST_FIRST) {
    const found = evidence.find((each) => each.meaning === meaning);
    if (found) return STATUS_FOR[meaning](found.message);
  }
  return undefined;
}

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
