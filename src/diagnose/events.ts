import { isKind, KINDS } from "../kube/kinds.ts";
import { whatIsKnown } from "../kube/look-up.ts";
import { eventsAbout } from "../kube/queries.ts";
import { stringAt } from "../model/fields.ts";
import type { KubeObject, Subject, View } from "../model/index.ts";
import { containersOf } from "../rules/pods.ts";
import { type Clue, gistOf } from "./clue.ts";
import { isQueued } from "./container.ts";
import { stripErrorPrefixes } from "./error-prefixes.ts";

const MOST_EVENTS = 3;

const BEFORE_CONTAINERS = new Set(["FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "NetworkNotReady"]);
/** Events that only repeat a container's state. */
const ECHO = /^(Error: (ErrImage\w+|ImagePullBackOff|InvalidImageName)$|Back-off restarting failed container)/;
/** What an Event puts before the words that a status has too. */
const LEAD_IN = /^(Error( creating)?|Failed to pull image "[^"]*"): /;

function timeOf(event: KubeObject): string {
  const times = [["series", "lastObservedTime"], ["lastTimestamp"], ["eventTime"], ["metadata", "creationTimestamp"]];
  return times.map((path) => stringAt(event, ...path)).find(Boolean) ?? "";
}

/** The latest Event of each sort, newest first. Within a reason, the first word tells a liveness probe from the others. */
function latest(events: KubeObject[]): KubeObject[] {
  const bySort = new Map<string, KubeObject>();
  for (const event of events.sort((a, b) => Date.parse(timeOf(b)) - Date.parse(timeOf(a)))) {
    const sort = `${stringAt(event, "reason")} ${/^[A-Za-z]*/.exec(messageIn(event))}`;
    if (!bySort.has(sort)) bySort.set(sort, event);
  }
  return [...bySort.values()].slice(0, MOST_EVENTS);
}

function messageIn(event: KubeObject): string {
  return stripErrorPrefixes(stringAt(event, "message") ?? "");
}

function describe(event: KubeObject): string {
  return `event ${stringAt(event, "reason")}: ${messageIn(event)}`;
}

/** A Pod keeps the warnings of each stage that it had trouble with, long after it has got past that stage. */
function isOvercome(event: KubeObject, object: KubeObject): boolean {
  if (!isKind(object, KINDS.Pod)) return false;
  const containers = containersOf(object);
  const reason = stringAt(event, "reason") ?? "";
  if (reason === "FailedScheduling") return Boolean(stringAt(object, "spec", "nodeName"));
  if (BEFORE_CONTAINERS.has(reason)) return !containers.every(isQueued);
  const name = /\{(.+)\}/.exec(stringAt(event, "involvedObject", "fieldPath") ?? "")?.[1];
  const container = containers.find((each) => each.name === name);
  if (!container) return false;
  // `Failed` is about pulling its image or making the container, and then it has never run.
  return (
    container.ready || (reason === "Failed" && (container.running || container.waiting?.reason === "CrashLoopBackOff"))
  );
}

function isKnown(event: KubeObject, object: KubeObject, known: readonly string[]): boolean {
  const message = messageIn(event);
  if (ECHO.test(message)) return true;
  const said = gistOf(message.replace(LEAD_IN, ""), object);
  return known.some((text) => gistOf(text, object).includes(said));
}

/** The object's recent warnings, but for those that it has got over and those that say what is known already. */
export function warningsAbout(view: View, object: KubeObject, known: readonly string[]): Clue[] {
  const { namespace, name, uid } = object.metadata;
  const events = whatIsKnown(view.objects({ ...eventsAbout(namespace, name), fieldSelector: "type=Warning" })).filter(
    (event) =>
      stringAt(event, "involvedObject", "kind") === object.kind &&
      (stringAt(event, "involvedObject", "uid") ?? uid) === uid,
  );
  const news = events.filter((event) => !isOvercome(event, object) && !isKnown(event, object, known));
  return latest(news).map((event) => ({ text: describe(event), gist: gistOf(describe(event), object) }));
}

/** Events outlive their object by an hour or so. */
export function survivingEvents(view: View, { kind, namespace, name }: Subject): Clue[] {
  const events = whatIsKnown(view.objects(eventsAbout(namespace, name)));
  return latest(events.filter((event) => stringAt(event, "involvedObject", "kind") === kind)).map((event) => ({
    text: describe(event),
  }));
}
