import { isKind, KINDS } from "../kube/kinds.ts";
import { doubtAboutNamespace } from "../kube/look-up.ts";
import { allOf } from "../kube/queries.ts";
import type { Kind, Objects, Subject, View } from "../model/index.ts";
import { nearest } from "../text/nearest.ts";
import type { Clue } from "./clue.ts";
import { survivingEvents } from "./events.ts";

/** A chart's prefix or suffix is a commoner slip than a typo. */
function nearName(name: string, objects: Objects): string | undefined {
  const names = Array.from(objects.values(), ({ metadata }) => metadata.name).filter((other) => other !== name);
  const contains = (whole: string, part: string): boolean => `-${whole}-`.includes(`-${part}-`);
  return nearest(name, names) ?? names.find((other) => contains(other, name) || contains(name, other));
}

export function absenceClues(view: View, kind: Kind, subject: Subject): Clue[] {
  const doubt = doubtAboutNamespace(view, subject.namespace);
  if (doubt) return [{ text: doubt }];
  if (subject.selection !== undefined) return [];
  const others = view.objects({ ...allOf(kind, subject.namespace), freshness: "once" });
  const near = others.state === "known" ? nearName(subject.name, others.value) : undefined;
  const clues = near === undefined ? [] : [{ text: `${kind.kind} "${near}" exists; is that the one meant?` }];
  if (!isKind(kind, KINDS.Job)) return clues;
  const ttl = { text: "a Job with ttlSecondsAfterFinished is removed soon after it ends, and may have run already" };
  return [...clues, ...survivingEvents(view, subject), ttl];
}
