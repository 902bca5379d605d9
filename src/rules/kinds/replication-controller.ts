import { conventionalKind } from "../../kube/kinds.ts";
import { isTerminatedPod } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

/** Its rule is in the catalog. */
export const REPLICATION_CONTROLLER: BuiltInKind = {
  kind: conventionalKind({ apiVersion: "v1", kind: "ReplicationController" }),
  isLeftover: isTerminatedPod,
};
