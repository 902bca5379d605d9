import { isCustom, KINDS } from "../kube/kinds.ts";
import { lookUp } from "../kube/look-up.ts";
import { listAt, numberAt, stringAt } from "../model/fields.ts";
import type { Kind, KubeObject, Status, View } from "../model/index.ts";
import { failed, passed, pending } from "../model/index.ts";
import { allTrue, conditionsOf, conditionThatIs, describeCondition, unobserved } from "./conditions.ts";

function hasAddress(object: KubeObject): Status {
  const addresses = listAt(object, "status", "loadBalancer", "ingress").flatMap(
    (entry) => stringAt(entry, "ip") || stringAt(entry, "hostname") || [],
  );
  return addresses[0] ? passed(`address ${addresses[0]}`) : pending("wanted a load balancer address, saw none");
}

function isBound(claim: KubeObject, view: View): Status {
  const phase = stringAt(claim, "status", "phase") ?? "Pending";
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

type Demand = (object: KubeObject, view: View) => Status | undefined;

/** What `--strict` asks beyond a kind's rule, by GroupKind. */
export const STRICT_DEMANDS: ReadonlyMap<string, Demand> = new Map<string, Demand>([
  ["Service", (object) => (stringAt(object, "spec", "type") === "LoadBalancer" ? hasAddress(object) : undefined)],
  ["Ingress.networking.k8s.io", hasAddress],
  ["PersistentVolumeClaim", isBound],
  ["APIService.apiregistration.k8s.io", (object) => allTrue(object, ["Available"])],
]);

/** How controllers commonly report. Nothing, for an object that is not expected to report at all. */
export function byConvention(object: KubeObject, kind: Kind): Status | undefined {
  const reportsGeneration = numberAt(object, "status", "observedGeneration") !== undefined;
  const behind = reportsGeneration ? unobserved(object) : undefined;
  if (behind) return behind;
  const stalled = conditionThatIs(object, "Stalled", "True");
  if (stalled) return failed(describeCondition(stalled));
  const reconciling = conditionThatIs(object, "Reconciling", "True");
  if (reconciling) return pending(describeCondition(reconciling));
  const conditions = conditionsOf(object);
  if (conditions.some(({ type }) => type === "Ready")) return allTrue(object, ["Ready"]);
  if (reportsGeneration) return passed("the status is current");
  const isSettled = ["Reconciling", "Stalled"].some((type) => conditionThatIs(object, type, "False"));
  if (isSettled) return passed("neither Reconciling nor Stalled");
  if (!isCustom(kind) || !kind.hasStatusSubresource) return undefined;
  return pending("wanted a Ready condition or status.observedGeneration, saw neither");
}
