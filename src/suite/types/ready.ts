import type { TestType } from "./index.ts";
import { readTarget, TARGET_KEYS } from "./target.ts";

export const READY_TEST: TestType = {
  key: "ready",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "strict"], "unknown");
    if (!fields) return { goals: [] };
    return { target: readTarget(fields), goals: [{ type: "ready", strict: fields.strict.boolean() }] };
  },
};
