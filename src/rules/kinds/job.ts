import { conditionThatIs, reasonAndMessage } from "../../kube/conditions.ts";
import { isKind, KINDS } from "../../kube/kinds.ts";
import { isOwnedBy, isRetriedRead, lookUp } from "../../kube/look-up.ts";
import { numberAt, stringAt, stringsAt } from "../../model/fields.ts";
import type { KubeObject, Status } from "../../model/index.ts";
import { failed, passed, pending, unread } from "../../model/index.ts";
import { isSuspended } from "../status.ts";
import { allPodsOf, counter, podsOf } from "../workloads.ts";
import type { BuiltInKind, Ignored } from "./kind.ts";

const JOB_CONTROLLER = "kubernetes.io/job-controller";

function outcome(job: KubeObject): Status | undefined {
  // FailureTarget is final too. Failed follows only once the Job's Pods have stopped, which can take minutes.
  const failure = conditionThatIs(job, "Failed", "True") ?? conditionThatIs(job, "FailureTarget", "True");
  if (failure) return failed(`the Job failed: ${reasonAndMessage(failure)}`);
  return conditionThatIs(job, "Complete", "True") && passed("complete", "Finished");
}

/** A queue keeps a Job suspended until there is room for it, and then starts it. */
function isQueued(job: KubeObject): boolean {
  const isManagedElsewhere = (stringAt(job, "spec", "managedBy") ?? JOB_CONTROLLER) !== JOB_CONTROLLER;
  return isManagedElsewhere || stringAt(job.metadata.labels, "kueue.x-k8s.io/queue-name") !== undefined;
}

function describeProgress(job: KubeObject): string {
  return [
    `${counter(job, "succeeded")} of ${numberAt(job, "spec", "completions") ?? 1} completions`,
    ...["active", "failed"].flatMap((name) => (counter(job, name) > 0 ? `${counter(job, name)} ${name}` : [])),
    ...(isSuspended(job) ? ["suspended"] : []),
  ].join(", ");
}

function status(job: KubeObject): Status {
  return outcome(job) ?? pending(`not Complete: ${describeProgress(job)}`);
}

/** A failed Pod counts only if its Job has failed too. */
function isRetried(pod: KubeObject, job: KubeObject): Ignored {
  const ended = outcome(job);
  if (ended) return ended.state === "passed";
  // The controller removes its finalizer once it has counted the failure, and until then `active` may be this very Pod.
  const isCounted = !stringsAt(pod, "metadata", "finalizers").includes("batch.kubernetes.io/job-tracking");
  return (isCounted && counter(job, "active") > 0) || pending("the Pod failed, and its Job may retry it");
}

export const JOB: BuiltInKind = {
  kind: KINDS.Job,
  readyWhen: "Complete is True",
  status,
  health: {
    when: "Complete is True; one that is suspended is skipped, unless it is named or a queue manages it",
    judge(job, _, { isSelected, isListed }) {
      if (outcome(job) || !isSuspended(job) || isQueued(job) || !(isSelected || isListed)) return status(job);
      return { state: "skipped", message: "suspended, to be started later", missing: status(job).message };
    },
  },
  outcome,
  wantsNoPods: (job) => outcome(job) !== undefined || (isSuspended(job) && !isQueued(job)),
  pods: (job, view) => ({ pods: podsOf(view, job) }),
  // When a Job fails, the controller deletes the Pods that are still running, and those hold the cause.
  causes: ({ object, pods }, view, causesOfPod) =>
    (outcome(object) ? allPodsOf(view, object) : pods).flatMap(causesOfPod),
  selectedByDefault: true,
  leftToOwner: true,
  followOwners: true,
  isLeftover(pod, { view, owner, isOnlyKind }) {
    const hasFailed = stringAt(pod, "status", "phase") === "Failed";
    if (!isKind(pod, KINDS.Pod) || (isOnlyKind && !hasFailed)) return false;
    const job = lookUp(view, KINDS.Job, pod.metadata.namespace, owner.name);
    if (job.state !== "known") return isRetriedRead(job) && unread(job);
    // A CronJob deletes its old Jobs a moment before their Pods are garbage collected.
    if (!job.value) return !isOnlyKind && hasFailed && job.caveat === undefined;
    if (!isOnlyKind && isScheduledJob(job.value)) return true;
    return hasFailed && isOwnedBy(pod, job.value) && isRetried(pod, job.value);
  },
};

/** A Job that a schedule started says nothing about a deploy. One made by `kubectl create job --from` has the same owner. */
function isScheduledJob(object: KubeObject): boolean {
  const owners = object.metadata.ownerReferences ?? [];
  const isManual = object.metadata.annotations?.["cronjob.kubernetes.io/instantiate"] === "manual";
  return isKind(object, KINDS.Job) && !isManual && owners.some((owner) => isKind(owner, KINDS.CronJob));
}

export const CRON_JOB: BuiltInKind = {
  kind: KINDS.CronJob,
  podSpecPath: ["spec", "jobTemplate", "spec", "template", "spec"],
  // Pods belong to its Jobs, and it has none of its own.
  wantsNoPods: () => true,
  isLeftover: (job, { isOnlyKind }) => !isOnlyKind && isScheduledJob(job),
};
