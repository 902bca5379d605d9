import { KINDS } from "../../kube/kinds.ts";
import { allTrue } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

export const API_SERVICE: BuiltInKind = {
  kind: KINDS.APIService,
  readyWhen: "Available is True",
  strict: (api) => allTrue(api, ["Available"]),
  selectedByAllKinds: true,
};
