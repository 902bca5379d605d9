import { objectsOrNone } from "../../kube/look-up.ts";
import type { KubeObject, Query, View } from "../../model/index.ts";
import { decodeHelmRecord, type HelmRecord, hasFailed, isRollback, revisionNumberOf } from "./helm-record.ts";
import { wholeRecord } from "./record.ts";

/** The revisions of one release. Only their metadata is listed, and a record is downloaded when it is asked for. */
export class HelmHistory {
  readonly #listed: ReadonlyMap<number, KubeObject>;
  readonly #latest: KubeObject;

  constructor(
    private readonly view: View,
    private readonly query: Query,
    listed: readonly [KubeObject, ...KubeObject[]],
  ) {
    this.#listed = new Map(listed.map((holder) => [revisionNumberOf(holder), holder]));
    this.#latest = listed.reduce((a, b) => (revisionNumberOf(b) > revisionNumberOf(a) ? b : a));
  }

  get latest(): HelmRecord {
    return this.#read(this.#latest);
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

  get failures(): HelmRecord[] {
    return [...this.#listed.values()].flatMap((each) =>
      each.metadata.labels?.status === "failed" ? this.#read(each) : [],
    );
  }

  /**
   * The revision that was the latest when the wait first found the release. Checks have no memory, but a query that is
   * read once keeps its answer for as long as each evaluation asks for it.
   */
  get numberAtStart(): number {
    const first = objectsOrNone(this.view.objects({ ...this.query, freshness: "once" }));
    return Math.max(...(first.length > 0 ? first : [this.#latest]).map(revisionNumberOf));
  }

  /** The revisions from that number on, less the latest, newest first. */
  replacedSince(since: number): HelmRecord[] {
    return [...this.#listed]
      .filter(([number, listed]) => number >= since && listed !== this.#latest)
      .sort(([a], [b]) => b - a)
      .map(([, listed]) => this.#read(listed));
  }

  #read(listed: KubeObject): HelmRecord {
    return decodeHelmRecord(wholeRecord(this.view, this.query, listed));
  }
}
