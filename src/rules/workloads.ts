import { isKind, KINDS } from "../kube/kinds.ts";
import { numberAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { andAlso, failed, passed, pending } from "../model/index.ts";
import { allTrue, conditionThatIs, reasonAndMessage, unobserved } from "./conditions.ts";

interface Counts {
  readonly noun: string;
  readonly wanted: number;
  readonly existing: number;
  readonly ready: number;
  readonly available: number;
  readonly updated: number;
  /** Fewer than `wanted` where the strategy leaves some as they are. */
  readonly dueForUpdate: number;
}

function counter(object: KubeObject, name: string): number {
  return numberAt(object, "status", name) ?? 0;
}

function matchCounts({ noun, wanted, existing, ready, available, updated, dueForUpdate }: Counts): Status {
  const readiness = `${ready} of ${wanted} ${noun} ready`;
  const outdated = updated < dueForUpdate ? `${updated} of ${dueForUpdate} ${noun} updated` : undefined;
  if (ready < wanted) return pending(outdated ? `${readiness}, ${updated} of ${dueForUpdate} updated` : readiness);
  if (outdated) return pending(outdated);
  if (existing !== wanted) {
    const surplus =
      dueForUpdate === wanted && updated < existing ? `${existing - updated} of them old` : `${ready} ready`;
    return pending(`${existing} ${noun} for ${wanted} wanted, ${surplus}`);
  }
  if (ready > wanted) return pending(readiness);
  if (updated > wanted) return pending(`${updated} of ${wanted} ${noun} updated`);
  return available === wanted ? passed(readiness) : pending(`${available} of ${wanted} ${noun} available`);
}

function matchReplicas(workload: KubeObject, dueForUpdate: (wanted: number) => number): Status {
  const wanted = numberAt(workload, "spec", "replicas") ?? 1;
  return (
    unobserved(workload) ??
    matchCounts({
      noun: "replicas",
      wanted,
      existing: counter(workload, "replicas"),
      ready: counter(workload, "readyReplicas"),
      available: counter(workload, "availableReplicas"),
      updated: counter(workload, "updatedReplicas"),
      dueForUpdate: dueForUpdate(wanted),
    })
  );
}

export function updatesOnDelete(workload: KubeObject): boolean {
  return stringAt(workload, "spec", "updateStrategy", "type") === "OnDelete";
}

export function partitionOf(statefulSet: KubeObject): number {
  return numberAt(statefulSet, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
}

export function deployment(object: KubeObject): Status {
  const counts = matchReplicas(object, (wanted) => wanted);
  return andAlso(counts, () => allTrue(object, ["Available"]));
}

export function replicaSet(object: KubeObject): Status {
  return matchReplicas(object, () => 0);
}

export function statefulSet(object: KubeObject): Status {
  return matchReplicas(object, (wanted) => (updatesOnDelete(object) ? 0 : Math.max(wanted - partitionOf(object), 0)));
}

export function daemonSet(object: KubeObject): Status {
  const wanted = counter(object, "desiredNumberScheduled");
  return (
    unobserved(object) ??
    matchCounts({
      noun: "pods",
      wanted,
      existing: counter(object, "currentNumberScheduled"),
      ready: counter(object, "numberReady"),
      available: counter(object, "numberAvailable"),
      updated: counter(object, "updatedNumberScheduled"),
      dueForUpdate: updatesOnDelete(object) ? 0 : wanted,
    })
  );
}

/** How a Job has ended, if it has. */
export function jobEnding(object: KubeObject): Status | undefined {
  const failure = conditionThatIs(object, "Failed", "True");
  if (failure) return failed(`the Job failed: ${reasonAndMessage(failure)}`);
  return conditionThatIs(object, "Complete", "True") && { ...passed("complete"), finished: true };
}

export function job(object: KubeObject): Status {
  const progress = [
    `${counter(object, "succeeded")} of ${numberAt(object, "spec", "completions") ?? 1} completions`,
    ...["active", "failed"].flatMap((name) => (counter(object, name) > 0 ? `${counter(object, name)} ${name}` : [])),
    ...(valueAt(object, "spec", "suspend") === true ? ["suspended"] : []),
  ];
  return jobEnding(object) ?? pending(`not Complete: ${progress.join(", ")}`);
}

/** What a Pod's status says of the Pod as a whole, such as `Evicted` and why. */
export function statusWords(object: KubeObject): string[] {
  return ["reason", "message"].flatMap((field) => stringAt(object, "status", field) || []);
}

export function pod(object: KubeObject): Status {
  const phase = stringAt(object, "status", "phase");
  if (phase === "Succeeded") return { ...passed("succeeded"), finished: true };
  if (phase === "Failed") return failed(["the Pod failed", ...statusWords(object)].join(": "));
  const conditions = allTrue(object, ["Initialized", "ContainersReady", "Ready"]);
  return conditions.state === "passed" ? passed("ready") : pending(`${phase ?? "Pending"}; ${conditions.message}`);
}

export function hasSucceeded(object: KubeObject): boolean {
  if (isKind(object, KINDS.Job)) return jobEnding(object)?.finished === true;
  return isKind(object, KINDS.Pod) && !object.metadata.deletionTimestamp && pod(object).finished === true;
}
