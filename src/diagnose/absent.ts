import { isKind, KINDS } from "../kube/kinds.ts";
import { isNamespaceMissing, objectsOrNone } from "../kube/look-up.ts";
import { allOf } from "../kube/queries.ts";
import type { Cause, Kind, Neighbours, Subject, View } from "../model/index.ts";
import { nearest } from "../text/suggest.ts";
import { survivingEvents } from "./events.ts";

/** A missing chart prefix or suffix is a commoner mistake than a typo, so both are looked for. */
function similarName(view: View, name: string, { query, nameOf }: Neighbours): string | undefined {
  const objects = objectsOrNone(view.objects({ ...query, freshness: "once", needs: "metadata" }));
  const names = [...new Set(objects.flatMap((object) => nameOf(object) ?? []))].filter((other) => other !== name);
  const contains = (whole: string, part: string): boolean => `-${whole}-`.includes(`-${part}-`);
  return nearest(name, names) ?? names.find((other) => contains(other, name) || contains(name, other));
}

export function neighboursOfKind(kind: Kind, namespace: string | undefined): Neighbours {
  return { query: allOf(kind, namespace), nameOf: ({ metadata }) => metadata.name };
}

/** Why a target may not have been found. */
export function absenceCauses(view: View, subject: Subject, neighbours: Neighbours): Cause[] {
  if (isNamespaceMissing(view, subject.namespace)) return [{ type: "NamespaceNotFound", name: subject.namespace }];
  if (subject.selection !== undefined) return [];
  const name = similarName(view, subject.name, neighbours);
  const causes: Cause[] = name === undefined ? [] : [{ type: "SimilarName", kind: subject.kind, name }];
  return [...causes, ...expiryCauses(view, subject)];
}

export function expiryCauses(view: View, subject: Subject): Cause[] {
  return isKind(subject, KINDS.Job) ? [...survivingEvents(view, subject), { type: "JobMayHaveExpired" }] : [];
}
