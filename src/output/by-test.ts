/** A test with a selector has a result for each object, and is still counted as one test. */

import { groupBy, type Result, type State } from "../model/index.ts";

export const WORST_STATE_FIRST: readonly State[] = ["failed", "error", "pending", "passed", "skipped"];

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
