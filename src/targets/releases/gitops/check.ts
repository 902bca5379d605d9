/** Follows a Flux or Argo CD object, the objects that it lists, and in turn the releases among those. */

import { EXISTS_GOAL } from "../../../goals/existence.ts";
import { groupKindOf } from "../../../kube/kinds.ts";
import { isRetriedRead, lookUpRef } from "../../../kube/look-up.ts";
import { specIdentity } from "../../../kube/spec-identity.ts";
import type { Check, CheckOutput, Kind, KubeObject, Status, TypeRef, Verdict, View } from "../../../model/index.ts";
import { andAlso, knownValue, pending, unread } from "../../../model/index.ts";
import { byConvention, NOTHING_TO_JUDGE } from "../../../rules/convention/index.ts";
import { catalogRuleFor } from "../../../rules/from-catalog.ts";
import type { ObjectSpec, TargetOptions } from "../../target.ts";
import { objectCheck } from "../../target.ts";
import { helmRelease } from "../helm.ts";
import { withHooks } from "../hooks.ts";
import { failingFastOn, releaseCheck } from "../release.ts";
import { judgeAtRevision, rememberRelease } from "./at-revision.ts";
import type { Deployed, GitOpsDeployer } from "./deployer.ts";
import { listedCheck } from "./listed.ts";
import { UnreadableStatus } from "./status-fields.ts";

interface GitOpsOptions {
  readonly options: TargetOptions;
  readonly deployersByKind: ReadonlyMap<string, GitOpsDeployer>;
  /** `--revision`. It holds for the named release, and for those below it that share a source with it. */
  readonly revision?: string;
}

/** What a release gets from those above it. */
interface Ancestry extends GitOpsOptions {
  /** The releases that are followed already. One that is listed again is left out, which ends a cycle. */
  readonly followed: ReadonlySet<string>;
  /** The sources of the release that the command line names. */
  readonly sources?: readonly string[];
  /** Absent for the named release. */
  readonly listing?: Pick<ObjectSpec, "release" | "revision" | "isNested">;
  /** The deployer of the release that lists this one. */
  readonly parentDeployer?: GitOpsDeployer;
}

function kindKey(type: TypeRef): string {
  return typeof type === "string" ? type : groupKindOf(type);
}

function idOf({ type, namespace, name }: ObjectSpec): string {
  return JSON.stringify([kindKey(type), namespace, name]);
}

function catalogStatus(view: View, kind: Kind, object: KubeObject): Status {
  return catalogRuleFor(view, kind)?.judge(object) ?? byConvention(object) ?? NOTHING_TO_JUDGE;
}

/** The HelmRelease knows whether a failure will be retried, so its Helm record is not left to fail the wait. */
function helmRecordCheck(
  { namespace, name }: NonNullable<Deployed["helmRecord"]>,
  options: TargetOptions,
  checkFor: (spec: ObjectSpec) => Check[],
): Check {
  // Flux wrote this name, so there is no misspelling to look for.
  const release = {
    ...helmRelease({ form: "release", deployer: "helm", namespace, name }, options),
    neighbours: undefined,
  };
  const check = releaseCheck("record", release, options, checkFor);
  return {
    id: check.id,
    evaluate(view) {
      const { value, children } = check.evaluate(view);
      return { value: value?.state === "failed" ? undefined : value, children };
    },
  };
}

