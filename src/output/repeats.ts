/** A Service's causes are those of its Pods, which the Pods' Deployment may give as well. */

import { keyOf } from "../kube/queries.ts";
import type { Cause, Result } from "../model/index.ts";

function isService({ apiVersion, kind }: Result): boolean {
  return apiVersion === "v1" && kind === "Service";
}

/** The object that has the trouble. */
function troubledObject({ context, kind, namespace, name }: Result, { about }: Cause): string {
  return `${context} ${about?.kind ?? kind}/${keyOf(about?.metadata ?? { namespace, name })}`;
}

/**
 * Makes a function that replaces the causes that a Service would repeat with a line that says where they are.
 * `listedUnder` has, for each object, the kind of the result that gives its causes. A log keeps it between calls.
 */
export function repeatRemover(
  results: readonly Result[],
  listedUnder = new Map<string, string>(),
): (result: Result) => Result {
  for (const result of results.filter((each) => !isService(each))) {
    for (const cause of result.causes) listedUnder.set(troubledObject(result, cause), result.kind);
  }
  return (result) => {
    if (!isService(result)) return result;
    const kindFor = (cause: Cause): string | undefined => listedUnder.get(troubledObject(result, cause));
    const pointers = [...new Set(result.causes.flatMap((cause) => kindFor(cause) ?? []))].map(
      (kind): Cause => ({ type: "NotReady", message: `its Pods' causes are listed under the ${kind}` }),
    );
    return { ...result, causes: [...result.causes.filter((cause) => !kindFor(cause)), ...pointers] };
  };
}

export function withoutRepeats(results: readonly Result[]): Result[] {
  return results.map(repeatRemover(results));
}
