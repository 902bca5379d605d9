import type { Result, State } from "../model/index.ts";

/** Up to this many results are each given in full. */
export const MOST_LISTED = 10;

/** One result that stands for the others too. */
export interface Group {
  readonly example: Result;
  readonly others: Result[];
}

/** A merged entry shows less than this of a message, so the rest need not agree. */
const COMPARED_CHARACTERS = 300;

const URGENCY: Record<State, number> = { failed: 0, error: 1, pending: 2, passed: 3, skipped: 4 };

/** What is left of a result without its own name and its numbers, which differ even when the trouble is the same. */
function likeness({ state, kind, name, rule, ruleSource, message, causes }: Result): string {
  const story = [{ message }, ...causes].map((told) => told.message.slice(0, COMPARED_CHARACTERS)).join("\n");
  const isOwn = (word: string): boolean => /\d/.test(word) || word === name || word.startsWith(`${name}-`);
  return [state, kind, rule, ruleSource, story.replace(/[\w.-]+/g, (word) => (isOwn(word) ? "" : word))].join("\n");
}

/** A handful stay apart and in order. More are merged: the worst first, and of those the commonest. */
export function groupAlike(results: readonly Result[]): Group[] {
  if (results.length <= MOST_LISTED) return results.map((example) => ({ example, others: [] }));
  const groups = new Map<string, Group>();
  for (const result of results) {
    const key = likeness(result);
    const group = groups.get(key);
    if (group) group.others.push(result);
    else groups.set(key, { example: result, others: [] });
  }
  return [...groups.values()].sort(
    (a, b) => URGENCY[a.example.state] - URGENCY[b.example.state] || b.others.length - a.others.length,
  );
}
