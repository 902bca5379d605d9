import { conditionOf, conditionThatIs } from "../../../kube/conditions.ts";
import { stringAt, timeAt, valueAt } from "../../../model/fields.ts";
import { type KubeObject, passed, pending, type Status } from "../../../model/index.ts";
import { hasForm, isRevision } from "../revision.ts";
import type { GitOpsDeployer, Revision } from "./deployer.ts";
import {
  blockingDependencies,
  fluxRemote,
  hasFinishedSpec,
  inventoryOf,
  isReconcilingAgain,
  sourceRefs,
} from "./flux.ts";
import { statusList, statusText, unreadableStatus } from "./status-fields.ts";

/** The failures that come after the inventory has been rewritten. */
const FAILED_AFTER_APPLY = ["HealthCheckFailed", "PruneFailed"];
const FAILED_BEFORE_APPLY = ["BuildFailed", "ArtifactFailed"];

/** An object with one of these as a label or an annotation is in the inventory, but is neither applied nor checked. */
const LEFT_ALONE = { "kustomize.toolkit.fluxcd.io/reconcile": "disabled", "kustomize.toolkit.fluxcd.io/ssa": "ignore" };

/** The entries of `status.history`, newest first. There is one for each apply, and none for a build that failed. */
function runsOf(object: KubeObject): readonly unknown[] {
  const timeOf = (run: unknown): number => timeAt(run, "lastReconciled") || 0;
  return (statusList(object, "history") ?? []).toSorted((a, b) => timeOf(b) - timeOf(a));
}

function lastRun(object: KubeObject, revision: string): unknown {
  return runsOf(object).find((run) => stringAt(run, "metadata", "revision") === revision);
}

/** An apply that failed, of any revision, may have changed objects although `lastAppliedRevision` did not move. */
function hasFailedApply(object: KubeObject): boolean {
  const outcome = stringAt(runsOf(object)[0], "lastReconciledStatus") ?? "ReconciliationSucceeded";
  return outcome !== "ReconciliationSucceeded" || conditionOf(object, "Healthy")?.status === "False";
}

/**
 * An OCI artifact's revision is its digest. The commit that it was built from is its origin, which only the source knows
 * until an apply of it has ended.
 */
function revisionOf(object: KubeObject, text: string, source?: KubeObject): Revision {
  const artifact = valueAt(source, "status", "artifact");
  const origins = [
    text === statusText(object, "lastAppliedRevision") && statusText(object, "lastAppliedOriginRevision"),
    stringAt(lastRun(object, text), "metadata", "originRevision"),
    text === stringAt(artifact, "revision") && stringAt(artifact, "metadata", "org.opencontainers.image.revision"),
  ];
  return { text, names: [text, ...origins.flatMap((origin) => origin || [])] };
}

/** Flux names a revision here from the start, but sets `lastAttemptedRevision` only once it has found the path in it. */
function revisionUnderWay(object: KubeObject): string | undefined {
  return /for revision (\S+)/.exec(conditionOf(object, "Reconciling")?.message ?? "")?.[1];
}

/** `lastAppliedRevision` moves only after the health checks, so an apply before them shows in other ways. */
function awaitsHealth(object: KubeObject, revision: string): boolean {
  const reasons = [conditionOf(object, "Ready")?.reason, stringAt(lastRun(object, revision), "lastReconciledStatus")];
  const isChecking = conditionThatIs(object, "Healthy", "Unknown")?.message?.includes(revision) ?? false;
  return isChecking || FAILED_AFTER_APPLY.some((reason) => reasons.includes(reason));
}

/**
 * A dependency's periodic check blocks its dependents too. That looks the same as a block that keeps a newer revision
 * out, so it passes only where `--revision` names the revision that is applied.
 */
function isBlockedAfterApplying(object: KubeObject, applied: string, wanted: string | undefined): boolean {
  const isWanted = wanted !== undefined && revisionOf(object, applied).names.some((name) => isRevision(wanted, name));
  return isWanted && blockingDependencies(object).length > 0 && hasFinishedSpec(object);
}

export const FLUX_KUSTOMIZATION: GitOpsDeployer = {
  title: "Flux Kustomization",
  type: { group: "kustomize.toolkit.fluxcd.io", kind: "Kustomization" },
  sourcesOf: (object) => sourceRefs(object, "sourceRef").map((ref) => JSON.stringify(ref)),
  reasonToIgnore({ metadata: { labels, annotations } }) {
    const mark = Object.entries(LEFT_ALONE).find(([key, value]) =>
      [labels, annotations].some((each) => stringAt(each, key)?.toLowerCase() === value),
    );
    return mark && `it is marked ${mark.join(": ")}`;
  },
  sourceToRead(object, wanted) {
    const isOci = stringAt(object, "spec", "sourceRef", "kind") === "OCIRepository";
    return isOci && wanted !== undefined && hasForm(wanted, "commit") ? sourceRefs(object, "sourceRef")[0] : undefined;
  },
  read(object, byCatalog, wanted, source) {
    const applied = statusText(object, "lastAppliedRevision");
    const attempted = revisionUnderWay(object) ?? statusText(object, "lastAttemptedRevision") ?? applied;
    const inventory = inventoryOf(object);
    const remote = fluxRemote(object);
    const isFinished = applied !== undefined && applied === attempted;
    const isRecheck =
      isFinished &&
      byCatalog.state === "pending" &&
      !hasFailedApply(object) &&
      (isReconcilingAgain(object) || isBlockedAfterApplying(object, applied, wanted));
    let status: Status = isRecheck ? passed(`applied ${applied}, and Flux is checking it again`) : byCatalog;
    if (status.state === "passed") {
      // Flux writes its conditions first, and the rest of its status in a second request.
      if (!isFinished) status = pending("Ready is True, but the revision is not recorded as applied yet");
      else if (!inventory && !remote) throw unreadableStatus("it is Ready, but has no status.inventory");
    }
    const isApplied = isFinished || (attempted !== undefined && awaitsHealth(object, attempted));
    const failure = conditionThatIs(object, "Ready", "False")?.reason ?? "";
    // Health checks that were cancelled by a newer revision leave Healthy at Unknown, and no entry in the history.
    const isKept =
      status.reason === "Degraded" &&
      FAILED_BEFORE_APPLY.includes(failure) &&
      !hasFailedApply(object) &&
      !conditionThatIs(object, "Healthy", "Unknown");
    const targets = inventory ?? [];
    const kept = isKept
      ? { reason: `${attempted} failed: ${status.message}`, status: passed(`applied ${applied}`), targets }
      : undefined;
    return {
      latest: attempted === undefined ? undefined : revisionOf(object, attempted, source),
      status,
      isRecheck,
      earlier: applied === undefined || isApplied ? undefined : { ...revisionOf(object, applied), kept },
      targets: isApplied || !wanted ? targets : [],
      remote,
      related: [...sourceRefs(object, "sourceRef"), ...blockingDependencies(object)],
    };
  },
};
