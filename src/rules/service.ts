import { KINDS } from "../kube/kinds.ts";
import { byLabel, keyOf } from "../kube/queries.ts";
import { fieldsAt, listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { passed, pending, unread } from "../model/index.ts";
import { counted } from "../text/counted.ts";

export function selectorPairs(service: KubeObject): [label: string, value: string][] {
  return Object.entries(fieldsAt(service, "spec", "selector")).map(([label, value]) => [label, String(value)]);
}

export function describePairs(pairs: readonly (readonly [string, string])[]): string {
  return pairs.map((pair) => pair.join("=")).join(",");
}

/** The slices of an earlier Service of the same name linger until they are collected. */
function isLeftOver(slice: KubeObject, { metadata }: KubeObject): boolean {
  const owner = slice.metadata.ownerReferences?.find(({ kind }) => kind === "Service");
  return Boolean(owner?.uid && metadata.uid && owner.uid !== metadata.uid);
}

export function service(object: KubeObject, view: View, strict: boolean): Status {
  if (stringAt(object, "spec", "type") === "ExternalName") return passed("an ExternalName needs no endpoints");
  const { namespace, name } = object.metadata;
  const snapshot = view.objects(byLabel(KINDS.EndpointSlice, namespace, "kubernetes.io/service-name", name));
  if (snapshot.state !== "known") return unread(snapshot);
  const slices = [...snapshot.value.values()].filter((slice) => !isLeftOver(slice, object));
  if (slices.length === 0) return { ...pending("0 EndpointSlices, and at least 1 wanted"), warning: snapshot.caveat };

  const endpoints = slices.flatMap((slice) => listAt(slice, "endpoints"));
  // The API asks that an endpoint which does not say be taken as ready.
  const ready = endpoints.filter((endpoint) => valueAt(endpoint, "conditions", "ready") !== false).length;
  if (ready > 0) return passed(counted(ready, "ready endpoint"));
  const selector = describePairs(selectorPairs(object));
  if (strict && selector) return pending(`0 of ${counted(endpoints.length, "endpoint")} ready, and at least 1 wanted`);
  const why = selector && endpoints.length === 0 ? `: its selector ${selector} matches no running Pod` : "";
  return {
    ...passed("has an EndpointSlice, but no ready endpoint"),
    warning: `Service ${keyOf(object.metadata)} has no ready endpoint${why}${selector && " (--strict waits for one)"}`,
  };
}
