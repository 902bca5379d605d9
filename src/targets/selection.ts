import { describeHook, isHelmHook, isPreHook } from "../input/hooks.ts";
import { groupKindOf, isKind, KINDS } from "../kube/kinds.ts";
import { objectsOrNone } from "../kube/look-up.ts";
import { allOf, keyOf } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import { lastWrite } from "../kube/write-times.ts";
import type {
  Check,
  CheckOutput,
  ForEachCheck,
  Kind,
  KubeObject,
  MemberCount,
  NotServed,
  Query,
  Selectors,
  Status,
  Subject,
  TypeMeta,
  TypeRef,
  Unknown,
  Verdict,
  View,
} from "../model/index.ts";
import { isDenied, knownValue, passed, pending, unread } from "../model/index.ts";
import { builtInKind } from "../rules/kinds/index.ts";
import { APPLY_MS, isJustApplied } from "../rules/status.ts";
import { counted } from "../text/phrases.ts";
import { withEarlierPass } from "./earlier-pass.ts";
import { reasonToSkip } from "./exclusions.ts";
import { formerMemberStatus } from "./gone.ts";
import { isIgnored, reasonToSkipOldFailure } from "./ignored.ts";
import { isWide, type KindChoice, selectedKinds } from "./selected-kinds.ts";
import type { TargetOptions } from "./target.ts";
import { judgeObject, namespaceWarning, reasonToSkipSelf, statedType, subjectOf } from "./target.ts";

/** How many objects a selection must hold. With no `minCount` it must not be empty. */
export interface CountRange {
  readonly minCount?: number;
  readonly maxCount?: number;
}

/** The range for a test's `count` or for the flags of `wait`; undefined if no number is in it. */
export function countRange(minCount: number | undefined, maxCount: number | undefined): CountRange | undefined {
  if ((minCount ?? 0) > (maxCount ?? Infinity)) return undefined;
  return { minCount: maxCount === 0 ? 0 : minCount, maxCount };
}

/** Whatever matches the selectors at the moment. */
export interface SelectionSpec extends KindChoice, Selectors, CountRange {
  readonly form: "selection";
  /** Whether an object is left out when its owner is a target. */
  readonly leavesToOwners?: boolean;
}

const loadHelmHooks = () => import("./releases/helm-hook.ts");

/** Why a wait with no type skips a hook's Job or Pod, if it does. */
function reasonToSkipHook(view: View, object: KubeObject): string | undefined {
  const outcome = builtInKind(object)?.outcome;
  if (!outcome || !isHelmHook(object) || outcome(object)?.state === "passed") return undefined;
  return view.module(loadHelmHooks)?.describeAbandonedHook(view, object);
}

/** Deployers run hooks and make Services first. A selection that holds only those goes on waiting for the workloads. */
function precedesWorkloads(view: View, object: KubeObject, checksOnce = false): boolean {
  if (describeHook(object)) return true;
  if (!isKind(object, KINDS.Service)) return false;
  // The API server's own Service is there before any deploy, and is what a wait finds when `-n` is forgotten.
  return keyOf(object.metadata) === "default/kubernetes" || (!checksOnce && isJustApplied(object, view));
}

/** When a hook such as `pre-upgrade` ends, the workloads are still the old ones. The deployer gets time to update them. */
function awaitingDeployer(view: View, verdict: Verdict): Verdict {
  const hook = verdict.reason === "Finished" ? (verdict.history ?? view.history).last?.object : undefined;
  if (!hook || !isPreHook(hook) || view.hasElapsed(APPLY_MS, lastWrite(hook, "status")) !== false) return verdict;
  return { ...verdict, ...pending(`${verdict.message}, and its deployer has ${APPLY_MS / 1000}s to apply the rest`) };
}

/** A Job or a Pod that an operator made, and that has ended. It may be left to its owner, and still counts. */
function isOperatorsRun(object: KubeObject): boolean {
  const owners = object.metadata.ownerReferences ?? [];
  return owners.some((owner) => !builtInKind(owner)) && builtInKind(object)?.outcome?.(object) !== undefined;
}

