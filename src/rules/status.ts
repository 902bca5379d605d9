/** Requirements that several rules share. */

import { conditionsOf, describeCondition } from "../kube/conditions.ts";
import { fieldsAt, listAt, numberAt, stringAt } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";

/** Passes when each of the conditions is True. Otherwise it describes the first that is not. */
export function allTrue(object: KubeObject, types: readonly string[]): Status {
  const conditions = conditionsOf(object);
  for (const type of types) {
    const condition = conditions.find((each) => each.type === type);
    if (!condition) return pending(`wanted ${type} to be True, but there is no such condition yet`);
    if (condition.staleAt !== undefined) {
      const wanted = object.metadata.generation ?? 0;
      return pending(`${type} is stale: it is about generation ${condition.staleAt}, and the spec is at ${wanted}`);
    }
    if (condition.status !== "True") return pending(describeCondition(condition));
  }
  return passed(`${types.join(", ")} ${types.length === 1 ? "is" : "are"} True`);
}

export function readyCondition(object: KubeObject): Status {
  return allTrue(object, ["Ready"]);
}

/** Pending if `status.observedGeneration` is not the object's generation; otherwise nothing. */
export function unobserved(object: KubeObject): Status | undefined {
  const [seen, wanted] = [numberAt(object, "status", "observedGeneration") ?? 0, object.metadata.generation ?? 0];
  if (seen !== wanted) {
    return pending(
      `the spec is at generation ${wanted}, and the controller has observed ${seen > 0 ? seen : "none yet"}`,
    );
  }
  // A manifest that was never applied has no generation either, and its absent counters would all match.
  return Object.keys(fieldsAt(object, "status")).length > 0 ? undefined : pending("wanted a status, saw none");
}

export function hasLoadBalancerAddress(object: KubeObject): Status {
  const [address] = listAt(object, "status", "loadBalancer", "ingress").flatMap(
    (entry) => stringAt(entry, "ip") || stringAt(entry, "hostname") || [],
  );
  return address ? passed(`address ${address}`) : pending("wanted a load balancer address, saw none");
}
