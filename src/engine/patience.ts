import type { Source } from "../model/index.ts";

const SHORTEST_MS = 2000;
const LONGEST_MS = 10_000;
/** The longest chain is a Deployment's ReplicaSets, their Pods, the Pods' Events and their logs. */
const READS_IN_A_ROW = 4;

/** How long to wait for the reads that complete a report: two seconds, or longer if the server has been slow. */
export function patienceMs({ latencyMs = 0 }: Pick<Source, "latencyMs"> = {}): number {
  return Math.min(Math.max(READS_IN_A_ROW * latencyMs, SHORTEST_MS), LONGEST_MS);
}
