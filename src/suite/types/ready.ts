import { HEALTHY, STRICT } from "../../rules/policies.ts";
import { readTarget, TARGET_KEYS, type TestType } from "./target.ts";

export const READY_TEST: TestType = {
  key: "ready",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "strict"], "unknown");
    if (!fields) return { goals: [] };
    // A warning would not do, since the test would pass without what was asked.
    for (const field of block.entries() ?? [])
      if (/^(condition|match)$/i.test(field.name))
        field.refuse(`${field.name} does not go with type Ready`, "Put it in a WaitUntil test of its own.");
    const target = readTarget(fields);
    return { target, goals: [{ type: "ready", policy: fields.strict.boolean() ? STRICT : HEALTHY }] };
  },
};
