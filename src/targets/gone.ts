/** What it means that a target has gone. */

import { timeOf } from "../kube/events.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { lookUp } from "../kube/look-up.ts";
import { eventsAbout } from "../kube/queries.ts";
import { createdAt, lastWrite } from "../kube/write-times.ts";
import { numberAt, stringAt, textAt } from "../model/fields.ts";
import type { Judgement, Kind, KubeObject, Status, Subject, View } from "../model/index.ts";
import { failed, passed, pending, unread } from "../model/index.ts";
import { REPLACEMENT_MS } from "../rules/requirements.ts";

/** What happened this long before the wait began is taken to be part of the deploy that it checks. */
export const RECENT_MS = 5 * 60_000;

/** The reasons of the Event that the Job controller writes when it gives up. */
const FAILURES = /^(BackoffLimitExceeded|DeadlineExceeded|FailedIndexes|MaxFailedIndexesExceeded|PodFailurePolicy)$/;

/** Such a Job is removed after it ends, and leaves only its Events. */
export function isJobWithTtl(manifest: KubeObject): boolean {
  return isKind(manifest, KINDS.Job) && numberAt(manifest, "spec", "ttlSecondsAfterFinished") !== undefined;
}

/** Earlier Jobs may have had the same name. If this wait has seen the Job, it knows which is meant. */
function ofLastRun(events: Iterable<KubeObject>, seen: KubeObject | undefined): KubeObject[] {
  const uidIn = (event: KubeObject | undefined): string | undefined => stringAt(event, "involvedObject", "uid");
  // Timestamps have whole seconds. An Event's name ends in the nanosecond of its making, which settles a tie.
  const orderOf = (event: KubeObject): string => `${timeOf(event)} ${event.metadata.name}`;
  const ofJobs = [...events].filter((event) => stringAt(event, "involvedObject", "kind") === KINDS.Job.kind);
  const [newest] = ofJobs.toSorted((a, b) => (orderOf(a) < orderOf(b) ? 1 : -1));
  return ofJobs.filter((event) => uidIn(event) === (seen?.metadata.uid ?? uidIn(newest)));
}

/** The status of a Job that was created and is not found, and when it ended if its Events tell. */
export function expiredJobStatus(view: View, { namespace, name }: Subject): Status & { readonly endedAt?: number } {
  const snapshot = view.objects(eventsAbout(namespace, name));
  if (snapshot.state !== "known") return pending("not found, and its Events could not be read");
  const events = ofLastRun(snapshot.value.values(), view.history.last?.object);
  if (events.length === 0) {
    const warning = `Job ${namespace}/${name} is gone, perhaps by its ttlSecondsAfterFinished, and no Event says how it ended, so it is skipped`;
    return { state: "skipped", message: "gone, with no Event left", warning };
  }
  const failure = events.find((event) => FAILURES.test(textAt(event, "reason")));
  const ending = failure ?? events.find((event) => textAt(event, "reason") === "Completed");
  if (!ending) return pending("not found, and its Events do not show that it ended");
  const status = failure
    ? failed(`the Job failed and is gone: ${textAt(failure, "reason")}: ${textAt(failure, "message")}`)
    : passed("complete and gone, as its Events show");
  return { ...status, endedAt: timeOf(ending) };
}

/** Holds a final status back while the object may yet be made again. */
function unlessReplaced(view: View, status: Status, checksOnce = false): Judgement {
  const { goneAt = view.time } = view.history;
  const mayReturn = !checksOnce && view.hasElapsed(REPLACEMENT_MS, goneAt) === false;
  const waiting = pending(`${status.message}; waiting ${REPLACEMENT_MS / 1000}s in case it is made again`);
  return { ...(mayReturn ? waiting : status), history: { ...view.history, goneAt } };
}

/** A file does not say whether its Job has been applied yet, so the Events may be those of an earlier deploy. */
export function filedJobStatus(view: View, subject: Subject, checksOnce?: boolean): Judgement {
  const { endedAt, ...status } = expiredJobStatus(view, subject);
  if (endedAt === undefined) return pending("not found");
  if (view.history.last) return status;
  if (endedAt >= (view.history.goneAt ?? view.time) - RECENT_MS) return unlessReplaced(view, status, checksOnce);
  return pending(`not found; its last run ended over ${RECENT_MS / 60_000} minutes ago, so another is awaited`);
}

function wasJustChanged(object: KubeObject, firstSeenAt: number): boolean {
  return Math.max(createdAt(object) || -Infinity, lastWrite(object, "spec")) >= firstSeenAt - RECENT_MS;
}

/**
 * The status of a member that a selection no longer has, or nothing if it just drops out. `whenAbsent` is what the
 * goal makes of any deletion.
 */
export function formerMemberStatus(
  view: View,
  kind: Kind,
  subject: Subject,
  whenAbsent?: Status,
): Judgement | undefined {
  const { first, last, timeline } = view.history;
  if (!first || !last || last.status.state === "skipped") return undefined;
  const { object, status } = last;
  // An owner replaces what it loses.
  if (!whenAbsent && (status.state === "passed" || object.metadata.ownerReferences?.length)) return undefined;
  // A Service that is pruned loses its Pods first, and so is unready for a moment.
  if (!whenAbsent && isKind(object, KINDS.Service) && timeline?.some(({ state }) => state === "passed"))
    return undefined;
  const found = lookUp(view, kind, subject.namespace, subject.name);
  if (found.state === "unknown") return unread(found);
  const hasOnlyLeft = found.state === "known" && found.value?.metadata.uid === object.metadata.uid;
  if (hasOnlyLeft && !found.value?.metadata.deletionTimestamp) return undefined;
  if (whenAbsent) return whenAbsent;
  // A poll can miss the moment between a Job's end and its removal.
  const run = isJobWithTtl(object) ? expiredJobStatus(view, subject) : undefined;
  if (run?.endedAt !== undefined) return run;
  const message = `it was deleted before it passed; last seen: ${status.message}`;
  if (wasJustChanged(object, first.at)) return unlessReplaced(view, failed(message));
  const warning = `${kind.kind} ${subject.name} was deleted before it passed; it had not changed lately, so it is skipped`;
  return { state: "skipped", message, warning };
}
