/** The Jobs and Pods that Helm runs as hooks. */

import type { FiledObject } from "../../input/objects.ts";
import { KINDS } from "../../kube/kinds.ts";
import { objectsOrNone } from "../../kube/look-up.ts";
import { groupBy, type KubeObject, type Status, type View } from "../../model/index.ts";
import { type PodName, runsThisWait } from "../own-pod.ts";
import { specFor } from "../target.ts";
import { HelmHistory } from "./helm-history.ts";
import { type HelmRecord, helmRecords, objectsInManifest, releaseNameOf } from "./helm-record.ts";
import { jobOrPodKind, withHooks } from "./hooks.ts";
import { type ReleaseStatus, unlessUnreadable } from "./release.ts";

function unfinishedHookOf(record: HelmRecord): FiledObject | undefined {
  return objectsInManifest(record, record.unfinishedHook?.manifest ?? "").find(({ object }) => jobOrPodKind(object));
}

/** Names the Job or Pod that Helm waits for or has failed on, and makes it where the search for causes starts. */
export function withUnfinishedHook(status: Status, view: View, record: HelmRecord, namespace: string): ReleaseStatus {
  const hook = unfinishedHookOf(record);
  if (!hook) return status;
  const { kind, metadata } = hook.object;
  const message =
    status.state === "pending" ? `${status.message}, at the hook ${kind} ${metadata.name}` : status.message;
  const refs = hook.hasGeneratedName ? [] : [specFor(hook.object, namespace)];
  return { ...withHooks({ ...status, message }, view, refs), hooks: [metadata.name] };
}

/** Whether Helm has applied a pending revision's objects, and now waits for the hook that the plugin runs in. */
export function awaitsThisWait(view: View, record: HelmRecord, namespace: string, pod: PodName | undefined): boolean {
  const action = record.status.replace("pending-", "");
  const { events = [] } = record.unfinishedHook ?? {};
  // The record does not say at which of its events a hook is running.
  if (!pod || !events.includes(`post-${action}`) || events.includes(`pre-${action}`)) return false;
  const hook = unfinishedHookOf(record)?.object;
  const kind = hook && jobOrPodKind(hook);
  return kind !== undefined && hook !== undefined && runsThisWait(view, pod, kind, specFor(hook, namespace));
}

/** If a revision failed on this Job or Pod, and its release has gone on without it, says which. */
export function describeAbandonedHook(view: View, { kind, metadata }: KubeObject): string | undefined {
  const query = helmRecords(KINDS.Secret, metadata.namespace);
  const stoppedAtIt = (record: HelmRecord): boolean => {
    const hook = unfinishedHookOf(record)?.object;
    return hook?.kind === kind && hook.metadata.name === metadata.name;
  };
  const search = (): string | undefined => {
    for (const listed of groupBy(objectsOrNone(view.objects(query)), releaseNameOf)) {
      const history = new HelmHistory(view, query, listed);
      const release = `the Helm release ${releaseNameOf(listed[0])}`;
      if (history.latest.testsNotRun.includes(`${kind}/${metadata.name}`))
        return `a test of an earlier revision of ${release}`;
      const failure = history.where((_, status) => status === "failed").find(stoppedAtIt);
      if (failure && !stoppedAtIt(history.latest))
        return `a hook left behind by revision ${failure.number} of ${release}`;
    }
    return undefined;
  };
  return unlessUnreadable(search, () => undefined);
}
