/** Follows a Flux or Argo CD object, the objects that it lists, and in turn the releases among those. */

import { EXISTS_GOAL } from "../../../goals/existence.ts";
import { groupKindOf } from "../../../kube/kinds.ts";
import { isRetriedRead, lookUpRef } from "../../../kube/look-up.ts";
import { whyNotAName } from "../../../kube/names.ts";
import { specIdentity } from "../../../kube/spec-identity.ts";
import type { Check, CheckOutput, Kind, KubeObject, Status, TypeRef, Verdict, View } from "../../../model/index.ts";
import { andAlso, InputError, knownValue, pending, unread } from "../../../model/index.ts";
import { byConvention, NOTHING_TO_JUDGE } from "../../../rules/convention/index.ts";
import { catalogRuleFor } from "../../../rules/from-catalog.ts";
import { type ObjectSpec, objectCheck, type TargetOptions } from "../../target.ts";
import { helmRelease } from "../helm.ts";
import { withHooks } from "../hooks.ts";
import type { ChecksFor, ReleaseSpec } from "../release.ts";
import { failingFastOn, releaseCheck, UnreadableRelease, unlessUnreadable } from "../release.ts";
import { atRevision, rememberRelease } from "./at-revision.ts";
import type { Deployed, GitOpsDeployer } from "./deployer.ts";
import { type Lister, listedCheck } from "./listed.ts";

/** A release's place in the tree of releases. */
interface Place {
  readonly deployer: GitOpsDeployer;
  readonly deployersByKind: ReadonlyMap<string, GitOpsDeployer>;
  readonly options: TargetOptions;
  /** `--revision`. It holds for the named release, and for those below it that share a source with it. */
  readonly revision?: string;
  /** The releases that are followed already. One that is listed again is left out, which ends a cycle. */
  readonly followed: ReadonlySet<string>;
  /** For a nested release: the one that lists it, and the sources of the one that the command line names. */
  readonly parent?: Lister & { readonly sources: readonly string[] };
}

/** A release whose object has been read. */
interface Found extends Place {
  readonly kind: Kind;
  readonly object: KubeObject;
  /** `--revision`, if it holds for this release. */
  readonly wanted?: string;
}

function kindKey(type: TypeRef): string {
  return typeof type === "string" ? type : groupKindOf(type);
}

function idOf({ type, namespace, name }: ObjectSpec): string {
  return JSON.stringify([kindKey(type), namespace, name]);
}

function readDeployed(view: View, { deployer, kind, object, wanted, options }: Found): Deployed {
  // A source that is absent is left for the release's own status to report.
  const sourceRef = deployer.sourceToRead?.(object, wanted);
  const source = sourceRef && lookUpRef(view, sourceRef);
  if (source && isRetriedRead(source)) throw new UnreadableRelease(unread(source));
  const byCatalog = (through: View): Status =>
    catalogRuleFor(through, kind)?.judge(object) ?? byConvention(object) ?? NOTHING_TO_JUDGE;
  const alone = byCatalog({ ...view, kinds: () => ({ state: "known", value: [] }) });
  const deployed = deployer.read(object, alone, wanted, knownValue(source));
  // The catalog's rule also reads the source. Where `--revision` says what to wait for, a later one does not matter.
  const withSource = wanted === undefined && alone.state === "passed" ? byCatalog(view) : undefined;
  const status = andAlso(deployed.status, () => withSource);
  if (!options.goal.targeting?.judgesLatestAttempt) return { ...deployed, status };
  return { ...deployed, status: andAlso(status, () => deployer.leftUndone?.(view, object)) };
}

function childrenOf(found: Found, { targets, helmRecord }: Deployed, listing: Lister["listing"]): Check[] {
  const { deployer, deployersByKind, object, wanted, options } = found;
  const parent = { deployer, object, listing, sources: found.parent?.sources ?? deployer.sourcesOf(object, wanted) };
  const releases = targets.filter(({ type }) => deployersByKind.has(kindKey(type)));
  const below = { ...found, parent, followed: new Set([...found.followed, ...releases.map(idOf)]) };
  const checksFor: ChecksFor = (spec) => {
    const [id, nested] = [idOf(spec), deployersByKind.get(kindKey(spec.type))];
    if (!nested) return [listedCheck(id, spec, parent, options)];
    return found.followed.has(id) ? [] : [follow(id, spec, { ...below, deployer: nested })];
  };
  if (!helmRecord) return targets.flatMap(checksFor);
  const release = helmRelease({ form: "release", deployer: "helm", ...helmRecord }, options);
  // Flux wrote this name, so there is no misspelling to look for.
  const record = releaseCheck("record", { ...release, neighbours: undefined }, options, checksFor);
  const evaluate: Check["evaluate"] = (view) => {
    const { value, children } = record.evaluate(view);
    // The HelmRelease knows whether a failure will be retried, so its Helm record is not left to fail the wait.
    return { value: value?.state === "failed" ? undefined : value, children };
  };
  return [{ ...record, evaluate }];
}

