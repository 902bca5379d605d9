import { groupKindOf } from "../kube/kinds.ts";
import { allOf } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Check,
  CheckOutput,
  ForEachCheck,
  Kind,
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
import { passed, pending, unread } from "../model/index.ts";
import { parseGroupKind } from "../rules/definitions.ts";
import { BUILT_IN_KINDS } from "../rules/kinds/index.ts";
import { reasonToSkip } from "./exclusions.ts";
import { isIgnored } from "./ignored.ts";
import type { TargetOptions } from "./target.ts";
import { judgeObject, namespaceWarning, statedType, subjectOf } from "./target.ts";

const DEFAULT_KINDS = BUILT_IN_KINDS.filter(({ selectedByDefault }) => selectedByDefault).map(({ kind }) => kind);

/** Whatever matches the selectors at the moment. */
export interface SelectionSpec extends Selectors {
  readonly form: "selection";
  /** With none: the default kinds, and those that have a definition. */
  readonly types: readonly TypeRef[];
  /** Absent for every namespace. */
  readonly namespace?: string;
  readonly minCount?: number;
  /** Whether an object is left out when its owner is a target. */
  readonly leavesToOwners?: boolean;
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
    const kinds = new Map<string, Kind>();
    const unresolved: Check[] = [];
    for (const type of this.#isDefault ? [...DEFAULT_KINDS, ...this.#definedTypes(view)] : this.spec.types) {
      const snapshot = view.kinds(type);
      if (snapshot.state === "known") {
        for (const kind of snapshot.value) if (kind.namespaced || !this.#isDefault) kinds.set(groupKindOf(kind), kind);
      } else if (this.#mustResolve(snapshot)) {
        unresolved.push(this.#typeCheck(type));
      }
    }
    const resolved = [...kinds.values()];
    const askedAlone = resolved.length + unresolved.length === 1;
    const lists = [...resolved.map((kind) => this.#listCheck(kind)), ...unresolved];
    const count: Check = {
      id: "count",
      // The number of objects is not known while a list is missing.
      evaluate: (later) => (lists.some((list) => list.evaluate(later).value) ? {} : this.#count(later, resolved)),
    };
    return { children: [...resolved.map((kind) => this.#membersOf(kind, askedAlone)), ...lists, count] };
  }

  #definedTypes(view: View): TypeRef[] {
    const definitions = this.options.definitions(view);
    return definitions.state === "known" ? [...definitions.value.byKey.keys()].sort().map(parseGroupKind) : [];
  }

  #queryFor(kind: Kind): Query {
    const { namespace, labelSelector, fieldSelector } = this.spec;
    return { ...allOf(kind, namespace), labelSelector, fieldSelector };
  }

  /** A type that the user named must exist, while a definition may be for a kind that this cluster does not have. */
  #mustResolve(snapshot: NotServed | Unknown): boolean {
    return snapshot.state === "unknown" || !this.#isDefault;
  }

  #typeCheck(type: TypeRef): Check {
    const evaluate = (view: View): CheckOutput => {
      const snapshot = view.kinds(type);
      if (snapshot.state === "known" || !this.#mustResolve(snapshot)) return {};
      return this.#unlisted(view, type, undefined, snapshot);
    };
    return { id: describeType(type), evaluate };
  }

  #listCheck(kind: Kind): Check {
    const evaluate = (view: View): CheckOutput => {
      const snapshot = view.objects(this.#queryFor(kind));
      if (snapshot.state === "known") return { warnings: snapshot.caveat && !this.#isDefault ? [snapshot.caveat] : [] };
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

  #membersOf(kind: Kind, askedAlone: boolean): ForEachCheck {
    const { goal, exclusions } = this.options;
    const { leavesToOwners = false } = this.spec;
    const scope = { ...this.options, askedAlone, leavesToOwners, queryFor: (other: Kind) => this.#queryFor(other) };
    const query = this.#queryFor(kind);
    const evaluate = (view: View, key: string): CheckOutput => {
      const [namespace, name = ""] = key.split("/");
      const subject = subjectOf(kind, namespace, name);
      const snapshot = view.member(query, key);
      const ignored = snapshot.state === "known" && snapshot.value && isIgnored(view, snapshot.value, scope);
      if (ignored === true) return {};
      const skipped = reasonToSkip(view, exclusions, kind, name);
      const verdict: Verdict = skipped
        ? { subject, rule: goal.ruleFor(view, kind), state: "skipped", message: skipped }
        : judgeObject(view, goal, kind, subject, ignored || snapshot);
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
      if (!goal.wantsAbsence) return this.#tooFew(members);
      return members.judged === 0 ? { ...passed("none left"), warning } : undefined;
    };
    const [rule, seen] = [goal.ruleFor(view, sole), kinds[0] && { kind: kinds[0] }];
    return { value: { subject, rule, seen, ...pending("not read yet"), count: { selection: this.id, judge } } };
  }

  #tooFew({ judged, skipped }: MemberCount): Status | undefined {
    const { minCount } = this.spec;
    if (minCount === undefined ? judged + skipped > 0 : judged >= minCount) return undefined;
    return pending(`${judged === 0 ? "nothing matches: " : ""}${judged} of at least ${minCount ?? 1} objects found`);
  }
}
