import { readTarget, TARGET_KEYS, type TestType } from "./target.ts";

export const EXIST_NON_EXIST: TestType = {
  key: "existNonExist",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "shouldExist"], "unknown");
    const target = fields && readTarget(fields);
    const shouldExist = fields?.shouldExist.required("Write `shouldExist: true` or `shouldExist: false`.")?.boolean();
    if (shouldExist === false && fields?.count.absent === false)
      fields.count.refuse("count does not go with shouldExist: false", "Leave it out: the selector must find nothing.");
    return { target, goals: shouldExist === undefined ? [] : [{ type: shouldExist ? "exists" : "absent" }] };
  },
};
