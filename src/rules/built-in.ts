import { stringAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";
import { allTrue } from "./conditions.ts";
import { service } from "./service.ts";
import { daemonSet, deployment, job, pod, replicaSet, statefulSet } from "./workloads.ts";

type BuiltInRule = (object: KubeObject, view: View, strict: boolean) => Status;

function namespace(object: KubeObject): Status {
  const phase = stringAt(object, "status", "phase");
  return phase === "Active" ? passed("Active") : pending(`wanted phase Active, saw ${phase ?? "none"}`);
}

export function readyCondition(object: KubeObject): Status {
  return allTrue(object, ["Ready"]);
}

/** By GroupKind. */
export const BUILT_IN_RULES: ReadonlyMap<string, BuiltInRule> = new Map<string, BuiltInRule>([
  ["Namespace", namespace],
  ["Pod", pod],
  ["Service", service],
  ["Deployment.apps", deployment],
  ["ReplicaSet.apps", replicaSet],
  ["StatefulSet.apps", statefulSet],
  ["DaemonSet.apps", daemonSet],
  ["Job.batch", job],
  ["CustomResourceDefinition.apiextensions.k8s.io", (object) => allTrue(object, ["Established"])],
  ["Airway.yoke.cd", readyCondition],
  ["Flight.yoke.cd", readyCondition],
  ["ClusterFlight.yoke.cd", readyCondition],
]);
