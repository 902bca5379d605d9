import { containersOf, isBeingCreated } from "../kube/containers.ts";
import { containerNamedIn, timeOf, warningsAbout } from "../kube/events.ts";
import { groupOf, isKind, KINDS } from "../kube/kinds.ts";
import { objectsOrNone } from "../kube/look-up.ts";
import { eventsAbout } from "../kube/queries.ts";
import { stringAt } from "../model/fields.ts";
import { type Cause, type KubeObject, type Subject, uniqueBy, type View } from "../model/index.ts";
import { withoutPodDetails } from "../text/generalize.ts";

const MOST_EVENTS = 3;

const BEFORE_CONTAINERS = new Set(["FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "NetworkNotReady"]);
const REPEATS_CONTAINER_STATE =
  /^(Error: (ErrImage\w+|ImagePullBackOff|InvalidImageName)$|Back-off restarting failed container)/;
const RESTARTS = /^((Liveness|Startup) probe|PostStartHook) failed/;
/** An Event's message is often a status's message with one of these in front. */
const EVENT_PREFIX = /^(Error( creating)?|Failed to pull image "[^"]*"): /;

/** The boilerplate that the kubelet, the container runtime and the scheduler put around an error. */
const WRAPPING = [
  /rpc error: code = \w+ desc = /g,
  /failed to (pull and unpack image|resolve reference) "[^"]*": /g,
  /^Back-off pulling image "[^"]*"(: ErrImagePull: )?/,
  /( no new claims to deallocate,)? preemption: .*/s,
];

export function stripErrorPrefixes(message = ""): string {
  return WRAPPING.reduce((text, wrapping) => text.replace(wrapping, ""), message).trim();
}

/** The latest Event of each reason and container, newest first. The message's first word keeps the three kinds of probe apart. */
function latest(events: KubeObject[]): KubeObject[] {
  const newestFirst = events.sort((a, b) => timeOf(b) - timeOf(a));
  const firstWord = (event: KubeObject): string | undefined => /^[A-Za-z]*/.exec(messageIn(event))?.[0];
  return uniqueBy(
    newestFirst,
    (event) => `${stringAt(event, "reason")} ${containerNamedIn(event)} ${firstWord(event)}`,
  );
}

function causesIn(events: readonly KubeObject[]): Cause[] {
  return events
    .slice(0, MOST_EVENTS)
    .map((event) => ({ type: "Event", reason: stringAt(event, "reason"), message: messageIn(event) }));
}

function messageIn(event: KubeObject): string {
  return stripErrorPrefixes(stringAt(event, "message"));
}

/** Whether the warning is about a stage, such as scheduling, that the Pod has since completed. */
function isOfPastStage(event: KubeObject, object: KubeObject): boolean {
  if (!isKind(object, KINDS.Pod)) return false;
  const containers = containersOf(object);
  const reason = stringAt(event, "reason") ?? "";
  if (reason === "FailedScheduling") return Boolean(stringAt(object, "spec", "nodeName"));
  if (BEFORE_CONTAINERS.has(reason)) return !containers.every(isBeingCreated);
  const container = containers.find(({ name }) => name === containerNamedIn(event));
  if (!container) return false;
  // `Failed` is about pulling the image or creating the container, so it is over once the container has run.
  return (
    container.ready || (reason === "Failed" && (container.running || container.waiting?.reason === "CrashLoopBackOff"))
  );
}

/** Flux names the revision in an annotation of its Events, and Argo CD in the message. */
function isOfOtherRevision(event: KubeObject, object: KubeObject): boolean {
  const named =
    stringAt(event.metadata.annotations, `${groupOf(object.apiVersion)}/revision`) ??
    /sync operation to ([0-9a-f]{40}|v?\d\S+) /i.exec(messageIn(event))?.[1];
  const current = stringAt(object, "status", "lastAttemptedRevision") ?? stringAt(object, "status", "sync", "revision");
  return named !== undefined && current !== undefined && named !== current;
}

function isRedundant(event: KubeObject, object: KubeObject, known: readonly string[]): boolean {
  const said = withoutPodDetails(messageIn(event).replace(EVENT_PREFIX, ""), object.metadata.name);
  return known.some((text) => withoutPodDetails(text, object.metadata.name).includes(said));
}

/** The failures for which the kubelet restarts a container. Its exit code shows only that it was stopped. */
export function restartEvents(view: View, pod: KubeObject, container: string): Cause[] {
  const isAboutIt = (event: KubeObject): boolean => containerNamedIn(event) === container;
  return causesIn(
    latest(warningsAbout(view, pod).filter((event) => isAboutIt(event) && RESTARTS.test(messageIn(event)))),
  );
}

/** The object's recent Warning Events, less those of past stages and those that repeat one of the `known` messages. */
export function warningEvents(view: View, object: KubeObject, known: readonly string[]): Cause[] {
  const current = warningsAbout(view, object).filter(
    (event) =>
      !isOfPastStage(event, object) &&
      !isOfOtherRevision(event, object) &&
      !REPEATS_CONTAINER_STATE.test(messageIn(event)),
  );
  // Repeats are dropped last, or an older Event that the latest has replaced would be shown in its place.
  return causesIn(latest(current).filter((event) => !isRedundant(event, object, known)));
}

/** The Events of an object that is gone. The API server keeps them for an hour by default. */
export function survivingEvents(view: View, { kind, namespace, name }: Subject): Cause[] {
  const events = objectsOrNone(view.objects(eventsAbout(namespace, name)));
  return causesIn(latest(events.filter((event) => stringAt(event, "involvedObject", "kind") === kind)));
}
