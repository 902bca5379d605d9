import { KINDS } from "../../kube/kinds.ts";
import { allTrue } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const API_SERVICE: BuiltInKind = {
  kind: KINDS.APIService,
  health: { when: "Available is True", judge: (api) => allTrue(api, ["Available"]) },
  selectedAsKnown: true,
};
