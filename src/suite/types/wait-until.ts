import { placeOf } from "../../model/index.ts";
import type { TestType } from "./index.ts";
import { readTarget, TARGET_KEYS } from "./target.ts";

export const WAIT_UNTIL: TestType = {
  key: "waitUntil",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "condition"], "unknown");
    if (!fields) return { goals: [] };
    const target = readTarget(fields);
    const source = fields.condition
      .required("Give a CEL expression, such as object.status.readyReplicas >= 1.")
      ?.text();
    const place = placeOf(fields.condition.location);
    return { target, goals: source === undefined ? [] : [{ type: "cel", values: [source], place }] };
  },
};
