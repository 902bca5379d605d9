import { groupKindOf, resourceOf } from "../kube/kinds.ts";
import { allOf } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Check,
  CheckOutput,
  ForEachCheck,
  GroupKind,
  Kind,
  MemberCount,
  NotServed,
  Query,
  Selectors,
  Snapshot,
  Status,
  Subject,
  TypeMeta,
  TypeRef,
  Unknown,
  Verdict,
  View,
} from "../model/index.ts";
import { passed, pending, unread } from "../model/index.ts";
import { counted } from "../text/counted.ts";
import { withEarlierPass } from "./earlier-pass.ts";
import { reasonToSkip } from "./exclusions.ts";
import { isIgnored } from "./ignored.ts";
import { isJudgedByCatalog, type KindChoice, selectedKinds } from "./selected-kinds.ts";
import type { TargetOptions } from "./target.ts";
import { judgeObject, namespaceWarning, statedType, subjectOf } from "./target.ts";

/** Whatever matches the selectors at the moment. */
export interface SelectionSpec extends KindChoice, Selectors {
  readonly form: "selection";
  readonly minCount?: number;
  readonly maxCount?: number;
  /** Whether an object is left out when its owner is a target. */
  readonly leavesToOwners?: boolean;
}

function isForbidden(snapshot: Snapshot<unknown>): boolean {
  return snapshot.state === "unknown" && snapshot.problem.reason === "denied";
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
    const { kinds: resolved, unresolved: missing, warnings } = selectedKinds(view, this.spec, this.options.definitions);
    const unresolved = missing.map((type) => this.#typeCheck(type));
    const isOnlyKind = resolved.length + unresolved.length === 1;
    const lists = [...resolved.map((kind) => this.#listCheck(kind)), ...unresolved];
    const count: Check = {
      id: "count",
      // The number of objects is not known while a list is missing.
      evaluate: (later) => (lists.some((list) => list.evaluate(later).value) ? {} : this.#count(later, resolved)),
    };
    return { children: [...resolved.map((kind) => this.#membersOf(kind, isOnlyKind)), ...lists, count], warnings };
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

  #listCheck(kind: Kind): Check {
    const evaluate = (view: View): CheckOutput => {
      const snapshot = view.objects(this.#queryFor(kind));
      if (snapshot.state === "known") return { warnings: snapshot.caveat && !this.#isDefault ? [snapshot.caveat] : [] };
      if (this.spec.allKinds && isForbidden(snapshot)) return {};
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

  #membersOf(kind: Kind, isOnlyKind: boolean): ForEachCheck {
    const { goal, exclusions, latch, watches } = this.options;
    const { leavesToOwners = false } = this.spec;
    const alsoJudges = (view: View) => (type: GroupKind) =>
      this.spec.allKinds === "judged" && isJudgedByCatalog(view, type);
    const scope = { ...this.options, isOnlyKind, leavesToOwners, queryFor: (other: Kind) => this.#queryFor(other) };
    const query = this.#queryFor(kind);
    const evaluate = (view: View, key: string): CheckOutput => {
      const [namespace, name = ""] = key.split("/");
      const subject = subjectOf(kind, namespace, name);
      const snapshot = view.member(query, key);
      const judge = (): Verdict =>
        withEarlierPass(judgeObject(view, goal, subject, snapshot, { kind, isSelected: true }), view, latch);
      if (snapshot.state === "not-served" || (snapshot.state === "known" && !snapshot.value)) {
        const stays = !watches && !goal.wantsAbsence && view.history.last && judge().state === "passed";
        return stays ? { value: { ...judge(), memberOf: this.id } } : {};
      }
      const ignored =
        snapshot.state === "known" &&
        snapshot.value &&
        isIgnored(view, snapshot.value, { ...scope, alsoJudges: alsoJudges(view) });
      if (ignored === true) return {};
      const skipped = reasonToSkip(view, exclusions, kind, name);
      const verdict: Verdict = skipped
        ? { subject, rule: goal.ruleFor(view, kind), state: "skipped", message: skipped }
        : { ...judge(), ...ignored };
      return { value: { ...verdict, memberOf: this.id } };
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
    const judge = (members: MemberCount): Status | undefined => {
      // With every type excluded, an empty selection is what the user asked for.
      if (excluded && members.judged === 0)
        return members.skipped === 0 ? { state: "skipped", message: excluded } : undefined;
      if (!goal.wantsAbsence) return this.#wrongCount(members);
      return members.judged === 0 ? { ...passed("none left"), warning } : undefined;
    };
    const [rule, seen] = [goal.ruleFor(view, sole), kinds[0] && { kind: kinds[0] }];
    const forbidden = kinds
      .map((kind) => ({ kind, list: view.objects(this.#queryFor(kind)) }))
      .filter(({ list }) => isForbidden(list));
    const firstDenial = forbidden[0]?.list;
    // With nothing at all to read, the answer is "could not check", not "nothing matches".
    if (firstDenial?.state === "unknown" && forbidden.length === kinds.length)
      return { value: { subject, rule, ...unread(firstDenial) } };
    const leftOut = forbidden.map(({ kind }) => resourceOf(kind)).join(", ");
    return {
      value: { subject, rule, seen, ...pending("not read yet"), count: { selection: this.id, judge } },
      warnings: leftOut ? [`--all-kinds leaves out the kinds that you may not list: ${leftOut}`] : [],
    };
  }

  #wrongCount({ judged, skipped }: MemberCount): Status | undefined {
    const { minCount, maxCount = Infinity } = this.spec;
    if (judged > maxCount) return pending(`${counted(judged, "object")} found, and at most ${maxCount} wanted`);
    if (judged === 0 && minCount === 0) return passed("nothing matches, which the count allows");
    if (minCount === undefined ? judged + skipped > 0 : judged >= minCount) return undefined;
    return pending(`${judged === 0 ? "nothing matches: " : ""}${judged} of at least ${minCount ?? 1} objects found`);
  }
}
