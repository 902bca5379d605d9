/** A Job with `ttlSecondsAfterFinished` is removed after it ends, and leaves only its Events. */

import { isKind, KINDS } from "../kube/kinds.ts";
import { eventsAbout } from "../kube/queries.ts";
import { numberAt, stringAt, textAt } from "../model/fields.ts";
import type { KubeObject, Status, Subject, View } from "../model/index.ts";
import { failed, passed, pending } from "../model/index.ts";

/** The reasons of the Event that the Job controller writes when it gives up. */
const FAILURES = new Set([
  "BackoffLimitExceeded",
  "DeadlineExceeded",
  "FailedIndexes",
  "MaxFailedIndexesExceeded",
  "PodFailurePolicy",
]);

export function isJobWithTtl(manifest: KubeObject): boolean {
  return isKind(manifest, KINDS.Job) && numberAt(manifest, "spec", "ttlSecondsAfterFinished") !== undefined;
}

/** Timestamps have whole seconds. An Event's name ends in the nanosecond of its making, which settles a tie. */
function orderOf(event: KubeObject): string {
  return `${stringAt(event, "lastTimestamp") ?? stringAt(event, "metadata", "creationTimestamp")} ${event.metadata.name}`;
}

/** Earlier revisions may have had a Job of the same name. */
function ofLastRun(events: readonly KubeObject[]): KubeObject[] {
  const uidIn = (event: KubeObject | undefined): string | undefined => stringAt(event, "involvedObject", "uid");
  const ofJobs = events.filter((event) => stringAt(event, "involvedObject", "kind") === KINDS.Job.kind);
  const [newest] = ofJobs.toSorted((a, b) => (orderOf(a) < orderOf(b) ? 1 : -1));
  return ofJobs.filter((event) => uidIn(event) === uidIn(newest));
}

/** The status of such a Job that is known to have been created, and is not found. */
export function expiredJobStatus(view: View, { namespace, name }: Subject): Status {
  const gone = `Job ${namespace}/${name} is gone, perhaps by its ttlSecondsAfterFinished`;
  const snapshot = view.objects(eventsAbout(namespace, name));
  if (snapshot.state !== "known") {
    const why = snapshot.state === "unknown" ? snapshot.problem.message : snapshot.message;
    return { ...pending("not found"), warning: `${gone}, and its Events could not be read: ${why}` };
  }
  const events = ofLastRun([...snapshot.value.values()]);
  if (events.length === 0) {
    const warning = `${gone}, and no Event says how it ended, so it is skipped`;
    return { state: "skipped", message: "gone, with no Event left", warning };
  }
  const failure = events.find((event) => FAILURES.has(textAt(event, "reason")));
  if (failure) return failed(`the Job failed and is gone: ${textAt(failure, "reason")}: ${textAt(failure, "message")}`);
  return events.some((event) => textAt(event, "reason") === "Completed")
    ? passed("complete and gone, as its Events show")
    : pending("not found, and its Events do not show that it ended");
}
