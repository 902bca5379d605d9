/** What the plain fields of a status say: state words, flags and error messages. */

import { type Fields, fieldsAt, isFields, stringAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import { meaningAtRest } from "./at-rest.ts";
import { conditionEvidence } from "./conditions.ts";
import { countEvidence } from "./counts.ts";
import { aboutPart, type Evidence } from "./evidence.ts";
import {
  isAboutWhole,
  isMidTask,
  isStep,
  meaningOf,
  phraseIn,
  saysNotInUse,
  saysUnderWay,
  wordsIn,
} from "./vocabulary.ts";

/** How far below `status` a field is looked for. That of `status.sync.status` is one level down. */
const DEEPEST = 6;
/** Further down than this, a status mostly repeats those of other objects, so only a state of outright trouble counts. */
const NEAR = 2;
/** A longer text is a sentence, whose words say little one by one. */
const LONGEST_STATE = 80;

const STATE_FIELD = /^(phase|state|status|health|stage|progress|result|verdict|outcome|condition|compliant)$/;
const READY_FLAG =
  /^(is)?(ready|healthy?|available|synced|succeeded|success|successful|provisioned|established|reconciled|deployed|valid|readytouse)$|uptodate$/i;
/** These say little when they are false, as on an idle or a standby object. */
const WEAK_FLAG =
  /^(is)?(active|created|registered|configured|applied|installed|initialized|connected|bound|completed?|done|ok)$|(?<!not|un|al)ready$/i;
/** Matched against the words of a name. `lastError` may be long past, and `onFailure` and `ignoreErrors` are settings. */
const ERROR_FIELD = /^failed$|^(?!(last|ignore|no) |.*\bon )(.* )?(errors?|failure|problems)( message| msg| reason)?$/;
const ERROR_TEXTS = ["message", "errorMessage", "description"];
/** These are about another time than the present. */
const NOT_CURRENT =
  /^(previous|prev|desired|target|requested|old|recent|next|conditions|last (err|fail|termin|backup))|(history|events|\blogs?|runs|attempts|backups|snapshots|revisions|executions|transitions|updates)$/;
/** Settings that are repeated in a status may have fields such as `state` and `errors`, which report nothing. */
const COPY_OF_SPEC = /\b(spec|template|settings|values|parameters|manifest|labels|annotations|schema)$/;

/** `isMain`: the field is the object's own state, so a word that is not known is a reason to doubt that it is ready. */
export function stateEvidence(path: string, text: string, isMain: boolean, kind: string): Evidence[] {
  const [message, atRest] = [`${path} is ${text}`, meaningAtRest(text)];
  if (/^(true|false)$/i.test(text)) return [{ meaning: /true/i.test(text) ? "ready" : "pending", message }];
  const meaning = meaningOf(text.slice(0, LONGEST_STATE));
  if (meaning === "ready" && isMidTask(text, kind)) return [{ meaning: "pending", message }];
  // `ResourcesCreated` and `RunningMigrations` name steps on the way, where `Created` or `Running` may be the end.
  if (isMain && meaning === "ready" && (isStep(text) || /^running/i.test(text)) && !isAboutWhole(text, kind))
    return [{ meaning: "doubt", message }];
  if (/^scheduled$/i.test(text) && /Schedule|Cron/.test(kind)) return [{ meaning: "ready", message }];
  if (meaning) return [{ meaning, message, atRest }];
  if (!isMain) return text ? [{ meaning: "begun", message }] : [];
  const doubt = text ? `${message}, a word whose meaning is not known` : `${path} is not set`;
  return [{ meaning: "doubt", message: doubt, atRest }];
}

/** A flag such as `ready` or `isUpgrading`, or a fraction such as `readyMembers: 2/3`. */
function flagEvidence(key: string, text: string, path: string): Evidence[] {
  const message = `${path} is ${text}`;
  const [, ready, wanted] = (/ready|healthy|synced|^available$/i.test(key) && /^(\d+) ?\/ ?(\d+)$/.exec(text)) || [];
  if (wanted) return [{ meaning: Number(ready) >= Number(wanted) ? "partlyReady" : "pending", message }];
  const flag = text.toLowerCase();
  if (flag === "true" && saysUnderWay(key)) return [{ meaning: "pending", message }];
  if (flag !== "true" && flag !== "false") return [];
  if (READY_FLAG.test(key)) return [{ meaning: flag === "true" ? "ready" : "pending", message }];
  return WEAK_FLAG.test(key) ? [{ meaning: flag === "true" ? "partlyReady" : "begun", message }] : [];
}

function errorEvidence(value: unknown, path: string): Evidence[] {
  const error = [value]
    .flat()
    .map((each) =>
      typeof each === "string" || each === true ? each : ERROR_TEXTS.map((key) => stringAt(each, key)).find(Boolean),
    )
    .find((each) => each && !/^(0|none|false)$/i.test(String(each)));
  return error ? [{ meaning: "degraded", message: `${path} is ${error}` }] : [];
}

function within(path: string, evidence: readonly Evidence[]): Evidence[] {
  return evidence.map((each) => ({ ...each, message: `${path}: ${each.message}` }));
}

/** A part of a status, such as a member or a listener. Any part can be in trouble. */
function partEvidence(object: KubeObject, part: Fields, path: string, depth: number): Evidence[] {
  const isCondition = typeof part.type === "string" && /^(True|False|Unknown)$/.test(stringAt(part, "status") ?? "");
  const conditions = conditionEvidence(object, isCondition ? [part] : part.conditions);
  const fields = isCondition ? [] : [...evidenceIn(object, part, path, depth), ...within(path, countEvidence(part))];
  return [...within(path, conditions), ...fields]
    .filter(({ meaning }) => (depth > NEAR ? meaning === "degraded" : meaning !== "doubt"))
    .map(aboutPart);
}

function listEvidence(object: KubeObject, parts: readonly unknown[], path: string, depth: number): Evidence[] {
  return parts.filter(isFields).flatMap((part, index) =>
    // That one part is in a healthy state says nothing about the parts that are not listed yet.
    partEvidence(object, part, `${path}[${stringAt(part, "name") ?? index}]`, depth).filter(
      ({ meaning }) => meaning !== "partlyReady" || "conditions" in part,
    ),
  );
}

function evidenceIn(object: KubeObject, fields: Fields, path: string, depth: number): Evidence[] {
  return Object.entries(fields).flatMap(([key, value]): Evidence[] => {
    const [here, name] = [`${path}.${key}`, phraseIn(key)];
    if (NOT_CURRENT.test(name)) return [];
    if (ERROR_FIELD.test(name)) return depth > NEAR ? [] : errorEvidence(value, here);
    if (typeof value === "object" && value !== null && (depth >= DEEPEST || COPY_OF_SPEC.test(name))) return [];
    if (Array.isArray(value)) return listEvidence(object, value, here, depth + 2);
    if (isFields(value)) return partEvidence(object, value, here, depth + 1);
    const text = String(value ?? "");
    // An explanation that speaks of trouble counts for more than the health of a part.
    if (depth === 0 && /^(message|reason)$/.test(key) && meaningOf(text) === "degraded")
      return [{ meaning: "doubt", message: `${here} is ${text}` }];
    const flags = flagEvidence(key, text, here);
    if (flags.length > 0 || !STATE_FIELD.test(wordsIn(key).at(-1) ?? "")) return flags;
    if (depth === 0 && STATE_FIELD.test(key) && key !== "progress") return stateEvidence(here, text, true, object.kind);
    if (typeof value !== "string" || saysNotInUse(text)) return [];
    return stateEvidence(here, text, false, object.kind).map(aboutPart);
  });
}

export function fieldEvidence(object: KubeObject): Evidence[] {
  const { status } = object;
  if (typeof status === "string") return stateEvidence("status", status, true, object.kind);
  const fields = fieldsAt(status);
  return [...evidenceIn(object, fields, "status", 0), ...countEvidence(fields, fieldsAt(object, "spec"))];
}