function judgeRelease(view: View, found: Verdict, kind: Kind, object: KubeObject, ancestry: Ancestry): CheckOutput {
  const deployer = ancestry.deployersByKind.get(groupKindOf(kind));
  if (!deployer) throw new Error(`${groupKindOf(kind)} is not a deployer's kind`);
  const { options, listing: above } = ancestry;
  const { namespace, name, deletionTimestamp } = object.metadata;
  const title = `${deployer.title} ${namespace}/${name}`;
  const sharesSource = !above || deployer.sourcesOf(object).some((source) => ancestry.sources?.includes(source));
  const wanted = sharesSource ? ancestry.revision : undefined;
  const about = { subject: found.subject, seen: found.seen, rule: "catalog", ...above };
  const ignored = ancestry.parentDeployer?.reasonToIgnore?.(object);
  if (ignored) return { value: { ...about, state: "skipped", message: ignored }, children: [] };
  if (deletionTimestamp)
    return { value: { ...about, ...pending(`being deleted (deletionTimestamp ${deletionTimestamp})`) }, children: [] };

  let deployed: Deployed;
  try {
    // A source that is absent is left for the release's own status to report.
    const sourceRef = deployer.sourceToRead?.(object, wanted);
    const source = sourceRef && lookUpRef(view, sourceRef);
    if (source && isRetriedRead(source)) return { value: { ...about, ...unread(source) } };
    const sourceObject = knownValue(source);
    const alone = catalogStatus({ ...view, kinds: () => ({ state: "known", value: [] }) }, kind, object);
    deployed = deployer.read(object, alone, wanted, sourceObject);
    // The catalog's rule also reads the source. Where `--revision` says what to wait for, a later one does not matter.
    const withSource = wanted === undefined && alone.state === "passed" ? catalogStatus(view, kind, object) : undefined;
    const leftUndone = () =>
      options.goal.targeting?.judgesLatestAttempt ? deployer.leftUndone?.(view, object) : undefined;
    deployed = {
      ...deployed,
      status: andAlso(
        andAlso(deployed.status, () => withSource),
        leftUndone,
      ),
    };
  } catch (error) {
    if (!(error instanceof UnreadableStatus)) throw error;
    return { value: { ...about, state: "error", message: error.message }, children: [] };
  }
  const release = rememberRelease(view.history, object, deployed, wanted);
  const { status, revision, targets, helmRecord, runningHooks = [] } = judgeAtRevision(deployed, release, wanted);
  const listing = { release: revision ? `${title}, revision ${revision}` : title, revision, isNested: Boolean(above) };
  const hooked = withHooks({ ...status, history: { ...view.history, release } }, view, runningHooks);
  const hooks = [...(deployed.runningHooks ?? []), ...(deployed.failedHooks ?? [])];
  const value: Verdict = {
    ...failingFastOn(hooked, view, options, `${specIdentity(object)} ${revision}`),
    ...about,
    ...(above ?? listing),
    revision,
    related: [...deployed.related, ...hooks],
    hooks: hooks.map((hook) => hook.name),
  };
  // With `--revision`, a change of revision is what is being waited for.
  const own = { value, revision: revision && wanted === undefined ? listing.release : undefined };
  if (deployed.remote) {
    const warning = `${title} deploys to another cluster (${deployed.remote}), so only its own status is judged`;
    return { ...own, children: [], warnings: [warning] };
  }

  const isRelease = (spec: ObjectSpec): boolean => ancestry.deployersByKind.has(kindKey(spec.type));
  const below: Ancestry = {
    ...ancestry,
    followed: new Set([...ancestry.followed, ...targets.filter(isRelease).map(idOf)]),
    sources: ancestry.sources ?? deployer.sourcesOf(object, wanted),
    listing,
    parentDeployer: deployer,
  };
  const checkFor = (spec: ObjectSpec): Check[] => {
    if (!isRelease(spec)) return [listedCheck(idOf(spec), { ...spec, ...listing }, object, deployer, options)];
    return ancestry.followed.has(idOf(spec)) ? [] : [follow(idOf(spec), spec, below)];
  };
  const children = helmRecord ? [helmRecordCheck(helmRecord, options, checkFor)] : targets.flatMap(checkFor);
  const isEmpty = status.state === "passed" && !helmRecord && targets.length === 0;
  return { ...own, children, warnings: isEmpty ? [`${title} lists no objects`] : [] };
}

function follow(id: string, spec: ObjectSpec, ancestry: Ancestry): Check {
  const finder = objectCheck(id, spec, { ...ancestry.options, goal: EXISTS_GOAL });
  const followed = new Set([...ancestry.followed, idOf(spec)]);
  return {
    id,
    evaluate(view) {
      const { value } = finder.evaluate(view);
      const { kind, object } = value?.seen ?? {};
      if (value && kind && object) return judgeRelease(view, value, kind, object, { ...ancestry, followed });
      // While the object cannot be read, what it listed last is still followed.
      return {
        value: value && { ...value, ...ancestry.listing, rule: "catalog" },
        children: value?.problem ? undefined : [],
      };
    },
  };
}

/** `spec` names the deployer's object. */
export function gitOpsCheck(id: string, spec: ObjectSpec, options: GitOpsOptions): Check {
  return follow(id, spec, { ...options, followed: new Set() });
}
