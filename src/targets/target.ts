import type { Goal } from "../goals/goal.ts";
import { doubtAboutNamespace, lookUp } from "../kube/look-up.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Check,
  Kind,
  KubeObject,
  Location,
  Snapshot,
  Subject,
  TypeMeta,
  TypeRef,
  Verdict,
  View,
} from "../model/index.ts";
import { passed, pending, unread } from "../model/index.ts";
import type { Images } from "../rules/images.ts";
import { type Exclusion, reasonToSkip } from "./exclusions.ts";

/** One object, by name. */
export interface Target {
  readonly type: TypeRef;
  /** Ignored for a cluster-scoped kind. */
  readonly namespace?: string;
  readonly name: string;
  readonly location?: Location;
  readonly release?: string;
  readonly images?: Images;
  /** Why it is not waited for. */
  readonly skipped?: string;
}

/** What holds for all of a run's targets. */
export interface TargetOptions {
  readonly goal: Goal;
  readonly exclusions: readonly Exclusion[];
}

export function targetFor({ apiVersion, kind, metadata }: KubeObject, defaultNamespace: string): Target {
  return { type: { apiVersion, kind }, namespace: metadata.namespace ?? defaultNamespace, name: metadata.name };
}

/** A type as far as it can be told without the cluster. */
export function statedType(type: TypeRef): TypeMeta {
  if (typeof type !== "string" && "apiVersion" in type) return { apiVersion: type.apiVersion, kind: type.kind };
  return { apiVersion: "", kind: describeType(type) };
}

export function subjectOf(kind: Kind, namespace: string | undefined, name: string): Subject {
  return { apiVersion: kind.apiVersion, kind: kind.kind, namespace: kind.namespaced ? namespace : undefined, name };
}

export function targetCheck(id: string, target: Target, wish: TargetOptions): Check {
  const { location, release } = target;
  return { id, evaluate: (view) => ({ value: { ...judgeTarget(view, target, wish), location, release } }) };
}

function judgeTarget(view: View, target: Target, { goal, exclusions }: TargetOptions): Verdict {
  const { type, namespace, name } = target;
  const kinds = view.kinds(type);
  const kind = kinds.state === "known" && kinds.value.length === 1 ? kinds.value[0] : undefined;
  const subject = kind ? subjectOf(kind, namespace, name) : { ...statedType(type), namespace, name };
  const skipped = target.skipped ?? reasonToSkip(view, exclusions, kind ?? type, name);
  if (skipped) return { subject, rule: goal.ruleFor(view, kind), state: "skipped", message: skipped };
  if (kinds.state !== "known") return { subject, rule: goal.ruleFor(view, kind), ...unread(kinds) };
  if (kind && (namespace !== undefined || !kind.namespaced)) {
    return judgeObject(view, goal, kind, subject, lookUp(view, kind, namespace, name), target.images);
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
  kind: Kind,
  subject: Subject,
  snapshot: Snapshot<KubeObject | undefined>,
  images?: Images,
): Verdict {
  if (snapshot.state === "known" && snapshot.value) {
    return {
      subject,
      rule: "assumed",
      seen: { kind, object: snapshot.value },
      ...goal.judge(view, kind, snapshot.value, images),
    };
  }
  const rule = goal.ruleFor(view, kind);
  if (snapshot.state !== "known") {
    const wentWithItsKind = goal.wantsAbsence && snapshot.state === "not-served" && snapshot.removed;
    return { subject, rule, ...(wentWithItsKind ? passed(snapshot.message) : unread(snapshot)) };
  }
  if (!goal.wantsAbsence) return { subject, rule, seen: { kind }, ...pending("not found"), warning: snapshot.caveat };
  const warning = snapshot.caveat ?? doubtAboutNamespace(view, subject.namespace);
  return { subject, rule, seen: { kind }, ...passed("does not exist"), warning };
}
