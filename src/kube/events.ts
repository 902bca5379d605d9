/** Reading Events. */

import { stringAt } from "../model/fields.ts";
import type { KubeObject, View } from "../model/index.ts";
import { objectsOrNone } from "./look-up.ts";
import { eventsAbout } from "./queries.ts";

export function warningsAbout(view: View, { kind, metadata: { namespace, name, uid } }: KubeObject): KubeObject[] {
  return objectsOrNone(view.objects({ ...eventsAbout(namespace, name), fieldSelector: "type=Warning" })).filter(
    (event) =>
      stringAt(event, "involvedObject", "kind") === kind && (stringAt(event, "involvedObject", "uid") ?? uid) === uid,
  );
}

/** When it last happened, in milliseconds since 1970. */
export function timeOf(event: KubeObject): number {
  const times = [["series", "lastObservedTime"], ["lastTimestamp"], ["eventTime"], ["metadata", "creationTimestamp"]];
  return Date.parse(times.map((path) => stringAt(event, ...path)).find(Boolean) ?? "");
}

/** The name in a field path such as `spec.containers{app}`. */
export function containerNamedIn(event: KubeObject): string | undefined {
  return /\{(.+)\}/.exec(stringAt(event, "involvedObject", "fieldPath") ?? "")?.[1];
}
