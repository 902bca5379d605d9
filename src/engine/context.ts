import type { Clock } from "../clock.ts";
import type { RunEvidence, Source } from "../model/index.ts";
import type { KeptReads } from "./kept-reads.ts";

export interface RunContext {
  readonly source: Source;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  /** With `--offline DIR`, the run goes on from these. */
  readonly savedHistories?: RunEvidence["histories"];
  /** Only with `--save`. */
  readonly keptReads?: KeptReads;
}

/** The time of day by the API server's clock, in milliseconds since 1970. */
export function serverTime({ source, clock }: RunContext): number {
  return source.stoppedAt ?? clock.origin + clock.now() + (source.clockOffsetMs ?? 0);
}
