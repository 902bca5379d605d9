import { listAt, stringAt, textAt, valueAt } from "../../../model/fields.ts";
import type { KubeObject, ObjectRef, Status } from "../../../model/index.ts";
import { degraded, failed, passed, pending } from "../../../model/index.ts";
import { firstFew } from "../../../text/phrases.ts";
import type { ObjectSpec } from "../../target.ts";
import { isRevision } from "../revision.ts";
import { isHookInPhase, lastSync, refIn, revisionsIn, type Sync, sourcesIn, syncOf } from "./argo-cd-fields.ts";
import type { Deployed, GitOpsDeployer, KeptRevision, Revision } from "./deployer.ts";
import { statusList, statusText, unreadableStatus } from "./status-fields.ts";

const LOCAL_SERVER = /^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?$/;
const IGNORE_HEALTH = "argocd.argoproj.io/ignore-healthcheck";
const MOST_NAMED = 3;

/** With the source hydrator, what is synced is a commit that Argo CD made from the one that was pushed. */
function revisionOf(app: KubeObject, revisions: readonly string[], tags: readonly string[] = []): Revision | undefined {
  if (revisions.length === 0) return undefined;
  const hydration = valueAt(app, "status", "sourceHydrator", "lastSuccessfulOperation");
  const pushed = revisions.includes(stringAt(hydration, "hydratedSHA") ?? "") && stringAt(hydration, "drySHA");
  return { text: revisions.join(", "), names: [...revisions, pushed || [], tags].flat() };
}

