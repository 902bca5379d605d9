import { KINDS } from "../../kube/kinds.ts";
import { byLabel, keyOf } from "../../kube/queries.ts";
import { fieldsAt, listAt, stringAt, textAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { andAlso, passed, pending, unread } from "../../model/index.ts";
import { counted } from "../../text/counted.ts";
import { hasLoadBalancerAddress } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

function selectorPairs(service: KubeObject): [label: string, value: string][] {
  const selector = fieldsAt(service, "spec", "selector");
  return Object.keys(selector).map((label) => [label, textAt(selector, label)]);
}

function selectorText(service: KubeObject): string {
  return selectorPairs(service)
    .map((pair) => pair.join("="))
    .join(",");
}

/** The slices of a deleted Service of the same name stay until they are garbage collected. */
function isOfEarlierService(slice: KubeObject, { metadata }: KubeObject): boolean {
  const owner = slice.metadata.ownerReferences?.find(({ kind }) => kind === "Service");
  return Boolean(owner?.uid && metadata.uid && owner.uid !== metadata.uid);
}

function status(service: KubeObject, view: View): Status {
  if (stringAt(service, "spec", "type") === "ExternalName") return passed("an ExternalName needs no endpoints");
  const { namespace, name } = service.metadata;
  const snapshot = view.objects(byLabel(KINDS.EndpointSlice, namespace, "kubernetes.io/service-name", name));
  if (snapshot.state !== "known") return unread(snapshot);
  const slices = [...snapshot.value.values()].filter((slice) => !isOfEarlierService(slice, service));
  if (slices.length === 0) return { ...pending("0 EndpointSlices, and at least 1 wanted"), warning: snapshot.caveat };

  const endpoints = slices.flatMap((slice) => listAt(slice, "endpoints"));
  // The API says that an endpoint with no `ready` condition is to be taken as ready.
  const ready = endpoints.filter((endpoint) => valueAt(endpoint, "conditions", "ready") !== false).length;
  if (ready > 0) return passed(counted(ready, "ready endpoint"));
  const selector = selectorText(service);
  const why = selector && endpoints.length === 0 ? `: its selector ${selector} matches no running Pod` : "";
  return {
    ...passed("has an EndpointSlice, but no ready endpoint"),
    missing: selector ? `0 of ${counted(endpoints.length, "endpoint")} ready, and at least 1 wanted` : undefined,
    warning: `Service ${keyOf(service.metadata)} has no ready endpoint${why}${selector && " (--strict waits for one)"}`,
  };
}

export const SERVICE: BuiltInKind = {
  kind: KINDS.Service,
  readyWhen: "it has an EndpointSlice",
  status,
  health: {
    when: "it has a ready endpoint, and an address if it is a LoadBalancer",
    judge: (service, view) =>
      andAlso(status(service, view), () =>
        stringAt(service, "spec", "type") === "LoadBalancer" ? hasLoadBalancerAddress(service) : undefined,
      ),
  },
  causes({ object: service }, view, causesOfPod) {
    const pairs = selectorPairs(service);
    if (!pairs[0]) return [{ type: "NoSelector" }];
    const snapshot = view.objects(byLabel(KINDS.Pod, service.metadata.namespace, ...pairs[0]));
    if (snapshot.state !== "known" || snapshot.caveat) return [];
    const pods = [...snapshot.value.values()].filter(({ metadata }) =>
      pairs.every(([label, value]) => stringAt(metadata.labels, label) === value),
    );
    if (pods.length > 0) return pods.flatMap(causesOfPod);
    return [{ type: "SelectorMatchesNothing", selector: selectorText(service) }];
  },
  selectedByDefault: true,
};
