import { KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import { stringAt } from "../../model/fields.ts";
import type { Cause, KubeObject, Status, View } from "../../model/index.ts";
import { passed, pending } from "../../model/index.ts";
import type { BuiltInKind } from "./kind.ts";

function phaseOf(claim: KubeObject): string {
  return stringAt(claim, "status", "phase") ?? "Pending";
}

export function claimCauses(claim: KubeObject): Cause[] {
  const [phase, storageClass] = [phaseOf(claim), stringAt(claim, "spec", "storageClassName")];
  return phase === "Bound" ? [] : [{ type: "ClaimNotBound", phase, storageClass }];
}

function claimHealth(claim: KubeObject, view: View): Status {
  const phase = phaseOf(claim);
  if (phase === "Bound") return passed("Bound");
  const unbound = `wanted phase Bound, saw ${phase}`;
  const className = stringAt(claim, "spec", "storageClassName");
  // Once it has a node or a volume, it no longer waits for a consumer.
  const isPlaced =
    stringAt(claim.metadata.annotations, "volume.kubernetes.io/selected-node") || stringAt(claim, "spec", "volumeName");
  if (phase !== "Pending" || !className || isPlaced) return pending(unbound);
  const storageClass = lookUp(view, KINDS.StorageClass, undefined, className);
  if (storageClass.state === "unknown") return pending(`${unbound} (${storageClass.problem.message})`);
  const mode = storageClass.state === "known" ? stringAt(storageClass.value, "volumeBindingMode") : undefined;
  return mode === "WaitForFirstConsumer" ? passed("waits for its first consumer") : pending(unbound);
}

export const PERSISTENT_VOLUME_CLAIM: BuiltInKind = {
  kind: KINDS.PersistentVolumeClaim,
  health: { when: "it is Bound, or waits for its first consumer", judge: claimHealth },
  causes: ({ object }) => claimCauses(object),
  selectedByAllKinds: true,
};
