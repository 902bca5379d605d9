import type { KubeObject, Query, View } from "../../model/index.ts";
import { decodeHelmRecord, type HelmRecord, hasFailed, isRollback, revisionNumberOf } from "./helm-record.ts";
import { wholeRecord } from "./record.ts";

/** The revisions of one release. Only their metadata is listed, and a record is downloaded when it is asked for. */
export class HelmHistory {
  readonly #listed: ReadonlyMap<number, KubeObject>;
  readonly latest: HelmRecord;

  constructor(
    private readonly view: View,
    private readonly query: Query,
    listed: readonly [KubeObject, ...KubeObject[]],
  ) {
    this.#listed = new Map(listed.map((holder) => [revisionNumberOf(holder), holder]));
    this.latest = this.#read(listed.reduce((a, b) => (revisionNumberOf(b) > revisionNumberOf(a) ? b : a)));
  }

  /** Undefined for a revision that Helm has pruned, or has yet to write. */
  at(number: number): HelmRecord | undefined {
    const listed = this.#listed.get(number);
    return listed && this.#read(listed);
  }

  /** The failed revision that the latest one undoes, if it is such a rollback. */
  get rolledBack(): HelmRecord | undefined {
    const previous = isRollback(this.latest) ? this.at(this.latest.number - 1) : undefined;
    return previous && hasFailed(previous) ? previous : undefined;
  }

  /** The revisions that have been the latest during this wait and are no longer, newest first. */
  get replacedDuringWait(): HelmRecord[] {
    // Checks have no memory, but a query that is read once keeps its first answer.
    const first = this.view.objects({ ...this.query, freshness: "once" });
    if (first.state !== "known") return [];
    const since = Math.max(...[...first.value.values()].map(revisionNumberOf));
    return [...this.#listed.keys()]
      .filter((number) => first.value.size > 0 && number >= since && number < this.latest.number)
      .sort((a, b) => b - a)
      .flatMap((number) => this.at(number) ?? []);
  }

  #read(listed: KubeObject): HelmRecord {
    return decodeHelmRecord(wholeRecord(this.view, this.query, listed));
  }
}
