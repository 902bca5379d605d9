import { conventionalKind } from "../../kube/kinds.ts";
import { readyCondition } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const YOKE_KINDS: readonly BuiltInKind[] = ["Airway", "Flight", "ClusterFlight"].map((kind) => ({
  kind: conventionalKind({ apiVersion: "yoke.cd/v1alpha1", kind }),
  readyWhen: "Ready is True",
  status: readyCondition,
}));
