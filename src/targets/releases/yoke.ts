import { createHash } from "node:crypto";
import { type FiledObject, parseObjects } from "../../input/objects.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isLabelValue } from "../../kube/names.ts";
import { stringAt } from "../../model/fields.ts";
import { InputError, type KubeObject, pending, type Query } from "../../model/index.ts";
import type { TargetOptions } from "../target.ts";
import { bytesAt, decodeJson, recordedTargets, wholeRecord } from "./record.ts";
import { badReleaseName, corruptRecord, type Release, type ReleaseSpec } from "./release.ts";

const ACTIVE_AT = "internal.yoke/active-at";

/** In nanoseconds, as Yoke writes it; a `Date` would keep only milliseconds. */
function activeAt(secret: KubeObject): bigint {
  const written = stringAt(secret.metadata.annotations, ACTIVE_AT) ?? "";
  const [, seconds, fraction = "", zone] = /^([\d-]+T[\d:]+)(?:\.(\d{1,9}))?(Z|[+-][\d:]+)$/.exec(written) ?? [];
  const ms = Date.parse(`${seconds}${zone}`);
  if (!seconds || Number.isNaN(ms)) throw corruptRecord(secret, `its annotation ${ACTIVE_AT} is not a time`);
  return BigInt(ms) * 1_000_000n + BigInt(fraction.padEnd(9, "0"));
}

function isLock({ metadata }: KubeObject): boolean {
  return stringAt(metadata.labels, "internal.yoke/kind") === "lock";
}

function objectsInRevision(secret: KubeObject): FiledObject[] {
  const stages = decodeJson(secret, bytesAt(secret, "resources")) ?? [];
  if (!Array.isArray(stages)) throw corruptRecord(secret, "it is not a list of resources");
  // An older record is one flat list, and Go writes an empty stage as null.
  const documents = stages.flatMap((stage: unknown) => stage ?? []).map((value: unknown) => ({ value, line: 1 }));
  try {
    return parseObjects({ name: "resources", text: "" }, documents, { allowsGeneratedNames: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw corruptRecord(secret, "it lists something that is not a Kubernetes object");
  }
}

export function yokeRelease({ name, namespace }: ReleaseSpec, { goal }: TargetOptions): Release {
  if (!name) throw badReleaseName(name, "yoke inspect");
  // Revisions are labelled with the name's hash. Locks, and the revisions of older Yoke versions, have the name itself.
  const labels = [createHash("sha1").update(name).digest("hex"), ...(isLabelValue(name) ? [name] : [])];
  const locked = `the Yoke release ${namespace}/${name} is locked, so a new revision may be on its way`;
  const labelSelector = `internal.yoke/release in (${labels.join(",")})`;
  const records: Query = { kind: KINDS.Secret, namespace, labelSelector, needs: "metadata" };
  const read: Release["read"] = (secrets, view) => {
    const revisions = secrets.filter((secret) => !isLock(secret));
    if (revisions.length === 0) return { targets: [], status: pending("not found") };
    const active = revisions.reduce((latest, each) => (activeAt(each) > activeAt(latest) ? each : latest));
    const objects = objectsInRevision(wholeRecord(view, records, active));
    const { targets, warnings = [] } = recordedTargets(objects, namespace, { wereApplied: true });
    const isLocked = secrets.some(isLock);
    const waits = isLocked && goal.targeting?.judgesLatestAttempt;
    return {
      revision: `revision ${active.metadata.name}`,
      judgedRevision: active.metadata.name,
      targets,
      status: waits ? pending(`${locked}; if no takeoff is running, run \`yoke unlatch\``) : undefined,
      warnings: isLocked && !waits ? [locked, ...warnings] : warnings,
    };
  };
  return { title: "Yoke release", namespace, name, records, read };
}
