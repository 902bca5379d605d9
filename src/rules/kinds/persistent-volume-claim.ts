import { conditionThatIs, describeCondition } from "../../kube/conditions.ts";
import { warningsAbout } from "../../kube/events.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isKnownAbsent, lookUp, objectsOrNone } from "../../kube/look-up.ts";
import { allOf } from "../../kube/queries.ts";
import { listAt, stringAt } from "../../model/fields.ts";
import type { Cause, KubeObject, Status, View } from "../../model/index.ts";
import { degraded, excused, knownValue, passed, pending } from "../../model/index.ts";
import { misconfigured } from "../status.ts";
import { isTerminatedPod } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

function phaseOf(claim: KubeObject): string {
  return stringAt(claim, "status", "phase") ?? "Pending";
}

export function claimCauses(claim: KubeObject): Cause[] {
  const [phase, storageClass] = [phaseOf(claim), stringAt(claim, "spec", "storageClassName")];
  return phase === "Bound" ? [] : [{ type: "ClaimNotBound", phase, storageClass }];
}

function failedResize(claim: KubeObject): Status | undefined {
  const error = ["ControllerResizeError", "NodeResizeError"].flatMap(
    (type) => conditionThatIs(claim, type, "True") ?? [],
  );
  const progress = stringAt(claim, "status", "allocatedResourceStatuses", "storage") ?? "";
  // Kubernetes 1.31 renamed `ControllerResizeFailed` and `NodeResizeFailed` to end in `Infeasible`.
  const why = error[0] ? describeCondition(error[0]) : /(Failed|Infeasible)$/.test(progress) && progress;
  return why ? degraded(`Bound, but its resize has failed: ${why}`) : undefined;
}

function isMounted({ metadata }: KubeObject, view: View): boolean {
  return objectsOrNone(view.objects(allOf(KINDS.Pod, metadata.namespace)))
    .flatMap((pod) => (isTerminatedPod(pod) ? [] : listAt(pod, "spec", "volumes")))
    .some((volume) => stringAt(volume, "persistentVolumeClaim", "claimName") === metadata.name);
}

function claimHealth(claim: KubeObject, view: View): Status {
  const phase = phaseOf(claim);
  if (phase === "Bound") return failedResize(claim) ?? passed("Bound");
  const unbound = `wanted phase Bound, saw ${phase}`;
  if (phase === "Lost") return degraded(unbound);
  const annotation = (name: string): string | undefined => claim.metadata.annotations?.[`volume.kubernetes.io/${name}`];
  const className = stringAt(claim, "spec", "storageClassName");
  // Once it has a node or a volume, it no longer waits for a consumer.
  const isPlaced = annotation("selected-node") || stringAt(claim, "spec", "volumeName");
  if (!className || isPlaced) return pending(unbound);
  const storageClass = lookUp(view, KINDS.StorageClass, undefined, className);
  if (storageClass.state === "unknown") {
    // A claim gets its provisioner only once there is nothing left to wait for.
    const isWanted =
      annotation("storage-provisioner") || isMounted(claim, view) || warningsAbout(view, claim).length > 0;
    const message = "not bound, but no Pod is known to mount it, and its class may wait for one";
    return isWanted ? pending(unbound) : { ...excused(unbound), message };
  }
  if (isKnownAbsent(storageClass))
    return misconfigured(claim, view, `${unbound}; its StorageClass ${className} does not exist`);
  const mode = stringAt(knownValue(storageClass), "volumeBindingMode");
  return mode === "WaitForFirstConsumer" ? passed("waits for its first consumer") : pending(unbound);
}

export const PERSISTENT_VOLUME_CLAIM: BuiltInKind = {
  kind: KINDS.PersistentVolumeClaim,
  health: { when: "it is Bound and no resize has failed, or waits for its first consumer", judge: claimHealth },
  causes: ({ object }) => claimCauses(object),
  selectedAsKnown: true,
};
