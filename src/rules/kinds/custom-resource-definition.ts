import { conditionThatIs, describeCondition } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { failed } from "../../model/index.ts";
import { allTrue } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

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
