/** What `--revision` means for a Helm release. */

import { failed, InputError, pending, type Status } from "../../model/index.ts";
import type { HelmHistory } from "./helm-history.ts";
import { type HelmRecord, hasFailed, isRollback, reasonOfFailure } from "./helm-record.ts";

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

/** A `v` in front means nothing. Build metadata, which Flux adds, counts only if it is asked for. */
function isChartVersion(wanted: string, written: string): boolean {
  const [asked, found] = [wanted.replace(/^v/, ""), written.replace(/^v/, "")];
  return found === asked || found.startsWith(`${asked}+`);
}

function byChartVersion(wanted: string): RevisionTest {
  const isWanted = ({ chartVersion = "" }: HelmRecord): boolean => isChartVersion(wanted, chartVersion);
  return (history) => {
    const { latest, replacedDuringWait, rolledBack } = history;
    // This comes first, since an upgrade that changed only values is rolled back to the same chart version.
    if (rolledBack && isWanted(rolledBack)) return failed(describeRollback(rolledBack));
    if (isWanted(latest)) return undefined;
    const earlier = replacedDuringWait.find(isWanted);
    return earlier
      ? replaced(earlier.number, history)
      : pending(`wanted chart ${wanted}, saw ${describeRevision(latest)}`);
  };
}

export function helmRevisionTest(wanted: string): RevisionTest {
  if (/^[1-9]\d{0,5}$/.test(wanted)) return byNumber(Number(wanted));
  if (/^v?\d+(\.\d+){1,2}([-+][\w.+-]+)?$/.test(wanted)) return byChartVersion(wanted);
  throw new InputError({
    place: "--revision",
    message: `"${wanted}" is neither the number of a Helm revision nor a chart version`,
    hint: "Helm records no commit or digest. `helm history` gives the numbers and the versions.",
  });
}
