import { failingFast, holding } from "../rules/policies.ts";
import type { Policy } from "../rules/policy.ts";

/** What `--hold` and `--fail-fast` add to a policy. */
export function adjustment({ holdMs, graceMs }: { holdMs?: number; graceMs?: number }): (policy: Policy) => Policy {
  return (policy) => {
    if (graceMs !== undefined) return failingFast(policy, graceMs);
    return holdMs ? holding(policy) : policy;
  };
}
