import type { Clock } from "../clock.ts";
import type { Source } from "../model/index.ts";

export interface RunContext {
  readonly source: Source;
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

/** The time of day by the API server's clock, in milliseconds since 1970. */
export function serverTime({ source, clock }: Omit<RunContext, "signal">): number {
  return clock.origin + clock.now() + (source.clockOffsetMs ?? 0);
}
