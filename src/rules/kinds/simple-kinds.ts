/** The kinds whose rule is a single condition or phase. */

import { conditionThatIs, describeCondition } from "../../kube/conditions.ts";
import { conventionalKind, KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { failed, passed, pending } from "../../model/index.ts";
import { allTrue, readyCondition } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const NAMESPACE: BuiltInKind = {
  kind: KINDS.Namespace,
  readyWhen: "its phase is Active",
  status(namespace) {
    const phase = stringAt(namespace, "status", "phase");
    return phase === "Active" ? passed("Active") : pending(`wanted phase Active, saw ${phase ?? "none"}`);
  },
};

export const API_SERVICE: BuiltInKind = {
  kind: KINDS.APIService,
  health: { when: "Available is True", judge: (api) => allTrue(api, ["Available"]) },
  selectedAsKnown: true,
};

export const CUSTOM_RESOURCE_DEFINITION: BuiltInKind = {
  kind: KINDS.CustomResourceDefinition,
  readyWhen: "Established is True",
  status: (crd) => allTrue(crd, ["Established"]),
  health: {
    when: "Established is True; NamesAccepted=False is a failure",
    judge(crd) {
      // Its names clash with those of another CRD. One that was established before goes on serving its old names.
      const clash = conditionThatIs(crd, "NamesAccepted", "False");
      return clash ? failed(describeCondition(clash)) : allTrue(crd, ["Established"]);
    },
  },
};

export const YOKE_KINDS: readonly BuiltInKind[] = ["Airway", "Flight", "ClusterFlight"].map((kind) => ({
  kind: conventionalKind({ apiVersion: "yoke.cd/v1alpha1", kind }),
  readyWhen: "Ready is True",
  status: readyCondition,
}));
