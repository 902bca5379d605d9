import { isKind, KINDS } from "../../kube/kinds.ts";
import type { KubeObject } from "../../model/index.ts";
import type { BuiltInKind } from "./kind.ts";

/** A Job that a schedule started says nothing about a deploy. One made by `kubectl create job --from` has the same owner. */
export function isScheduledJob(object: KubeObject): boolean {
  const owners = object.metadata.ownerReferences ?? [];
  const isManual = object.metadata.annotations?.["cronjob.kubernetes.io/instantiate"] === "manual";
  return isKind(object, KINDS.Job) && !isManual && owners.some((owner) => isKind(owner, KINDS.CronJob));
}

export const CRON_JOB: BuiltInKind = {
  kind: KINDS.CronJob,
  podSpecPath: ["spec", "jobTemplate", "spec", "template", "spec"],
  // Only its Jobs do.
  wantsNoPods: () => true,
  isLeftover: (job, { isOnlyKind }) => !isOnlyKind && isScheduledJob(job),
};