/** What to call a selection, or its part of one type. */
export function selectionSubject(spec: SelectionSpec, { apiVersion, kind }: TypeMeta, namespaced = true): Subject {
  const { namespace, labelSelector, fieldSelector } = spec;
  const flags = [
    labelSelector && `-l ${labelSelector}`,
    fieldSelector && `--field-selector ${fieldSelector}`,
    namespaced && namespace === undefined && "-A",
  ];
  const selection = flags.filter(Boolean).join(" ") || "--all";
  return { apiVersion, kind, namespace: namespaced ? namespace : undefined, name: "", selection };
}

/** Its children give a verdict on each object, on each list that cannot be read, and on the number of objects. */
export class SelectionCheck implements Check {
  constructor(
    readonly id: string,
    private readonly spec: SelectionSpec,
    private readonly options: TargetOptions,
  ) {}

  get #isDefault(): boolean {
    return this.spec.types.length === 0;
  }

  evaluate(view: View): CheckOutput {
    const { kinds, counted, unresolved, warnings } = selectedKinds(view, this.spec, this.options);
    const isOnlyKind = kinds.length + unresolved.length === 1;
    const members = kinds.map((kind) => this.#membersOf(kind, isOnlyKind, counted.includes(kind)));
    const lists = [
      ...kinds.map((kind) => this.#listCheck(kind, kinds)),
      ...unresolved.map((type) => this.#typeCheck(type)),
    ];
    const count: Check = {
      id: "count",
      // The number of objects is not known while a list is missing.
      evaluate: (later) => (lists.some((list) => list.evaluate(later).value) ? {} : this.#count(later, counted)),
    };
    return { children: [...members, ...lists, count], warnings };
  }

  #queryFor(kind: Kind): Query {
    const { namespace, labelSelector, fieldSelector } = this.spec;
    return { ...allOf(kind, namespace), labelSelector, fieldSelector };
  }

  #typeCheck(type: TypeRef): Check {
    const evaluate = (view: View): CheckOutput => {
      const snapshot = view.kinds(type);
      return snapshot.state === "known" ? {} : this.#unlisted(view, type, undefined, snapshot);
    };
    return { id: describeType(type), evaluate };
  }

  /** A wide selection goes without the kinds that may not be listed, unless that leaves it no workload to see. */
  #isLeftOut(view: View, kind: Kind, all: readonly Kind[]): boolean {
    const isWorkload = (each: Kind): boolean => builtInKind(each)?.pods !== undefined;
    const isRefused = (each: Kind): boolean => isDenied(view.objects(this.#queryFor(each)));
    if (!isWide(this.spec, this.options) || !isRefused(kind)) return false;
    return !isWorkload(kind) || all.some((other) => isWorkload(other) && !isRefused(other));
  }

  #listCheck(kind: Kind, all: readonly Kind[]): Check {
    const evaluate = (view: View): CheckOutput => {
      const snapshot = view.objects(this.#queryFor(kind));
      if (snapshot.state === "known") return { warnings: snapshot.caveat && !this.#isDefault ? [snapshot.caveat] : [] };
      if (this.#isLeftOut(view, kind, all)) return {};
      const isRemoved = snapshot.state === "not-served" && snapshot.removed;
      return isRemoved && (this.#isDefault || this.options.goal.wantsAbsence)
        ? {}
        : this.#unlisted(view, kind, kind, snapshot);
    };
    return { id: `list of ${groupKindOf(kind)}`, evaluate };
  }

  #unlisted(view: View, type: TypeRef, kind: Kind | undefined, snapshot: NotServed | Unknown): CheckOutput {
    if (reasonToSkip(view, this.options.exclusions, type)) return {};
    const subject = selectionSubject(this.spec, statedType(type), kind?.namespaced);
    return { value: { subject, rule: this.options.goal.ruleFor(view, kind), ...unread(snapshot) } };
  }

  #membersOf(kind: Kind, isOnlyKind: boolean, isCounted: boolean): ForEachCheck {
    const { spec, options } = this;
    const { goal, exclusions, latch, watches, checksOnce } = options;
    const selectsWork = spec.leavesToOwners && goal.targeting?.selectsPresentWork;
    const scope = { ...options, ...spec, isOnlyKind, queryFor: (other: Kind) => this.#queryFor(other) };
    const query = this.#queryFor(kind);
    const memberOf = isCounted ? this.id : undefined;
    const judgeMember = (view: View, key: string): Verdict | undefined => {
      const [namespace, name = ""] = key.split("/");
      const subject = subjectOf(kind, namespace, name);
      const reported = (status: Status): Verdict => ({ subject, rule: goal.ruleFor(view, kind), ...status });
      const snapshot = view.member(query, key);
      const judge = (): Verdict => {
        const judged = judgeObject(view, goal, subject, snapshot, { kind, isSelected: true });
        const isEarly = selectsWork && judged.seen?.object && precedesWorkloads(view, judged.seen.object, checksOnce);
        const verdict = { ...judged, memberOf: isEarly ? undefined : memberOf };
        // A wait for absence goes on until nothing matches, whatever matched before.
        return goal.wantsAbsence ? verdict : withEarlierPass(verdict, view, latch);
      };
      const object = knownValue(snapshot);
      if (!object && snapshot.state !== "unknown") {
        if ((watches && !goal.whenAbsent) || !view.history.last) return undefined;
        const verdict = judge();
        if (verdict.state === "passed") return verdict;
        const status = formerMemberStatus(view, kind, subject, goal.whenAbsent);
        return (
          status && { ...reported(status), seen: { kind }, memberOf: status.state === "skipped" ? undefined : memberOf }
        );
      }
      const ignored = object && isIgnored(view, kind, object, scope);
      if (ignored === true) return undefined;
      const excluded = reasonToSkip(view, exclusions, kind, name);
      if (excluded) return { ...reported({ state: "skipped", message: excluded }), memberOf };
      // None of these is a sign that the deploy has begun, so they are not counted.
      const message =
        reasonToSkipSelf(view, options, kind, subject) ??
        (object && selectsWork && (reasonToSkipHook(view, object) ?? reasonToSkipOldFailure(view, object, query)));
      return message ? reported({ state: "skipped", message }) : { ...judge(), ...ignored };
    };
    const evaluate = (view: View, key: string): CheckOutput => {
      const verdict = judgeMember(view, key);
      return { value: verdict && selectsWork && !checksOnce ? awaitingDeployer(view, verdict) : verdict };
    };
    return { id: `each ${groupKindOf(kind)}`, query, evaluate };
  }

  #count(view: View, kinds: readonly Kind[]): CheckOutput {
    const { goal } = this.options;
    const sole = kinds.length === 1 ? kinds[0] : undefined;
    const names = this.#isDefault ? "workloads" : this.spec.types.map((type) => statedType(type).kind).join(",");
    const subject = selectionSubject(this.spec, sole ?? { apiVersion: "", kind: names }, sole?.namespaced);
    const warning = goal.wantsAbsence ? namespaceWarning(view, subject.namespace) : undefined;
    const exclusions = kinds.map((kind) => reasonToSkip(view, this.options.exclusions, kind));
    const excluded = exclusions.every(Boolean) ? exclusions[0] : undefined;
    const lists = this.#isDefault ? kinds.map((kind) => view.objects(this.#queryFor(kind))) : [];
    const hasRuns = (): boolean => lists.flatMap(objectsOrNone).some(isOperatorsRun);
    const judge = (members: MemberCount): Status | undefined => {
      // With every type excluded, an empty selection is what the user asked for.
      if (excluded && members.judged === 0)
        return members.skipped === 0 ? { state: "skipped", message: excluded } : undefined;
      if (!goal.wantsAbsence) return this.#wrongCount(members, hasRuns);
      return members.judged === 0 ? { ...passed("none left"), warning } : undefined;
    };
    const [rule, seen] = [goal.ruleFor(view, sole), kinds[0] && { kind: kinds[0] }];
    return { value: { subject, rule, seen, ...pending("not read yet"), count: { selection: this.id, judge } } };
  }

  #wrongCount({ judged, skipped }: MemberCount, hasRuns: () => boolean): Status | undefined {
    const { minCount, maxCount = Infinity } = this.spec;
    if (judged > maxCount) return pending(`${counted(judged, "object")} found, and at most ${maxCount} wanted`);
    if (judged === 0 && minCount === 0) return passed("nothing matches, which the count allows");
    if (minCount === undefined ? judged + skipped > 0 || hasRuns() : judged >= minCount) return undefined;
    return pending(`${judged === 0 ? "nothing matches: " : ""}${judged} of at least ${minCount ?? 1} objects found`);
  }
}
