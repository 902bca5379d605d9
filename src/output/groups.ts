/** Results that are counted or shown as one: those of a test with a selector, and those that are alike. */

import { isKind, KINDS } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import { type Cause, groupBy, type Result, type State } from "../model/index.ts";
import { generalize } from "../text/generalize.ts";
import { troubleKey } from "./causes.ts";

const WORST_STATE_FIRST: readonly State[] = ["failed", "error", "pending", "passed", "skipped"];

/**
 * The results of one test share one `location` object. Comparing files and lines would not do, since a file in JSON can
 * have all its tests on one line. Any other result stands alone.
 */
export function groupByTest(results: readonly Result[]): [Result, ...Result[]][] {
  return groupBy(results, (result) => (result.step && result.location) || result);
}

/** The result that decides a test's state. */
export function worstResult(ofTest: readonly [Result, ...Result[]]): Result {
  const rank = ({ state }: Result): number => WORST_STATE_FIRST.indexOf(state);
  return ofTest.reduce((worst, result) => (rank(result) < rank(worst) ? result : worst));
}

/** One result for each test, and each result of a wait. */
export function onePerTest(results: readonly Result[]): Result[] {
  return groupByTest(results).map(worstResult);
}

/** Up to this many results are each listed in full. */
export const MOST_LISTED = 10;

/** Results that are alike, shown as one. */
export interface ResultGroup {
  readonly example: Result;
  readonly others: readonly Result[];
}

/** Equal for results in the same state, by the same rule, with the same troubles. */
function groupKey(result: Result, characters: number): string {
  const { context, state, reason, kind, name, rule, ruleSource, message, causes } = result;
  const troubles = [message, ...causes.map(troubleKey)].map((text) => generalize(text.slice(0, characters), name));
  // `generalize` drops every number, but two exit codes are two troubles.
  const exits = causes.flatMap((cause) =>
    cause.type === "Container" ? ((cause.container.exit ?? cause.container.lastExit)?.code ?? []) : [],
  );
  const parts = [context, state, reason === "Degraded", kind, rule, ruleSource, ...new Set([...troubles, ...exits])];
  return parts.join("\n");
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

/** The object that has the trouble. */
function troubledObject({ context, kind, namespace, name }: Result, { about }: Cause): string {
  return `${context} ${about?.kind ?? kind}/${keyOf(about?.metadata ?? { namespace, name })}`;
}

/**
 * A Service's causes are those of its Pods, which the Pods' Deployment may give as well.
 * Makes a function that replaces the causes that a Service would repeat with a line that says where they are.
 * `listedUnder` has, for each object, the kind of the result that gives its causes. A log keeps it between calls.
 */
export function repeatRemover(
  results: readonly Result[],
  listedUnder = new Map<string, string>(),
): (result: Result) => Result {
  for (const result of results.filter((each) => !isKind(each, KINDS.Service))) {
    for (const cause of result.causes) listedUnder.set(troubledObject(result, cause), result.kind);
  }
  return (result) => {
    if (!isKind(result, KINDS.Service)) return result;
    const kindFor = (cause: Cause): string | undefined => listedUnder.get(troubledObject(result, cause));
    const pointers = [...new Set(result.causes.flatMap((cause) => kindFor(cause) ?? []))].map(
      (kind): Cause => ({ type: "NotReady", message: `its Pods' causes are listed under the ${kind}` }),
    );
    if (pointers.length === 0) return result;
    const causes = [...result.causes.filter((cause) => !kindFor(cause)), ...pointers];
    return { ...result, causes, pods: undefined, timeline: undefined };
  };
}

export function withoutRepeats(results: readonly Result[]): Result[] {
  return results.map(repeatRemover(results));
}
