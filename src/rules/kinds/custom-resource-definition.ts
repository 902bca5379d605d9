import { KINDS } from "../../kube/kinds.ts";
import { allTrue } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const CUSTOM_RESOURCE_DEFINITION: BuiltInKind = {
  kind: KINDS.CustomResourceDefinition,
  status: (crd) => allTrue(crd, ["Established"]),
};
