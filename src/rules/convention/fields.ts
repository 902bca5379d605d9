/** What the plain fields of a status say: state words, flags, error messages and replica counts. */

import type { Fields } from "../../model/fields.ts";
import { fieldsAt, isFields, numberAt, stringAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import { counted } from "../../text/counted.ts";
import { conditionEvidence } from "./conditions.ts";
import type { Evidence } from "./evidence.ts";
import { meaningOf, runsToCompletion, wordsIn } from "./vocabulary.ts";

/** How far below `status` a state word is looked for, as in `status.sync.status`. */
const DEEPEST = 2;
/** A longer text is a sentence, whose words say little one by one. */
const LONGEST_STATE = 80;

const STATE_FIELD = /^(phase|state|status|health|result|condition|compliant)$/;
const READY_FLAG =
  /^(is)?(ready|healthy|available|synced|succeeded|success|provisioned|established|reconciled|deployed|valid)$/i;
const ERROR_FIELD = /^(error|errors|errormessage|errormsg|errorreason|failure|failurereason|failuremessage|failed)$/i;
/** These are about another time than the present. */
const NOT_CURRENT =
  /^(previous|prev|desired|target|requested|old|recent|conditions)|(history|events|logs?|runs|attempts|backups)$/i;

/** `isMain`: the field is the object's own state, so a word that is not known is a reason to doubt that it is ready. */
export function stateEvidence(path: string, text: string, isMain: boolean, isOneOff: boolean): Evidence[] {
  const message = `${path} is ${text}`;
  const flag = { true: "ready", false: "pending" }[text.toLowerCase()];
  const meaning = flag === "ready" || flag === "pending" ? flag : meaningOf(text.slice(0, LONGEST_STATE));
  if (meaning === "ready" && isOneOff && /^(running|active|created)$/i.test(text))
    return [{ meaning: "pending", message }];
  if (meaning) return [{ meaning, message }];
  if (!isMain) return [];
  return [{ meaning: "doubt", message: text ? `${message}, a word whose meaning is not known` : `${path} is not set` }];
}

/** A list in a status usually has an entry for each part, such as a member or a listener. Any of them can be in trouble. */
function partEvidence(object: KubeObject, parts: readonly unknown[], path: string): Evidence[] {
  return parts.flatMap((part, index) => {
    const here = `${path}[${stringAt(part, "name") ?? index}]`;
    const conditions = conditionEvidence(object, part).map((each) => ({
      ...each,
      message: `${here}: ${each.message}`,
    }));
    // That one part is in a healthy state says nothing about the parts that are not listed yet.
    const troubles = evidenceIn(object, fieldsAt(part), here, DEEPEST).filter(({ meaning }) => meaning !== "ready");
    return [...conditions, ...troubles].filter(({ meaning }) => meaning !== "doubt");
  });
}

function evidenceIn(object: KubeObject, fields: Fields, path: string, depth: number): Evidence[] {
  return Object.entries(fields).flatMap(([key, value]): Evidence[] => {
    const here = `${path}.${key}`;
    if (NOT_CURRENT.test(key)) return [];
    if (depth === 0 && ERROR_FIELD.test(key)) {
      const error = [value]
        .flat()
        .map((each) => (typeof each === "string" || each === true ? each : stringAt(each, "message")))
        .find(Boolean);
      return error ? [{ meaning: "degraded", message: `${here} is ${error}` }] : [];
    }
    if (Array.isArray(value)) return depth === 0 ? partEvidence(object, value, here) : [];
    if (isFields(value)) return depth < DEEPEST ? evidenceIn(object, value, here, depth + 1) : [];
    if (depth === 0 && READY_FLAG.test(key) && /^(true|false)$/i.test(String(value)))
      return stateEvidence(here, String(value), true, false);
    const [, ready, wanted] = (depth === 0 && READY_FLAG.test(key) && /^(\d+) ?\/ ?(\d+)$/.exec(String(value))) || [];
    if (wanted)
      return [{ meaning: Number(ready) >= Number(wanted) ? "ready" : "pending", message: `${here} is ${value}` }];
    if ((typeof value !== "string" && value !== null) || !STATE_FIELD.test(wordsIn(key).at(-1) ?? "")) return [];
    return stateEvidence(here, value ?? "", depth === 0 && STATE_FIELD.test(key), runsToCompletion(object.kind));
  });
}

function replicaEvidence(object: KubeObject): Evidence[] {
  const count = (name: string): number | undefined => numberAt(object, "status", name);
  const wanted = count("desiredReplicas") ?? numberAt(object, "spec", "replicas") ?? count("replicas");
  const ready = count("readyReplicas") ?? count("availableReplicas");
  const updated = count("updatedReplicas") ?? wanted;
  const unavailable = count("unavailableReplicas") ?? 0;
  if (unavailable > 0) return [{ meaning: "pending", message: `${counted(unavailable, "replica")} unavailable` }];
  if (wanted === undefined || ready === undefined || updated === undefined) return [];
  if (ready >= wanted && updated < wanted)
    return [{ meaning: "pending", message: `${updated} of ${wanted} replicas updated` }];
  return [{ meaning: ready >= wanted ? "ready" : "pending", message: `${ready} of ${wanted} replicas ready` }];
}

export function fieldEvidence(object: KubeObject): Evidence[] {
  const { status } = object;
  if (typeof status === "string") return stateEvidence("status", status, true, runsToCompletion(object.kind));
  return [...evidenceIn(object, fieldsAt(status), "status", 0), ...replicaEvidence(object)];
}
