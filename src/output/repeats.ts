/** A Service's causes are those of its Pods, which the Pods' Deployment may give as well. */

import { keyOf } from "../kube/queries.ts";
import type { Cause, Result } from "../model/index.ts";

function isService({ apiVersion, kind }: Result): boolean {
  return apiVersion === "v1" && kind === "Service";
}

/** The object that has the trouble. */
function troubledObject({ kind, namespace, name }: Result, { about }: Cause): string {
  return about ? `${about.kind}/${keyOf(about.metadata)}` : `${kind}/${keyOf({ namespace, name })}`;
}

/** Remembers which objects' troubles have been given, so that a Service does not give them again. */
export class RepeatFilter {
  /** For each object, the kind of the result that gave its causes. */
  readonly #givenUnder = new Map<string, string>();

  remember(results: readonly Result[]): void {
    for (const result of results.filter((each) => !isService(each))) {
      for (const cause of result.causes) this.#givenUnder.set(troubledObject(result, cause), result.kind);
    }
  }

  /** Replaces the causes that a Service would repeat with a line that says where they are. */
  shorten(result: Result): Result {
    if (!isService(result)) return result;
    const kindFor = (cause: Cause): string | undefined => this.#givenUnder.get(troubledObject(result, cause));
    const pointers = [...new Set(result.causes.flatMap((cause) => kindFor(cause) ?? []))].map(
      (kind): Cause => ({ type: "NotReady", message: `its Pods' causes are listed under the ${kind}` }),
    );
    return { ...result, causes: [...result.causes.filter((cause) => !kindFor(cause)), ...pointers] };
  }
}

export function withoutRepeats(results: readonly Result[]): Result[] {
  const filter = new RepeatFilter();
  filter.remember(results);
  return results.map((result) => filter.shorten(result));
}
