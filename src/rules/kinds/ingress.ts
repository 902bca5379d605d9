import { KINDS } from "../../kube/kinds.ts";
import { hasLoadBalancerAddress } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const INGRESS: BuiltInKind = {
  kind: KINDS.Ingress,
  readyWhen: "it has an address",
  strict: hasLoadBalancerAddress,
  selectedByAllKinds: true,
};
