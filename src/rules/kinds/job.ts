import { conditionThatIs, reasonAndMessage } from "../../kube/conditions.ts";
import { isKind, KINDS } from "../../kube/kinds.ts";
import { isRetriedRead, lookUp } from "../../kube/look-up.ts";
import { numberAt, stringAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, Status } from "../../model/index.ts";
import { failed, passed, pending } from "../../model/index.ts";
import { counter, podsOf } from "../workloads.ts";
import { isScheduledJob } from "./cron-job.ts";
import type { BuiltInKind } from "./kind.ts";

function outcome(job: KubeObject): Status | undefined {
  const failure = conditionThatIs(job, "Failed", "True");
  if (failure) return failed(`the Job failed: ${reasonAndMessage(failure)}`);
  return conditionThatIs(job, "Complete", "True") && { ...passed("complete"), finished: true };
}

function describeProgress(job: KubeObject): string {
  return [
    `${counter(job, "succeeded")} of ${numberAt(job, "spec", "completions") ?? 1} completions`,
    ...["active", "failed"].flatMap((name) => (counter(job, name) > 0 ? `${counter(job, name)} ${name}` : [])),
    ...(valueAt(job, "spec", "suspend") === true ? ["suspended"] : []),
  ].join(", ");
}

export const JOB: BuiltInKind = {
  kind: KINDS.Job,
  readyWhen: "Complete is True",
  status: (job) => outcome(job) ?? pending(`not Complete: ${describeProgress(job)}`),
  outcome,
  currentPods: (job, view) => podsOf(view, job),
  selectedByDefault: true,
  leftToOwner: true,
  followOwners: true,
  isLeftover(pod, { view, owner, askedAlone }) {
    if (askedAlone || !isKind(pod, KINDS.Pod)) return false;
    const job = lookUp(view, KINDS.Job, pod.metadata.namespace, owner.name);
    if (job.state !== "known") return isRetriedRead(job) && job;
    if (job.value) return isScheduledJob(job.value);
    // A CronJob deletes its old Jobs a moment before their Pods are garbage collected.
    return job.caveat === undefined && stringAt(pod, "status", "phase") === "Failed";
  },
};
