/** What Helm stores for one revision of a release. */

import { type FiledObject, parseObjects } from "../../input/objects.ts";
import { parseDocuments } from "../../input/yaml.ts";
import { isSecret } from "../../kube/secrets.ts";
import { type Fields, fieldsAt, listAt, stringAt, stringsAt, timeAt } from "../../model/fields.ts";
import { InputError, type Kind, type KubeObject, oncePerObject, type Query } from "../../model/index.ts";
import { bytesAt, decodeJson } from "./record.ts";
import { corruptRecord } from "./release.ts";

export interface HelmRecord {
  /** The Secret or ConfigMap that holds it. */
  readonly holder: KubeObject;
  readonly number: number;
  readonly status: string;
  /** Helm's account of how the revision came about, or of why it failed. */
  readonly description: string;
  /** Where its objects are unless they say otherwise. Flux keeps the record in another namespace. */
  readonly namespace?: string;
  readonly chartVersion?: string;
  /** When Helm began the revision, in milliseconds since 1970. */
  readonly deployedAt: number;
  /** Those that it was given, without the chart's own. */
  readonly values: Fields;
  readonly manifest: string;
  /** The tests that `helm test` has not run on this revision, as `Pod/NAME`. */
  readonly testsNotRun: readonly string[];
  /** The hook that the revision is waiting for, or that it failed on. */
  readonly unfinishedHook?: { readonly manifest: string; readonly events: readonly string[] };
}

/** The records of all the releases in a namespace. */
export function helmRecords(kind: Kind, namespace: string | undefined): Query {
  return { kind, namespace, labelSelector: "owner=helm", needs: "metadata" };
}

export function releaseNameOf(holder: KubeObject): string | undefined {
  return stringAt(holder.metadata.labels, "name");
}

export function revisionNumberOf(holder: KubeObject): number {
  const version = stringAt(holder.metadata.labels, "version") ?? "";
  if (!/^\d+$/.test(version)) throw corruptRecord(holder, "its label `version` is not a number");
  return Number(version);
}

/** A rollback copies the hooks of an earlier revision, with the runs that they had then. */
function hasRunSince(hook: unknown, time: number): boolean {
  return timeAt(hook, "last_run", "started_at") >= time;
}

function isTest(hook: unknown): boolean {
  return stringsAt(hook, "events").every((event) => event === "test");
}

function unfinishedHookIn(record: unknown, began: number): HelmRecord["unfinishedHook"] {
  const hook = listAt(record, "hooks").find(
    (each) =>
      /^(Running|Failed)$/.test(stringAt(each, "last_run", "phase") ?? "") && !isTest(each) && hasRunSince(each, began),
  );
  return hook === undefined
    ? undefined
    : { manifest: stringAt(hook, "manifest") ?? "", events: stringsAt(hook, "events") };
}

export const decodeHelmRecord = oncePerObject((holder): HelmRecord => {
  // Helm encodes its record in base64, and a Secret's data is base64 again.
  const bytes = bytesAt(holder, "release");
  const record = decodeJson(holder, isSecret(holder) ? Buffer.from(bytes.toString(), "base64") : bytes);
  const status = stringAt(record, "info", "status");
  if (status === undefined || !/^[a-z-]+$/.test(status)) throw corruptRecord(holder, "it has no status");
  const deployedAt = timeAt(record, "info", "last_deployed");
  return {
    holder,
    number: revisionNumberOf(holder),
    status,
    description: stringAt(record, "info", "description") ?? "",
    namespace: stringAt(record, "namespace") || undefined,
    chartVersion: stringAt(record, "chart", "metadata", "version"),
    deployedAt,
    values: fieldsAt(record, "config"),
    manifest: stringAt(record, "manifest") ?? "",
    testsNotRun: listAt(record, "hooks")
      .filter((hook) => isTest(hook) && !hasRunSince(hook, deployedAt))
      .map((hook) => `${stringAt(hook, "kind")}/${stringAt(hook, "name")}`),
    unfinishedHook: unfinishedHookIn(record, deployedAt),
  };
});

/** The objects of the record's manifest, or of a hook's. Helm keeps hooks apart from the manifest. */
export function objectsInManifest({ holder }: HelmRecord, text: string): FiledObject[] {
  const file = { name: "manifest", text };
  try {
    return parseObjects(file, parseDocuments(file), { allowsGeneratedNames: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The parser's own words could quote a Secret.
    throw corruptRecord(holder, `it holds something other than Kubernetes objects at ${error.mistakes[0]?.place}`);
  }
}

export function isRollback({ description, status }: HelmRecord): boolean {
  return status === "pending-rollback" || /^Rollback to \d+$/.test(description);
}

/** When a rollback fails too, Helm marks the revision before it as superseded, and only the description tells. */
export function hasFailed({ description, status }: HelmRecord): boolean {
  return status === "failed" || /^(Release|Upgrade|Rollback) "[^"]*" failed/.test(description);
}

/** Helm's reason for a failure, to end a sentence with. When a Secret could not be written, it quotes the patch. */
export function reasonOfFailure({ description }: HelmRecord): string {
  if (!description) return "";
  if (/\bSecret\b/.test(description)) return " (see `helm status` or `helm history`: its reason involves a Secret)";
  return `: ${description.replace(/\s*\n\s*/g, "; ")}`;
}
