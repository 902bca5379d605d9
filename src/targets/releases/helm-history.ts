/** The revisions of a Helm release, and which of them `--revision` means. */

import { objectsOrNone } from "../../kube/look-up.ts";
import { failed, type KubeObject, pending, type Query, type Status, type View } from "../../model/index.ts";
import {
  decodeHelmRecord,
  type HelmRecord,
  hasFailed,
  isRollback,
  reasonOfFailure,
  revisionNumberOf,
} from "./helm-record.ts";
import { wholeRecord } from "./record.ts";
import { hasForm, isRevision } from "./revision.ts";

/** Only the metadata of the revisions is listed, and a record is downloaded when it is asked for. */
export class HelmHistory {
  constructor(
    private readonly view: View,
    private readonly query: Query,
    private readonly listed: readonly [KubeObject, ...KubeObject[]],
  ) {}

  get latest(): HelmRecord {
    return this.#read(this.listed.reduce((a, b) => (revisionNumberOf(b) > revisionNumberOf(a) ? b : a)));
  }

  /** The revisions that pass the test, newest first. */
  where(test: (number: number, status: string | undefined) => boolean): HelmRecord[] {
    return this.listed
      .filter((holder) => test(revisionNumberOf(holder), holder.metadata.labels?.status))
      .map((holder) => this.#read(holder))
      .sort((a, b) => b.number - a.number);
  }

  /** Undefined for a revision that Helm has pruned, or has yet to write. */
  at(wanted: number): HelmRecord | undefined {
    return this.where((number) => number === wanted)[0];
  }

  /** The failed revision that the latest one undoes, if it is such a rollback. */
  get rolledBack(): HelmRecord | undefined {
    const previous = isRollback(this.latest) ? this.at(this.latest.number - 1) : undefined;
    return previous && hasFailed(previous) ? previous : undefined;
  }

  /**
   * The revision that was the latest when the wait first found the release. A release with no verdict of its own has no
   * history, but a query that is read once keeps its answer for as long as each evaluation asks for it.
   */
  get numberAtStart(): number {
    const first = objectsOrNone(this.view.objects({ ...this.query, freshness: "once" }));
    return Math.max(...(first.length > 0 ? first : this.listed).map(revisionNumberOf));
  }

  #read(listed: KubeObject): HelmRecord {
    return decodeHelmRecord(wholeRecord(this.view, this.query, listed));
  }
}

export function describeRollback(undone: HelmRecord): string {
  return `revision ${undone.number} failed and was rolled back${reasonOfFailure(undone)}`;
}

function describeRevision({ number, chartVersion }: HelmRecord): string {
  return chartVersion ? `revision ${number} (chart ${chartVersion})` : `revision ${number}`;
}

function replaced(number: number, history: HelmHistory): Status {
  const record = history.at(number);
  const latest = describeRevision(history.latest);
  if (!record || !hasFailed(record)) return failed(`revision ${number} has been replaced by ${latest}`);
  const next = history.at(number + 1);
  if (next && isRollback(next)) return failed(describeRollback(record));
  return failed(`revision ${number} failed and has been replaced by ${latest}${reasonOfFailure(record)}`);
}

function unlessAtChartVersion(history: HelmHistory, wanted: string): Status | undefined {
  const isWanted = ({ chartVersion = "" }: HelmRecord): boolean => isRevision(wanted, chartVersion);
  // Asked for before any record, since one that is still being downloaded ends the evaluation.
  const since = history.numberAtStart;
  const { latest, rolledBack } = history;
  // This comes first, since an upgrade that changed only values is rolled back to the same chart version.
  if (rolledBack && isWanted(rolledBack)) return failed(describeRollback(rolledBack));
  if (isWanted(latest)) return undefined;
  const earlier = history.where((number) => number >= since).find(isWanted);
  return earlier
    ? replaced(earlier.number, history)
    : pending(`wanted chart ${wanted}, saw ${describeRevision(latest)}`);
}

/** Why the latest revision is not the one that `--revision` names, or nothing if it is. */
export function unlessAtRevision(history: HelmHistory, wanted: string): Status | undefined {
  if (!hasForm(wanted, "number")) return unlessAtChartVersion(history, wanted);
  const { number } = history.latest;
  if (number < Number(wanted)) return pending(`wanted revision ${wanted}, saw revision ${number}`);
  return number > Number(wanted) ? replaced(Number(wanted), history) : undefined;
}
