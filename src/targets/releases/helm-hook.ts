import type { Status, View } from "../../model/index.ts";
import { specFor } from "../target.ts";
import { type HelmRecord, objectsInManifest } from "./helm-record.ts";
import { jobOrPodKind, withHooks } from "./hooks.ts";
import type { ReleaseStatus } from "./release.ts";

/** Names the Job or Pod that Helm waits for or has failed on, and makes it where the search for causes starts. */
export function withUnfinishedHook(status: Status, view: View, record: HelmRecord, namespace: string): ReleaseStatus {
  const [hook] = objectsInManifest(record, record.unfinishedHook?.manifest ?? "");
  if (!hook || !jobOrPodKind(hook.object)) return status;
  const { kind, metadata } = hook.object;
  const message =
    status.state === "pending" ? `${status.message}, at the hook ${kind} ${metadata.name}` : status.message;
  const refs = hook.hasGeneratedName ? [] : [specFor(hook.object, namespace)];
  return { ...withHooks({ ...status, message }, view, refs), hooks: [metadata.name] };
}
