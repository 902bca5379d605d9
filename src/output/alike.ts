import type { Result } from "../model/index.ts";
import { groupBy } from "../model/index.ts";
import { generalize } from "../text/generalize.ts";
import { WORST_STATE_FIRST } from "./by-test.ts";
import { troubleKey } from "./causes.ts";

/** Up to this many results are each listed in full. */
export const MOST_LISTED = 10;

/** Results that are alike, shown as one. */
export interface ResultGroup {
  readonly example: Result;
  readonly others: readonly Result[];
}

/** Equal for results in the same state, by the same rule, with the same troubles. */
function groupKey(
  { context, state, reason, kind, name, rule, ruleSource, message, causes }: Result,
  characters: number,
): string {
  const troubles = [message, ...causes.map(troubleKey)].map((text) => generalize(text.slice(0, characters), name));
  // `generalize` drops every number, but two exit codes are two troubles.
  const exits = causes.flatMap((cause) =>
    cause.type === "Container" ? ((cause.container.exit ?? cause.container.lastExit)?.code ?? []) : [],
  );
  return [context, state, reason === "Degraded", kind, rule, ruleSource, ...new Set([...troubles, ...exits])].join(
    "\n",
  );
}

/**
 * A few results stay apart and in order. More are merged, and sorted by state and then by how many are alike.
 * `characters` is how much of a message will be shown, and so has to agree.
 */
export function groupAlike(results: readonly Result[], characters: number): ResultGroup[] {
  if (results.length <= MOST_LISTED) return results.map((example) => ({ example, others: [] }));
  const rank = ({ example }: ResultGroup): number => WORST_STATE_FIRST.indexOf(example.state);
  return groupBy(results, (result) => groupKey(result, characters))
    .map(([example, ...others]) => ({ example, others }))
    .sort((a, b) => rank(a) - rank(b) || b.others.length - a.others.length);
}