function judgeRelease(view: View, about: Pick<Verdict, "subject" | "seen" | "rule">, found: Found): CheckOutput {
  const { deployer, object, wanted, options, parent } = found;
  const deployed = readDeployed(view, found);
  const release = rememberRelease(view.history, object, deployed, wanted);
  const judged = atRevision(deployed, release, wanted);
  const revision = judged.latest?.text;
  const title = `${deployer.title} ${object.metadata.namespace}/${object.metadata.name}`;
  const listing = { release: revision ? `${title}, revision ${revision}` : title, revision, isNested: Boolean(parent) };
  const status = withHooks(
    { ...judged.status, history: { ...view.history, release } },
    view,
    judged.runningHooks ?? [],
  );
  const { related = [], runningHooks = [], failedHooks = [], remote } = deployed;
  const value: Verdict = {
    ...failingFastOn(status, view, options, `${specIdentity(object)} ${revision}`),
    ...about,
    ...(parent?.listing ?? listing),
    revision,
    related: [...related, ...runningHooks, ...failedHooks],
    hooks: [...runningHooks, ...failedHooks].map((hook) => hook.name),
  };
  // With `--revision`, a change of revision is what is being waited for.
  const own = { value, revision: revision && wanted === undefined ? listing.release : undefined };
  if (remote) {
    const warning = `${title} deploys to another cluster (${remote}), so only its own status is judged`;
    return { ...own, children: [], warnings: [warning] };
  }
  const isEmpty = judged.status.state === "passed" && !judged.helmRecord && judged.targets.length === 0;
  return {
    ...own,
    children: childrenOf(found, judged, listing),
    warnings: isEmpty ? [`${title} lists no objects`] : [],
  };
}

function follow(id: string, spec: ObjectSpec, place: Place): Check {
  const { deployer, options, revision, parent } = place;
  const finder = objectCheck(id, spec, { ...options, goal: EXISTS_GOAL });
  const followed = new Set([...place.followed, idOf(spec)]);
  return {
    id,
    evaluate(view) {
      const { value: existence } = finder.evaluate(view);
      if (!existence) return {};
      const about = { subject: existence.subject, seen: existence.seen, rule: "catalog" } as const;
      const unlisted = (status: Status): CheckOutput => ({
        value: { ...status, ...about, ...parent?.listing },
        // While something cannot be read, what the release listed last is still followed.
        children: status.problem ? undefined : [],
      });
      const { kind, object } = existence.seen ?? {};
      if (!kind || !object) return unlisted(existence);
      const ignored = parent?.deployer.reasonToIgnore?.(object);
      if (ignored) return unlisted({ state: "skipped", message: ignored });
      const { deletionTimestamp } = object.metadata;
      if (deletionTimestamp) return unlisted(pending(`being deleted (deletionTimestamp ${deletionTimestamp})`));
      const sharesSource = !parent || deployer.sourcesOf(object).some((source) => parent.sources.includes(source));
      const found = { ...place, followed, kind, object, wanted: sharesSource ? revision : undefined };
      return unlessUnreadable(() => judgeRelease(view, about, found), unlisted);
    },
  };
}

export function gitOpsCheck(
  id: string,
  { namespace, name, revision }: ReleaseSpec,
  options: TargetOptions,
  deployer: GitOpsDeployer,
  all: readonly GitOpsDeployer[],
): Check {
  const { type } = deployer;
  const hint = name.includes("/") ? "Give the name alone, and its namespace with -n." : whyNotAName(type, name);
  if (hint) throw new InputError({ message: `"${name}" cannot be the name of any ${type.kind}`, hint });
  const deployersByKind = new Map(all.map((each) => [groupKindOf(each.type), each]));
  const place = { deployer, deployersByKind, options, revision, followed: new Set<string>() };
  return follow(id, { form: "object", type, namespace, name }, place);
}
