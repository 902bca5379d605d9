import type { Goal, LiveObject } from "../goals/goal.ts";
import { groupOf } from "../kube/kinds.ts";
import { isKnownAbsent, isNamespaceMissing, lookUp } from "../kube/look-up.ts";
import { doubtAboutName } from "../kube/names.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Check,
  Kind,
  KubeObject,
  Result,
  Snapshot,
  Subject,
  TypeMeta,
  TypeRef,
  Verdict,
  View,
} from "../model/index.ts";
import { passed, pending, unread } from "../model/index.ts";
import type { DefinitionSource } from "../rules/definition-source.ts";
import { entryFor } from "../rules/definitions.ts";
import { misspeltKeyWarnings } from "../rules/misspelt-keys.ts";
import { withEarlierPass } from "./earlier-pass.ts";
import type { Exclusion } from "./exclusions.ts";
import { reasonToSkip } from "./exclusions.ts";
import { expiredJobStatus, filedJobStatus, isJobWithTtl } from "./gone.ts";
import { type PodName, runsThisWait } from "./own-pod.ts";

/** One object, by name. */
export interface ObjectSpec
  extends Pick<Result, "location" | "release" | "revision" | "isNested">,
    Pick<LiveObject, "manifest" | "releaseDefinitions" | "isSelected"> {
  readonly form: "object";
  readonly type: TypeRef;
  /** Ignored for a cluster-scoped kind. */
  readonly namespace?: string;
  readonly name: string;
  /** Why it is not waited for. */
  readonly skipped?: string;
  /** A Job with a TTL that is known to have been created. If it is not found, its Events decide. */
  readonly mayHaveExpired?: boolean;
}

/** What all the targets of a run share. */
export interface TargetOptions {
  readonly goal: Goal;
  readonly exclusions: readonly Exclusion[];
  readonly definitions: DefinitionSource;
  /** `--latch`. */
  readonly latch?: boolean;
  /** `--watch`, under which an object that leaves its selection is no longer a target. */
  readonly watches?: boolean;
  /** The grace period of `--fail-fast`, for a release's own status. */
  readonly graceMs?: number;
  /** `--wait 0`, which leaves no time for an object to come back. */
  readonly checksOnce?: boolean;
  readonly ownPod?: PodName;
}

export function specFor({ apiVersion, kind, metadata }: KubeObject, defaultNamespace: string): ObjectSpec {
  const { namespace = defaultNamespace, name } = metadata;
  return { form: "object", type: { apiVersion, kind }, namespace, name };
}

/** A type as far as it is known without asking the cluster. */
export function statedType(type: TypeRef): TypeMeta {
  if (typeof type !== "string" && "apiVersion" in type) return { apiVersion: type.apiVersion, kind: type.kind };
  return { apiVersion: "", kind: describeType(type) };
}

export function subjectOf(kind: Kind, namespace: string | undefined, name: string): Subject {
  return { apiVersion: kind.apiVersion, kind: kind.kind, namespace: kind.namespaced ? namespace : undefined, name };
}

/** Everything is absent from a misspelt namespace too, so a pass that rests on absence says when that may be why. */
export function namespaceWarning(view: View, namespace: string | undefined): string | undefined {
  return isNamespaceMissing(view, namespace) ? `the namespace ${namespace} does not exist; is it misspelt?` : undefined;
}

function nameWarning(kind: Kind, name: string): string | undefined {
  const doubt = doubtAboutName(kind, name);
  return doubt && `${kind.kind} "${name}" does not exist, but ${doubt}`;
}

/** Why a target would wait for itself, if it would. */
export function reasonToSkipSelf(
  view: View,
  { goal, ownPod }: TargetOptions,
  kind: Kind,
  subject: Subject,
): string | undefined {
  return goal.targeting?.skipsOwnPod && runsThisWait(view, ownPod, kind, subject) ? "this wait runs in it" : undefined;
}

export function objectCheck(id: string, spec: ObjectSpec, options: TargetOptions): Check {
  const { location, release, revision, isNested } = spec;
  return {
    id,
    evaluate(view) {
      const verdict = judgeSpec(view, spec, options);
      const warnings = verdict.seen && misspeltKeyWarnings(options.definitions(view), verdict.seen.kind);
      return { value: { ...verdict, location, release, revision, isNested }, warnings };
    },
  };
}

