import { isKind, KINDS } from "../kube/kinds.ts";
import { isNamespaceMissing, objectsOrNone } from "../kube/look-up.ts";
import { allOf } from "../kube/queries.ts";
import type { Cause, Kind, KubeObject, Subject, View } from "../model/index.ts";
import { nearest } from "../text/nearest.ts";
import { survivingEvents } from "./events.ts";

/** A missing chart prefix or suffix is a commoner mistake than a typo, so both are looked for. */
function similarName(name: string, objects: readonly KubeObject[]): string | undefined {
  const names = objects.map(({ metadata }) => metadata.name).filter((other) => other !== name);
  const contains = (whole: string, part: string): boolean => `-${whole}-`.includes(`-${part}-`);
  return nearest(name, names) ?? names.find((other) => contains(other, name) || contains(name, other));
}

/** Why a target may not have been found. */
export function absenceCauses(view: View, kind: Kind, subject: Subject): Cause[] {
  if (isNamespaceMissing(view, subject.namespace)) return [{ type: "NamespaceNotFound", name: subject.namespace }];
  if (subject.selection !== undefined) return [];
  const others = objectsOrNone(
    view.objects({ ...allOf(kind, subject.namespace), freshness: "once", needs: "metadata" }),
  );
  const name = similarName(subject.name, others);
  const causes: Cause[] = name === undefined ? [] : [{ type: "SimilarName", kind: kind.kind, name }];
  return isKind(kind, KINDS.Job)
    ? [...causes, ...survivingEvents(view, subject), { type: "JobMayHaveExpired" }]
    : causes;
}
