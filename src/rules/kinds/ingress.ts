import { KINDS } from "../../kube/kinds.ts";
import { isKnownAbsent, lookUp } from "../../kube/look-up.ts";
import { listAt, numberAt, stringAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, View } from "../../model/index.ts";
import { misconfigured } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";
import { hasAddress } from "./load-balancer.ts";
import { isExternalName } from "./service.ts";

function backendsOf(ingress: KubeObject): unknown[] {
  const paths = listAt(ingress, "spec", "rules").flatMap((rule) => listAt(rule, "http", "paths"));
  return [valueAt(ingress, "spec", "defaultBackend"), ...paths.map((path) => valueAt(path, "backend"))];
}

function faultOf(backend: unknown, { metadata }: KubeObject, view: View): string | undefined {
  const name = stringAt(backend, "service", "name");
  const port = stringAt(backend, "service", "port", "name") || numberAt(backend, "service", "port", "number");
  // With this port, the AWS Load Balancer Controller takes the name for that of an action, not of a Service.
  if (!name || port === "use-annotation") return undefined;
  const service = lookUp(view, KINDS.Service, metadata.namespace, name);
  if (isKnownAbsent(service)) return `its backend Service ${name} does not exist`;
  // An ExternalName need not list its ports.
  if (service.state !== "known" || !service.value || isExternalName(service.value)) return undefined;
  const field = typeof port === "string" ? "name" : "port";
  const hasPort = listAt(service.value, "spec", "ports").some((each) => valueAt(each, field) === port);
  return hasPort ? undefined : `its backend Service ${name} has no port ${port}`;
}

export const INGRESS: BuiltInKind = {
  kind: KINDS.Ingress,
  health: {
    when: "the Services and ports of its backends exist, and it has an address, unless nothing will supply one",
    judge(ingress, view) {
      const faults = new Set(backendsOf(ingress).flatMap((backend) => faultOf(backend, ingress, view) ?? []));
      return faults.size > 0 ? misconfigured(ingress, view, [...faults].join("; ")) : hasAddress(ingress, view);
    },
  },
  selectedAsKnown: true,
};
