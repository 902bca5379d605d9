import type { TestType } from "./index.ts";
import { readTarget, TARGET_KEYS } from "./target.ts";

export const EXIST_NON_EXIST: TestType = {
  key: "existNonExist",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "shouldExist"], "unknown");
    const target = fields && readTarget(fields);
    const shouldExist = fields?.shouldExist.required("Write `shouldExist: true` or `shouldExist: false`.")?.boolean();
    return { target, goals: shouldExist === undefined ? [] : [{ type: shouldExist ? "exists" : "deleted" }] };
  },
};
