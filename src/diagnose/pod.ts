import { KINDS } from "../kube/kinds.ts";
import { isKnownAbsent, lookUp } from "../kube/look-up.ts";
import { listAt, stringAt } from "../model/fields.ts";
import type { KubeObject, View } from "../model/index.ts";
import { conditionThatIs } from "../rules/conditions.ts";
import { containersOf } from "../rules/pods.ts";
import { statusWords } from "../rules/workloads.ts";
import { type Clue, gistOf } from "./clue.ts";
import { containerClues } from "./container.ts";
import { stripErrorPrefixes } from "./error-prefixes.ts";
import { warningsAbout } from "./events.ts";

export function describeClaim(claim: KubeObject): string {
  const className = stringAt(claim, "spec", "storageClassName");
  const phase = stringAt(claim, "status", "phase") ?? "Pending";
  return `not bound (${phase}), with ${className ? `storage class "${className}"` : "no storage class"}`;
}

function claimClues(view: View, pod: KubeObject): Clue[] {
  const names = listAt(pod, "spec", "volumes").flatMap(
    (volume) => stringAt(volume, "persistentVolumeClaim", "claimName") ?? [],
  );
  return names.flatMap((name) => {
    const snapshot = lookUp(view, KINDS.PersistentVolumeClaim, pod.metadata.namespace, name);
    if (isKnownAbsent(snapshot)) return { text: `PersistentVolumeClaim "${name}" does not exist`, about: pod };
    const claim = snapshot.state === "known" ? snapshot.value : undefined;
    if (!claim || stringAt(claim, "status", "phase") === "Bound") return [];
    return [{ text: describeClaim(claim) }, ...warningsAbout(view, claim, [])].map((clue) => ({
      ...clue,
      about: claim,
    }));
  });
}

function ownClues(pod: KubeObject): Clue[] {
  const unscheduled = conditionThatIs(pod, "PodScheduled", "False");
  const text = unscheduled
    ? `cannot be scheduled (${unscheduled.reason}): ${stripErrorPrefixes(unscheduled.message ?? "")}`
    : statusWords(pod).join(": ");
  return [...(text ? [{ text, gist: gistOf(text, pod) }] : []), ...containerClues(pod)];
}

function describeProgress(pod: KubeObject): string {
  const waiting = containersOf(pod).find((container) => container.waiting);
  if (waiting) return `${waiting.title} is in ${waiting.waiting?.reason}`;
  const phase = stringAt(pod, "status", "phase") ?? "Pending";
  if (phase === "Pending" && !stringAt(pod, "spec", "nodeName")) return "not scheduled to a node yet";
  // A readiness gate, or a node that has stopped reporting.
  const why = conditionThatIs(pod, "Ready", "False")?.message;
  return `${phase}, and not ready${why ? `: ${why}` : ""}`;
}

/** Why a Pod is not ready, or has failed; nothing for one that is doing well. */
export function podClues(view: View, pod: KubeObject): Clue[] {
  const phase = stringAt(pod, "status", "phase") ?? "Pending";
  if (phase === "Succeeded" || (phase !== "Failed" && conditionThatIs(pod, "Ready", "True"))) return [];
  const own = ownClues(pod);
  const known = own.map(({ text }) => text);
  const told = [...own, ...warningsAbout(view, pod, known)].map((clue) => ({ ...clue, about: pod }));
  const clues = [...told, ...(phase === "Pending" ? claimClues(view, pod) : [])];
  return clues.length > 0 ? clues : [{ text: describeProgress(pod), about: pod }];
}
