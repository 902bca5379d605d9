import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { passed, pending } from "../../model/index.ts";
import type { BuiltInKind } from "./kind.ts";

export const NAMESPACE: BuiltInKind = {
  kind: KINDS.Namespace,
  readyWhen: "its phase is Active",
  status(namespace) {
    const phase = stringAt(namespace, "status", "phase");
    return phase === "Active" ? passed("Active") : pending(`wanted phase Active, saw ${phase ?? "none"}`);
  },
};
