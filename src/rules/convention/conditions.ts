/** What an object's conditions say. */

import { describeCondition, describeStaleCondition, lenientCondition } from "../../kube/conditions.ts";
import { fieldsAt, isFields, stringAt } from "../../model/fields.ts";
import type { KubeObject, StatusCondition } from "../../model/index.ts";
import { meaningAtRest } from "./at-rest.ts";
import { type Evidence, isTrouble } from "./evidence.ts";
import {
  isAboutWhole,
  isMidTask,
  isStep,
  meaningOf,
  phraseIn,
  runsToCompletion,
  saysNotInUse,
  saysUnderWay,
} from "./vocabulary.ts";

type Meaning = Evidence["meaning"] | undefined;

/** A type that is one of these, or ends in one, has to be True. Other healthy words may well be False on a healthy object. */
const REQUIRED =
  /^(ready|available|healthy|synced|synchronized|reconciled|succeeded|success|successful|accepted|admitted|programmed|valid|established|deployed|installed|applied|provisioned|initialized|resolved|reachable|uptodate)$/;

/** These say nothing of present health: they tell of the last backup, say, or offer a newer version. */
const ASIDE = /^Last\w*Backup|^\w*(Upgrades?|Updates?|NewVersion)Available$|(Upgrad|Migrat|Resiz)e?able$/;

/** A reason by which a rollout is over. `ReplicaSetUpdated` and `NewReplicaSetCreated` are only steps of one. */
function isOver(reason: string): boolean {
  return (
    meaningOf(reason) === "ready" && /available|ready|complete|succe|finished|done|reconciled|deployed/i.test(reason)
  );
}

/** Unlike `Running` or `Active`, a controller does not say these in the middle of a rollout. */
const SETTLED = /^(healthy|ready|succeeded|completed?)$/i;

function meaningOfTrue({ type, reason = "" }: StatusCondition, kind: string): Meaning {
  if (type === "Stalled") return "failed";
  const [ofType, ofReason] = [meaningOf(type), meaningOf(reason)];
  // As on a Deployment, Progressing may stay True after the rollout, with a reason that says so.
  if (/progressing$/i.test(type) && isOver(reason)) return undefined;
  // None of these holds anything up.
  if (/(Warning|Scheduled|Started)$/.test(type)) return undefined;
  if (ofType !== "degraded" && saysUnderWay(reason)) return "pending";
  if (ofType !== undefined && ofType !== "ready") return ofType;
  // A step that is done because it found nothing to do, as with `HooksReady` and `NoHooksFound`.
  const hadNothingToDo = /^No[A-Z]\w+Found$/.test(reason) && !isAboutWhole(type, kind);
  if (ofReason === "degraded" && !hadNothingToDo) return "pending";
  if (ofType === undefined) return undefined;
  // Operators built with Ansible keep Running True, and change its reason from Running to Successful.
  if (type === "Running" && /^Success/.test(reason)) return "ready";
  if (type === "Running" && reason === "Running") return "doubt";
  if (type === "Initialized" || isMidTask(type, kind)) return "begun";
  return isAboutWhole(type, kind) && !isStep(type) ? "ready" : "partlyReady";
}

function meaningOfOther({ type, status, reason = "", message = "" }: StatusCondition, kind: string): Meaning {
  // A rollout that has missed its deadline may say so only in its message.
  const [ofType, ofReason] = [meaningOf(type), meaningOf(reason || (type === "Progressing" ? message : ""))];
  const last = phraseIn(type).split(" ").at(-1) ?? "";
  const isRequired = REQUIRED.test(last) && ofType !== "degraded" && !/Not[A-Z]/.test(type);
  const unmet = status === "False" && ofReason === "degraded" ? "degraded" : "pending";
  if (type === "Ready") return unmet;
  if (saysNotInUse(reason)) return undefined;
  if (isRequired || (/^(updated|upgraded)$/.test(last) && saysUnderWay(reason))) return unmet;
  // The absence of trouble, or of work to do, is how kstatus's convention says "ready".
  if (status === "False" && /^(Stalled|Reconciling)$/.test(type)) return "partlyReady";
  // That a task has not failed does not mean that it has finished.
  if (ofType === "degraded") return status === "False" && !runsToCompletion(kind) ? "current" : undefined;
  if (ofReason === "degraded") return unmet;
  if (ofType !== "pending") return "doubt";
  return status === "False" && isOver(reason) ? "current" : undefined;
}

function meaningOfCondition(condition: StatusCondition, kind: string): Meaning {
  const { type, status } = condition;
  if (type === "" || ASIDE.test(type)) return undefined;
  if (status === "True" || status === "set") return meaningOfTrue(condition, kind);
  // Some controllers put a state, such as InProgress, where True or False belongs.
  const ofStatus = status === "Unknown" ? undefined : meaningOf(status);
  return ofStatus === "pending" || ofStatus === "degraded" ? ofStatus : meaningOfOther(condition, kind);
}

function meaningIfAskedToRest({ type, status, reason = "" }: StatusCondition): Meaning {
  if (status !== "True") return /^(Ready|Available)$/.test(type) ? meaningAtRest(reason) : undefined;
  // These often stop only the controller, so the other conditions still say how the object is.
  return /(Paused|Suspended)$/.test(type) ? "current" : meaningAtRest(type);
}

function evidenceOf(written: StatusCondition, object: KubeObject): Evidence[] {
  // A type may start with its project's domain, as in `example.com/Ready`.
  const condition = { ...written, type: written.type.replace(/.*\//, "") };
  const { type, status, reason, staleAt } = condition;
  const meaning = meaningOfCondition(condition, object.kind);
  if (staleAt !== undefined) {
    // An old sign of work or trouble holds until the controller withdraws it. An old sign of health shows nothing.
    const holds = /^(Ready|Available|Healthy)$/.test(type) || (meaning !== undefined && isTrouble(meaning));
    const message = describeStaleCondition(written, object.metadata.generation);
    return holds || meaningOf(type) === "ready" ? [{ meaning: holds ? "pending" : "doubt", message }] : [];
  }
  // Progressing has no agreed meaning without a reason, so a phase that says that all is well overrules it.
  if (type === "Progressing" && status === "True" && !reason && SETTLED.test(stringAt(object, "status", "phase") ?? ""))
    return [];
  if (!meaning) return [];
  const isHealthy = meaning === "ready" || meaning === "partlyReady" || meaning === "current";
  const message = isHealthy ? `${written.type} is ${status}` : describeCondition(written);
  return [{ meaning, message, atRest: meaningIfAskedToRest(condition) }];
}

/** `conditions` is a list, or a map by type. It is from the object's status, or from a part of that. */
export function conditionEvidence(object: KubeObject, conditions: unknown): Evidence[] {
  const entries = Array.isArray(conditions)
    ? conditions
    : Object.entries(fieldsAt(conditions)).map(([type, each]) => ({
        type,
        ...(isFields(each) ? each : { status: each }),
      }));
  const all = entries.map((each) => lenientCondition(each, object.metadata.generation ?? 0));
  // Some controllers append a condition for each change, so the last of a type is the one that holds.
  const latest = [...new Map(all.map((condition) => [condition.type, condition])).values()];
  // Some never take one back either. Their list is a log, of which only the end is the present.
  const isLog = latest.length < all.length && all.every(({ status }) => status === "True");
  return (isLog ? all.slice(-1) : latest)
    .sort((a, b) => Number(b.type === "Ready") - Number(a.type === "Ready"))
    .flatMap((condition) => evidenceOf(condition, object));
}
