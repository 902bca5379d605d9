/** The address of a LoadBalancer Service or an Ingress. On many clusters, nothing ever assigns one. */

import { warningsAbout } from "../../kube/events.ts";
import { listAt, stringAt, stringsAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { excused, passed, pending } from "../../model/index.ts";
import { isYoungerThan } from "../status.ts";

/** How long a controller is given to show that it has seen a new object. */
const CLAIM_MS = 15_000;
const NO_ADDRESS = "wanted a load balancer address, saw none";

/** The EndpointSlice controller warns of each write that it has to retry, in healthy deploys too. */
function hasWarning(object: KubeObject, view: View): boolean {
  return warningsAbout(view, object).some(
    (event) => stringAt(event, "source", "component") !== "endpoint-slice-controller",
  );
}

export function hasAddress(object: KubeObject, view: View): Status {
  const entries = listAt(object, "status", "loadBalancer", "ingress");
  const [address] = [
    ...entries.flatMap((entry) => stringAt(entry, "ip") || stringAt(entry, "hostname") || []),
    ...stringsAt(object, "spec", "externalIPs"),
  ];
  if (address) return passed(`address ${address}`);
  if (entries.length > 0) return passed("its controller has taken it, and publishes no address");
  const [finalizer] = stringsAt(object, "metadata", "finalizers");
  if (finalizer) return pending(`${NO_ADDRESS}; a controller has claimed it with the finalizer ${finalizer}`);
  if (isYoungerThan(object, view, CLAIM_MS))
    return { ...pending(`${NO_ADDRESS}; a controller has ${CLAIM_MS / 1000}s to claim it`), isSettling: true };
  if (hasWarning(object, view)) return pending(NO_ADDRESS);
  return { ...excused(NO_ADDRESS), message: "no load balancer address, and no controller has claimed it" };
}
