import type { Result, State } from "../model/index.ts";
import { groupBy } from "../model/index.ts";
import { generalize } from "../text/generalize.ts";
import { troubleKey } from "./causes.ts";

/** Up to this many results are each listed in full. */
export const MOST_LISTED = 10;

/** Results that are alike, shown as one. */
export interface ResultGroup {
  readonly example: Result;
  readonly others: readonly Result[];
}

/** A merged entry shows less than this of a message, so the rest need not agree. */
const COMPARED_CHARACTERS = 300;

const URGENCY: Record<State, number> = { failed: 0, error: 1, pending: 2, passed: 3, skipped: 4 };

/** Equal for results in the same state, by the same rule, with the same troubles. */
function groupKey({ state, kind, name, rule, ruleSource, message, causes }: Result): string {
  const troubles = [message, ...causes.map(troubleKey)].map((text) =>
    generalize(text.slice(0, COMPARED_CHARACTERS), name),
  );
  return [state, kind, rule, ruleSource, ...new Set(troubles)].join("\n");
}

/** A few results stay apart and in order. More are merged, and sorted by state and then by how many are alike. */
export function groupAlike(results: readonly Result[]): ResultGroup[] {
  if (results.length <= MOST_LISTED) return results.map((example) => ({ example, others: [] }));
  return groupBy(results, groupKey)
    .map(([example, ...others]) => ({ example, others }))
    .sort((a, b) => URGENCY[a.example.state] - URGENCY[b.example.state] || b.others.length - a.others.length);
}