/** The same for two spellings of a repository and a branch. No status says which branch `HEAD` is, so the usual ones count. */
export function identityOfSource(source: unknown): string {
  const url = textAt(source, "repoURL").trim().toLowerCase();
  const repository = url.replace(/^(\w+:\/\/)?([^@/]+@)?|(\.git)?\/?$/g, "").replace(/:(\d+\/)?/, "/");
  const branch = stringAt(source, "targetRevision")?.replace(/^refs\/heads\//, "") ?? "";
  return JSON.stringify([repository, stringAt(source, "chart"), /^(HEAD|main|master|)$/.test(branch) || branch]);
}

/** For each source, the tag, branch or version that Argo CD resolved last. */
function comparedTargets(app: KubeObject): string[] {
  return sourcesIn(valueAt(app, "status", "sync", "comparedTo")).map((each) => stringAt(each, "targetRevision") ?? "");
}

function listedBy(app: KubeObject): { readonly target: ObjectSpec; readonly isSynced: boolean }[] {
  const resources = statusList(app, "resources") ?? [];
  const reportsSync = resources.some((resource) => stringAt(resource, "status"));
  return resources.flatMap((resource, index) => {
    if (valueAt(resource, "hook") === true || valueAt(resource, "requiresPruning") === true) return [];
    const ref = refIn(app, resource);
    if (!ref) throw unreadableStatus(`status.resources[${index}] lacks a kind and a name`);
    const sync = stringAt(resource, "status");
    // An object that is annotated `hook: Skip` is listed with no sync status, and is never applied.
    const skipped = reportsSync && !sync ? "Argo CD does not sync it" : undefined;
    return { target: { ...ref, skipped }, isSynced: sync === "Synced" };
  });
}

function hasCondition(app: KubeObject, type: string): boolean {
  return (statusList(app, "conditions") ?? []).some((condition) => stringAt(condition, "type") === type);
}

function syncsByItself(app: KubeObject): boolean {
  const automated = valueAt(app, "spec", "syncPolicy", "automated");
  return Boolean(automated) && valueAt(automated, "enabled") !== false;
}

function nameOf(resource: unknown): string {
  const hook = stringAt(resource, "hookType");
  return `${hook ? `${hook} hook ` : ""}${stringAt(resource, "kind")}/${stringAt(resource, "name")}`;
}

function outOfSync(app: KubeObject): string[] {
  return listAt(app, "status", "resources")
    .filter((resource) => stringAt(resource, "status") === "OutOfSync")
    .map((each) => `${nameOf(each)} ${valueAt(each, "requiresPruning") ? "is due for pruning" : "is OutOfSync"}`);
}

function warningOnPass(app: KubeObject): string | undefined {
  const title = `Application ${app.metadata.namespace}/${app.metadata.name}`;
  // Reverting a commit that could not be synced starts no sync, so the failure stays on record.
  const { failure } = lastSync(app);
  const failedSync = failure === undefined ? undefined : `its last sync failed: ${failure}`;
  if (statusText(app, "sync", "status") !== "OutOfSync") return failedSync && `${title} is Synced, but ${failedSync}`;
  const unpruned = `${title} stays OutOfSync until it is pruned: ${firstFew(outOfSync(app), MOST_NAMED).join("; ")}`;
  return failedSync ? `${unpruned}, and ${failedSync}` : unpruned;
}

/** Adds what failed in the sync; or else what it waits for, or what is out of sync. */
function withCulprits(app: KubeObject, status: Status, sync: Sync | undefined): Status {
  const results = sync?.results ?? [];
  const failures = results
    .filter((result) => stringAt(result, "status") === "SyncFailed" || isHookInPhase(result, "Failed", "Error"))
    .map((result) => {
      const reason = stringAt(result, "message") ?? "no reason given";
      return `${nameOf(result)} failed${status.message.includes(reason) ? "" : `: ${reason}`}`;
    });
  const running = results
    .filter((result) => isHookInPhase(result, "Running"))
    .map((hook) => `${nameOf(hook)} is running`);
  const culprits = [failures, running, outOfSync(app)].find((list) => list.length > 0) ?? [];
  const awaitsSync =
    statusText(app, "sync", "status") === "OutOfSync" && !syncsByItself(app) && !sync && !app.operation;
  const parts = [status.message, ...firstFew(culprits, MOST_NAMED), ...(awaitsSync ? ["automated sync is off"] : [])];
  // Some of Argo CD's messages end in a full stop.
  return { ...status, message: parts.join("; ").replaceAll(".; ", "; ") };
}

function lastSyncedRevisions(app: KubeObject): string[] {
  return revisionsIn(listAt(app, "status", "history").at(-1));
}

function healthOfKept(app: KubeObject, sync: Sync): Status {
  const synced = `synced ${lastSyncedRevisions(app).join(", ")}`;
  if (!sync.isAssessed) return pending(`${synced}; health has not been assessed since the sync ended`);
  const health = statusText(app, "health", "status") ?? "Unknown";
  const message = `${synced}; status.health.status is ${health}`;
  if (health === "Healthy") return passed(message);
  // Missing may refer to objects that the later revision adds. On this cluster, this revision's own are checked anyway.
  if (health === "Missing" && !remoteOf(app)) return passed(message);
  return health === "Degraded" ? degraded(message) : pending(message);
}

/**
 * The revision that was synced last stays live if the one after it cannot be built, or is left for a person to sync.
 * `status.resources` is about the later one, so the objects are taken from the sync's own record.
 */
function keptRevision(app: KubeObject, reason: string): KeptRevision | undefined {
  const sync = syncOf(app, lastSyncedRevisions(app));
  if (!sync?.isComplete || app.operation || hasCondition(app, "InvalidSpecError")) return undefined;
  // The namespace that Argo CD makes for an Application is recorded under PreSync, and is not part of its source.
  const applied = sync.results
    .filter((result) => stringAt(result, "syncPhase") === "Sync" && !stringAt(result, "hookType"))
    .filter((result) => stringAt(result, "status") === "Synced")
    .flatMap((result) => refIn(app, result) ?? []);
  return { reason, status: healthOfKept(app, sync), targets: applied };
}

function earlierRevision(app: KubeObject, latest: Revision | undefined, status: Status): Deployed["earlier"] {
  const earlier = revisionOf(app, lastSyncedRevisions(app));
  if (!earlier) return undefined;
  const later = latest?.text ?? "a later revision";
  if (!hasCondition(app, "ComparisonError")) {
    const reason = `${later} is not synced, and automated sync is off`;
    return { ...earlier, kept: syncsByItself(app) ? undefined : keptRevision(app, reason) };
  }
  // A cluster that Argo CD cannot reach gives this error too, and its Application may read as Healthy.
  return { ...earlier, kept: remoteOf(app) ? undefined : keptRevision(app, `${later} failed: ${status.message}`) };
}

function remoteOf(app: KubeObject): string | undefined {
  const [server, name] = ["server", "name"].map((field) => stringAt(app, "spec", "destination", field));
  if (server) return LOCAL_SERVER.test(server) ? undefined : `destination ${server}`;
  return name && name !== "in-cluster" ? `destination ${name}` : undefined;
}

export const ARGO_CD_APPLICATION: GitOpsDeployer = {
  title: "Argo CD Application",
  type: { group: "argoproj.io", kind: "Application" },
  reasonToIgnore: ({ metadata }) =>
    stringAt(metadata.annotations, IGNORE_HEALTH) === "true" ? `it is annotated ${IGNORE_HEALTH}` : undefined,
  sourcesOf(app, wanted) {
    const known = [revisionsIn(valueAt(app, "status", "sync")), lastSyncedRevisions(app), comparedTargets(app)];
    return sourcesIn(app.spec)
      .filter((_, index) => wanted === undefined || known.some((each) => isRevision(wanted, each[index] ?? "")))
      .map(identityOfSource);
  },
  leftUndone(_, app) {
    // A commit that changes no manifest starts no sync, so what is live is what this hook failed on.
    const last = lastSync(app);
    const failedAfterApplying = (result: unknown): boolean =>
      stringAt(result, "syncPhase") === "PostSync" && isHookInPhase(result, "Failed", "Error");
    if (last.failure === undefined || !last.results.some(failedAfterApplying)) return undefined;
    return withCulprits(app, degraded("it is Synced, but has not been synced again since a hook failed"), last);
  },

  read(app, byCatalog, wanted) {
    const syncStatus = statusText(app, "sync", "status");
    const compared = revisionsIn({
      revision: statusText(app, "sync", "revision"),
      revisions: statusList(app, "sync", "revisions"),
    });
    const latest = revisionOf(app, compared, comparedTargets(app));
    const sync = syncOf(app, compared);
    const isInvalid = hasCondition(app, "ComparisonError") || hasCondition(app, "InvalidSpecError");
    const listed = listedBy(app);
    const isInSync = syncStatus === "Synced";
    const isBeforeSync = !isInSync && (!sync || sync.isAttemptUnderWay) && !isInvalid;
    let status = byCatalog;
    if (wanted && status.reason === "Degraded" && sync?.hasFailedForGood) status = failed(status.message);
    // Until this revision is synced or has failed to be, ill health and a failed sync are those of the revision before.
    else if (wanted && status.reason === "Degraded" && isBeforeSync)
      status = pending(`not synced yet; before it, ${status.message}`);
    const remote = remoteOf(app);
    const results = sync && !remote ? sync.results : [];
    const hooksThatAre = (...phases: string[]): ObjectRef[] =>
      results.flatMap((each) => (isHookInPhase(each, ...phases) && refIn(app, each)) || []);
    return {
      latest,
      isUnresolved: syncStatus === "Unknown",
      status: status.state === "passed" ? { ...status, warning: warningOnPass(app) } : withCulprits(app, status, sync),
      earlier: isInSync || sync ? undefined : earlierRevision(app, latest, byCatalog),
      targets: listed.flatMap(({ target, isSynced }) => (!wanted || isSynced || isInSync ? target : [])),
      remote,
      runningHooks: hooksThatAre("Running"),
      failedHooks: hooksThatAre("Failed", "Error"),
    };
  },
};

/** It has no revision of its own. It is followed for the Applications that it generates. */
export const ARGO_CD_APPLICATION_SET: GitOpsDeployer = {
  title: "Argo CD ApplicationSet",
  type: { group: "argoproj.io", kind: "ApplicationSet" },
  sourcesOf: () => [],
  read: (set, status) => ({ status, targets: listedBy(set).map(({ target }) => ({ ...target, skipped: undefined })) }),
};
