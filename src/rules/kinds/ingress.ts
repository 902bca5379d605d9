import { KINDS } from "../../kube/kinds.ts";
import { hasLoadBalancerAddress } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const INGRESS: BuiltInKind = {
  kind: KINDS.Ingress,
  health: { when: "it has an address", judge: hasLoadBalancerAddress },
  selectedByAllKinds: true,
};
