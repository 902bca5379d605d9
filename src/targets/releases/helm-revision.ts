/** What `--revision` means for a Helm release. */

import { failed, pending, type Status } from "../../model/index.ts";
import type { HelmHistory } from "./helm-history.ts";
import { type HelmRecord, hasFailed, isRollback, reasonOfFailure } from "./helm-record.ts";
import { checkRevisionForm, isRevision } from "./revision.ts";

/** Why the latest revision is not the one to judge, or nothing if it is. */
export type RevisionTest = (history: HelmHistory) => Status | undefined;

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

function byNumber(wanted: number): RevisionTest {
  return (history) => {
    const { number } = history.latest;
    if (number < wanted) return pending(`wanted revision ${wanted}, saw revision ${number}`);
    return number > wanted ? replaced(wanted, history) : undefined;
  };
}

function byChartVersion(wanted: string): RevisionTest {
  const isWanted = ({ chartVersion = "" }: HelmRecord): boolean => isRevision(wanted, chartVersion);
  return (history) => {
    // Asked for before any record, since one that is still being downloaded ends the evaluation.
    const since = history.numberAtStart;
    const { latest, rolledBack } = history;
    // This comes first, since an upgrade that changed only values is rolled back to the same chart version.
    if (rolledBack && isWanted(rolledBack)) return failed(describeRollback(rolledBack));
    if (isWanted(latest)) return undefined;
    const earlier = history.replacedSince(since).find(isWanted);
    return earlier
      ? replaced(earlier.number, history)
      : pending(`wanted chart ${wanted}, saw ${describeRevision(latest)}`);
  };
}

export function helmRevisionTest(wanted: string): RevisionTest {
  checkRevisionForm(wanted, ["number", "version"], "--helm-release");
  return /^\d+$/.test(wanted) ? byNumber(Number(wanted)) : byChartVersion(wanted);
}
