import { parseDuration } from "../input/duration.ts";
import { failingFast, holding } from "../rules/policies.ts";
import type { Policy } from "../rules/policy.ts";

export interface OverTime {
  /** `--hold`, or 0. */
  readonly holdMs: number;
  /** The grace period of `--fail-fast`. */
  readonly graceMs?: number;
}

export function overTimeOf({ hold = "0", "fail-fast": grace }: { hold?: string; "fail-fast"?: string }): OverTime {
  const graceMs = grace === undefined ? undefined : parseDuration(grace, "--fail-fast");
  return { holdMs: parseDuration(hold, "--hold"), graceMs };
}

/** What `--hold` and `--fail-fast` add to a policy. */
export function adjustment({ holdMs, graceMs }: OverTime): ((policy: Policy) => Policy) | undefined {
  if (graceMs !== undefined) return (policy) => failingFast(policy, graceMs);
  return holdMs > 0 ? holding : undefined;
}
