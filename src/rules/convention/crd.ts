/** When an object's status is not conclusive, its CRD may say what to look at, or that there is nothing. */

import { conditionsOf } from "../../kube/conditions.ts";
import { isCustom, KINDS, resourceOf } from "../../kube/kinds.ts";
import { isRetriedRead, lookUp } from "../../kube/look-up.ts";
import { createdAt, lastWrite } from "../../kube/write-times.ts";
import { type Fields, fieldsAt, listAt, stringAt, valueAt } from "../../model/fields.ts";
import { type Kind, type KubeObject, knownValue, passed, type Status, unread, type View } from "../../model/index.ts";
import { type Evidence, isConclusive } from "./evidence.ts";
import { stateEvidence } from "./fields.ts";
import { byConvention, evidenceInStatus, HAS_NO_STATUS, NOTHING_TO_JUDGE } from "./index.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

const STATE_COLUMN = /^(ready|healthy|health|available|status|state|phase)$/i;
/** A column that is named `Status` or `Health` may well be empty on a healthy object. These are not. */
const NEVER_EMPTY_COLUMN = /^(ready|healthy|available|state|phase)$/i;
const FIELD_PATH = /^\.status(\.\w+)+$/;
const CONDITION_PATH = /^\.status\.conditions\[\?\(@\.type ?== ?["'](.+)["']\)\]\.status$/;

/** What `kubectl get` would show in the columns that are named like a state. */
function columnEvidence(version: unknown, object: KubeObject): Evidence[] {
  return listAt(version, "additionalPrinterColumns").flatMap((column): Evidence[] => {
    const [name = "", path = ""] = [stringAt(column, "name"), stringAt(column, "jsonPath")];
    const type = CONDITION_PATH.exec(path)?.[1];
    if (!STATE_COLUMN.test(name) || !(type || FIELD_PATH.test(path))) return [];
    const value = type
      ? conditionsOf(object).find((each) => each.type === type && !each.staleAt)?.status
      : valueAt(object, ...path.slice(1).split("."));
    // Go leaves out a count of 0, which is how many are ready when none are wanted.
    const isCount = /^(integer|number)$/.test(stringAt(column, "type") ?? "");
    const field = type ?? path.slice(1);
    if (value === undefined && NEVER_EMPTY_COLUMN.test(name) && !isCount)
      return [{ meaning: "doubt", message: `${field}, which kubectl shows as ${name}, is not set yet` }];
    if (typeof value !== "string" && typeof value !== "boolean") return [];
    return stateEvidence(field, String(value), true, object.kind);
  });
}

/** Operator scaffolding gives every kind a status subresource, and many never add a field to it. */
function allowsNoStatus(schema: Fields): boolean {
  const status = valueAt(schema, "properties", "status");
  const isOpen = ["x-kubernetes-preserve-unknown-fields", "additionalProperties"].some((key) =>
    valueAt(status ?? schema, key),
  );
  const isObject = stringAt(status ?? schema, "type") === "object";
  return isObject && !isOpen && Object.keys(fieldsAt(status, "properties")).length === 0;
}

/** Undefined for a kind that is not expected to report a status. */
export function byStatusAndCrd(view: View, kind: Kind, object: KubeObject): Status | undefined {
  const evidence = evidenceInStatus(object);
  if (evidence.some(isConclusive) || !isCustom(kind)) return byConvention(object, evidence);
  const options = { freshness: "once", isOptional: true } as const;
  const crd = lookUp(view, KINDS.CustomResourceDefinition, undefined, resourceOf(kind), options);
  const versions = listAt(knownValue(crd), "spec", "versions");
  const version =
    crd.state === "unknown" && !isRetriedRead(crd)
      ? view.publishedVersion(kind, object)
      : versions.find((each) => `${kind.group}/${stringAt(each, "name")}` === kind.apiVersion);
  const status = byConvention(object, [...evidence, ...columnEvidence(version, object)]);
  if (isRetriedRead(crd) && (!status || status.state === "passed")) return unread(crd);
  return status ?? withNothingToJudge(view, kind, object, fieldsAt(version, "schema", "openAPIV3Schema"));
}

/** It passes only on evidence that no status will come. */
function withNothingToJudge(view: View, kind: Kind, object: KubeObject, schema: Fields): Status | undefined {
  if (allowsNoStatus(schema)) return passed(HAS_NO_STATUS.message, "NoStatus");
  if (!kind.hasStatusSubresource && valueAt(schema, "properties", "status") === undefined) return undefined;
  const neverHadStatus =
    Object.keys(fieldsAt(object, "status")).length === 0 && lastWrite(object, "status") < createdAt(object);
  if (!neverHadStatus || !view.hasElapsed(DAY_MS, createdAt(object))) return NOTHING_TO_JUDGE;
  return { ...passed("it has had no status for over a day", "Assumed"), missing: NOTHING_TO_JUDGE.message };
}
