import type { Kind, KubeObject, Objects, Query, Snapshot, View } from "../model/index.ts";
import { KINDS } from "./kinds.ts";
import { byName } from "./queries.ts";

/** One object by name; `undefined` if it is known to be absent. */
export function lookUp(
  view: View,
  kind: Kind,
  namespace: string | undefined,
  name: string,
  freshness?: Query["freshness"],
): Snapshot<KubeObject | undefined> {
  const snapshot = view.objects({ ...byName(kind, namespace, name), freshness });
  return snapshot.state === "known" ? { ...snapshot, value: snapshot.value.values().next().value } : snapshot;
}

/** For what only adds detail to a verdict, and so does without what it cannot read. */
export function whatIsKnown(snapshot: Snapshot<Objects>): KubeObject[] {
  return snapshot.state === "known" ? [...snapshot.value.values()] : [];
}

export function isKnownAbsent(snapshot: Snapshot<KubeObject | undefined>): boolean {
  return snapshot.state === "known" && snapshot.value === undefined && snapshot.caveat === undefined;
}

/** Absence is also what a misspelt namespace looks like. */
export function doubtAboutNamespace(view: View, namespace: string | undefined): string | undefined {
  const isMissing =
    namespace !== undefined && isKnownAbsent(lookUp(view, KINDS.Namespace, undefined, namespace, "once"));
  return isMissing ? `the namespace ${namespace} does not exist; is it misspelt?` : undefined;
}