/** A record can be older than the cluster's last upgrade. Its objects are then still there, under another version. */
function kindsOfSpec(view: View, { type, release }: ObjectSpec): Snapshot<readonly Kind[]> {
  const kinds = view.kinds(type);
  const { apiVersion, kind } = statedType(type);
  if (kinds.state !== "not-served" || !release || !apiVersion) return kinds;
  const inAnyVersion = view.kinds({ group: groupOf(apiVersion), kind });
  return inAnyVersion.state === "not-served" ? kinds : inAnyVersion;
}

function judgeSpec(view: View, spec: ObjectSpec, options: TargetOptions): Verdict {
  const { goal, exclusions, latch } = options;
  const { type, namespace, name, manifest, releaseDefinitions, isSelected } = spec;
  const kinds = kindsOfSpec(view, spec);
  const kind = kinds.state === "known" && kinds.value.length === 1 ? kinds.value[0] : undefined;
  const subject = kind ? subjectOf(kind, namespace, name) : { ...statedType(type), namespace, name };
  const skipped =
    spec.skipped ??
    reasonToSkip(view, exclusions, kind ?? type, name) ??
    (kind && reasonToSkipSelf(view, options, kind, subject));
  if (skipped) return { subject, rule: goal.ruleFor(view, kind), state: "skipped", message: skipped };
  if (kinds.state !== "known") return { subject, rule: goal.ruleFor(view, kind), ...unread(kinds) };
  if (kind && (namespace !== undefined || !kind.namespaced)) {
    // A release's own rule may read the data of a ConfigMap or a Secret, which the source otherwise leaves out.
    const needs = releaseDefinitions && entryFor(releaseDefinitions, kind) ? "everything" : undefined;
    const isListed = (manifest ?? spec.release) !== undefined;
    const found = lookUp(view, kind, namespace, name, { needs });
    const verdict = withEarlierPass(
      judgeObject(view, goal, subject, found, { kind, manifest, releaseDefinitions, isListed, isSelected }),
      view,
      latch,
    );
    if (!isKnownAbsent(found) || verdict.state !== "pending") return verdict;
    if (spec.mayHaveExpired) return { ...verdict, ...expiredJobStatus(view, subject) };
    const isFiledJob = goal.targeting?.findsExpiredJobs && !spec.release && manifest && isJobWithTtl(manifest);
    return isFiledJob ? { ...verdict, ...filedJobStatus(view, subject, options.checksOnce) } : verdict;
  }
  const message = kind
    ? `${kind.kind} is namespaced, and no namespace is given; add one, or use -n`
    : `${describeType(type)} stands for several types, so it cannot go with a name`;
  const problem = kind ? undefined : ({ reason: "invalid", message, lasting: true } as const);
  return { subject, rule: goal.ruleFor(view, kind), state: "error", message, problem };
}

export function judgeObject(
  view: View,
  goal: Goal,
  subject: Subject,
  snapshot: Snapshot<KubeObject | undefined>,
  target: Omit<LiveObject, "object">,
): Verdict {
  const { kind } = target;
  if (snapshot.state === "known" && snapshot.value) {
    const seen = { ...target, object: snapshot.value };
    const status = goal.judge(view, seen);
    return { subject, seen, ...status, rule: status.rule ?? goal.ruleFor(view, kind) };
  }
  const rule = goal.ruleFor(view, kind);
  if (snapshot.state !== "known") {
    const wentWithItsKind = goal.wantsAbsence && snapshot.state === "not-served" && snapshot.removed;
    return { subject, rule, ...(wentWithItsKind ? passed(snapshot.message) : unread(snapshot)) };
  }
  const absent = goal.whenAbsent ?? pending("not found");
  if (!goal.wantsAbsence) return { subject, rule, seen: { kind }, ...absent, warning: snapshot.caveat };
  const warning = snapshot.caveat ?? nameWarning(kind, subject.name) ?? namespaceWarning(view, subject.namespace);
  return { subject, rule, seen: { kind }, ...passed("does not exist"), warning };
}
