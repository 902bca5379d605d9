import { isCustom, KINDS } from "../../kube/kinds.ts";
import { keyOf } from "../../kube/queries.ts";
import { listAt, stringAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { andAlso, excused, passed, pending, unread } from "../../model/index.ts";
import { counted } from "../../text/phrases.ts";
import { isLivePod } from "../workloads.ts";
import { endpointsIn, readyEndpointsIn, slicesOf } from "./endpoints.ts";
import type { BuiltInKind, Found } from "./kind.ts";
import { hasAddress } from "./load-balancer.ts";
import { onlyCurrentPods, withoutOldPods } from "./old-pods.ts";
import { NO_ENDPOINT, pendingOnOldSelector, selectedPods, selectorText, whyEmpty } from "./service-selector.ts";

const NO_SLICE = pending("0 EndpointSlices, and at least 1 wanted");
const NONE_READY = passed("has an EndpointSlice, but no ready endpoint");

export function isExternalName(service: KubeObject | undefined): boolean {
  return stringAt(service, "spec", "type") === "ExternalName";
}

function bySlices(service: KubeObject, view: View, judge: (slices: readonly KubeObject[]) => Status): Status {
  if (isExternalName(service)) return passed("an ExternalName needs no endpoints");
  const slices = slicesOf(view, service.metadata);
  if (slices.state !== "known") return unread(slices);
  return slices.caveat ? { ...NO_SLICE, warning: slices.caveat } : judge(slices.value);
}

function someReady(slices: readonly KubeObject[]): Status | undefined {
  const { length } = slices.flatMap(readyEndpointsIn);
  return length > 0 ? passed(counted(length, "ready endpoint")) : undefined;
}

function hasSlice(service: KubeObject, slices: readonly KubeObject[]): Status {
  if (slices.length === 0) return NO_SLICE;
  const selector = selectorText(service);
  const isEmpty = slices.flatMap(endpointsIn).length === 0;
  const why = selector && isEmpty ? `: its selector ${selector} matches no running Pod` : "";
  const warning = `Service ${keyOf(service.metadata)} has no ready endpoint${why}${selector && " (--strict waits for one)"}`;
  return someReady(slices) ?? { ...NONE_READY, warning };
}

/** A slice leaves out a port whose named `targetPort` is not on its Pods, and still calls them ready. */
function unresolvedPort(service: KubeObject, slices: readonly KubeObject[]): Status | undefined {
  const nameOf = (port: unknown): string => stringAt(port, "name") ?? "";
  const served = slices.flatMap((slice) => (readyEndpointsIn(slice).length > 0 ? listAt(slice, "ports") : []));
  const target = listAt(service, "spec", "ports")
    .filter((port) => !served.map(nameOf).includes(nameOf(port)))
    .map((port) => stringAt(port, "targetPort"))
    .find(Boolean);
  return target ? pending(`its targetPort "${target}" is not the name of a port on any of its ready Pods`) : undefined;
}

function hasEndpoint(service: KubeObject, slices: readonly KubeObject[], view: View, { isSelected }: Found): Status {
  const ready = someReady(slices);
  // With no selector, whoever writes the slices decides what is in them.
  if (!selectorText(service) && slices.length > 0) return ready ?? NONE_READY;
  const owner = isSelected ? service.metadata.ownerReferences?.find(isCustom) : undefined;
  if (owner) return ready ?? excused(NO_ENDPOINT, `that is up to its owner, ${owner.kind} ${owner.name}`);
  if (ready) {
    const podNames = slices.flatMap(readyEndpointsIn).flatMap((each) => stringAt(each, "targetRef", "name") ?? []);
    return pendingOnOldSelector(service, view, podNames) ?? unresolvedPort(service, slices) ?? ready;
  }
  const endpoints = slices.flatMap(endpointsIn);
  const isEmpty = endpoints.every((endpoint) => valueAt(endpoint, "conditions", "terminating") === true);
  const unready = pending(
    endpoints.length > 0 ? `0 of ${counted(endpoints.length, "endpoint")} ready, and at least 1 wanted` : NO_ENDPOINT,
  );
  return (isEmpty ? whyEmpty(service, view) : undefined) ?? (slices.length === 0 ? NO_SLICE : unready);
}

export const SERVICE: BuiltInKind = {
  kind: KINDS.Service,
  readyWhen: "it has an EndpointSlice",
  status: (service, view) => bySlices(service, view, (slices) => hasSlice(service, slices)),
  health: {
    when: "it has a ready endpoint for each port, and an address if it is a LoadBalancer, unless nothing will supply them",
    judge: (service, view, found) =>
      andAlso(
        bySlices(service, view, (slices) => hasEndpoint(service, slices, view, found)),
        () => (stringAt(service, "spec", "type") === "LoadBalancer" ? hasAddress(service, view) : undefined),
      ),
  },
  selectedPods(service, view) {
    // Charts often give their tests the labels of their servers.
    const isServer = (pod: KubeObject): boolean =>
      isLivePod(pod) && stringAt(pod, "spec", "restartPolicy") === "Always";
    return { pods: onlyCurrentPods(selectedPods(service, view)?.filter(isServer) ?? [], view) };
  },
  causes({ object: service }, view, causesOfPod) {
    const selector = selectorText(service);
    if (!selector) return [{ type: "NoSelector" }];
    const pods = selectedPods(service, view);
    if (pods?.length === 0) return [{ type: "SelectorMatchesNothing", selector }];
    // The trouble of a Pod that is being replaced is not that of this deploy.
    return withoutOldPods(pods ?? [], view).flatMap(causesOfPod);
  },
  selectedByDefault: true,
};
