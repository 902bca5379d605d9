import type { Clock } from "../clock.ts";
import type { Kind, Objects, RunEvidence, Source } from "../model/index.ts";

/** The last answer to each read that was still in use when its check tree closed, oldest first. */
export interface Answers {
  readonly kinds: Map<string, readonly Kind[]>;
  readonly objects: Map<string, Objects>;
}

export interface RunContext {
  readonly source: Source;
  readonly clock: Clock;
  readonly signal: AbortSignal;
  /** With `--offline DIR`, the run goes on from these. */
  readonly savedHistories?: RunEvidence["histories"];
  /** Only with `--save`. */
  readonly answers?: Answers;
}

/** The time of day by the API server's clock, in milliseconds since 1970. */
export function serverTime({ source, clock }: Omit<RunContext, "signal">): number {
  return source.stoppedAt ?? clock.origin + clock.now() + (source.clockOffsetMs ?? 0);
}
