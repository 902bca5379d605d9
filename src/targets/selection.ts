import { groupKindOf, groupOf, isKind, KINDS } from "../kube/kinds.ts";
import { doubtAboutNamespace } from "../kube/look-up.ts";
import { allOf, keyOf } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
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
import { passed, pending, unread } from "../model/index.ts";
import { definitionFor, parseGroupKind } from "../rules/definitions.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import { reasonToSkip } from "./exclusions.ts";
import { type Answer, type FindTarget, isDebris, isSpokenFor } from "./ignored.ts";
import { judgeObject, statedType, subjectOf, type TargetOptions } from "./target.ts";

const DEFAULT_KINDS: readonly Kind[] = [
  KINDS.Deployment,
  KINDS.StatefulSet,
  KINDS.DaemonSet,
  KINDS.ReplicaSet,
  KINDS.Job,
  KINDS.Pod,
  KINDS.Service,
];

export interface Selection extends Selectors {
  /** With none: the default kinds and those that have a definition. */
  readonly types: readonly TypeRef[];
  /** Absent for every namespace. */
  readonly namespace?: string;
  readonly minCount?: number;
}

/** Whatever matches at the moment, each object with a verdict of its own, and one on there being enough of them. */
export class SelectionCheck implements Check {
  constructor(
    readonly id: string,
    private readonly selection: Selection,
    private readonly wish: TargetOptions,
    private readonly rulebook: Rulebook,
  ) {}

  get #isDefault(): boolean {
    return this.selection.types.length === 0;
  }

  evaluate(view: View): CheckOutput {
    const kinds = new Map<string, Kind>();
    const unresolved: Check[] = [];
    for (const type of this.#isDefault ? [...DEFAULT_KINDS, ...this.#definedTypes(view)] : this.selection.types) {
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
    const headcount: Check = {
      id: "headcount",
      // Nothing can be said of the number while a list is missing.
      evaluate: (later) => (lists.some((list) => list.evaluate(later).value) ? {} : this.#count(later, resolved)),
    };
    return { children: [...resolved.map((kind) => this.#eachOf(kind, askedAlone)), ...lists, headcount] };
  }

  #definedTypes(view: View): TypeRef[] {
    const definitions = this.rulebook(view);
    return definitions.state === "known" ? [...definitions.value.byKey.keys()].sort().map(parseGroupKind) : [];
  }

  #queryFor(kind: Kind): Query {
    const { namespace, labelSelector, fieldSelector } = this.selection;
    return { ...allOf(kind, namespace), labelSelector, fieldSelector };
  }

  /** A definition may well be for something that this cluster does not have. */
  #mustResolve(snapshot: NotServed | Unknown): boolean {
    return snapshot.state === "unknown" || !this.#isDefault;
  }

  #typeCheck(type: TypeRef): Check {
    const judge = (view: View): CheckOutput => {
      const snapshot = view.kinds(type);
      return snapshot.state !== "known" && this.#mustResolve(snapshot)
        ? this.#unlisted(view, type, undefined, snapshot)
        : {};
    };
    return { id: describeType(type), evaluate: judge };
  }

  #listCheck(kind: Kind): Check {
    const judge = (view: View): CheckOutput => {
      const snapshot = view.objects(this.#queryFor(kind));
      if (snapshot.state === "known") return { warnings: snapshot.caveat && !this.#isDefault ? [snapshot.caveat] : [] };
      const isMoot =
        snapshot.state === "not-served" && snapshot.removed && (this.#isDefault || this.wish.goal.wantsAbsence);
      return isMoot ? {} : this.#unlisted(view, kind, kind, snapshot);
    };
    return { id: `list of ${groupKindOf(kind)}`, evaluate: judge };
  }

  #eachOf(kind: Kind, askedAlone: boolean): ForEachCheck {
    const query = this.#queryFor(kind);
    return {
      id: `each ${groupKindOf(kind)}`,
      query,
      evaluate: (view, key) => ({ value: this.#judgeMember(view, query, key, askedAlone) }),
    };
  }

  #unlisted(view: View, type: TypeRef, kind: Kind | undefined, snapshot: NotServed | Unknown): CheckOutput {
    if (reasonToSkip(view, this.wish.exclusions, type)) return {};
    const subject = this.#subject(statedType(type), kind?.namespaced ?? true);
    return { value: { subject, rule: this.wish.goal.ruleFor(view, kind), ...unread(snapshot) } };
  }

  #judgeMember(view: View, query: Query, key: string, askedAlone: boolean): Verdict | undefined {
    const { goal, exclusions } = this.wish;
    const { kind } = query;
    const [namespace, name = ""] = key.split("/");
    const subject = subjectOf(kind, namespace, name);
    const snapshot = view.member(query, key);
    const object = snapshot.state === "known" ? snapshot.value : undefined;
    const isBystander = object !== undefined && this.#isBystander(view, object, askedAlone);
    if (isBystander === true) return undefined;
    const skipped = reasonToSkip(view, exclusions, kind, name);
    if (skipped)
      return { subject, rule: goal.ruleFor(view, kind), memberOf: this.id, state: "skipped", message: skipped };
    return { ...judgeObject(view, goal, kind, subject, isBystander || snapshot), memberOf: this.id };
  }

  #isBystander(view: View, object: KubeObject, askedAlone: boolean): Answer {
    // Debris says nothing about readiness, but it is still there.
    const debris = !this.wish.goal.wantsAbsence && isDebris(view, object, askedAlone);
    return debris || (this.#isDefault && isSpokenFor(view, object, this.#targetFinder(view)));
  }

  #targetFinder(view: View): FindTarget {
    return (owner, namespace) => {
      const key = keyOf({ namespace, name: owner.name });
      const builtIn = DEFAULT_KINDS.find((kind) => isKind(owner, kind));
      if (builtIn) return view.member(this.#queryFor(builtIn), key);
      const type = { group: groupOf(owner.apiVersion), kind: owner.kind };
      const definitions = this.rulebook(view);
      if (definitions.state !== "known") return definitions;
      const kinds = definitionFor(definitions.value, type) && view.kinds(type);
      if (kinds?.state !== "known") return kinds;
      return kinds.value[0]?.namespaced ? view.member(this.#queryFor(kinds.value[0]), key) : undefined;
    };
  }

  #count(view: View, kinds: readonly Kind[]): CheckOutput {
    const { goal } = this.wish;
    const sole = kinds.length === 1 ? kinds[0] : undefined;
    const names = this.#isDefault ? "workloads" : this.selection.types.map((type) => statedType(type).kind).join(",");
    const subject = this.#subject(sole ?? { apiVersion: "", kind: names }, sole?.namespaced ?? true);
    const warning = goal.wantsAbsence ? doubtAboutNamespace(view, subject.namespace) : undefined;
    const exclusions = kinds.map((kind) => reasonToSkip(view, this.wish.exclusions, kind));
    const excluded = exclusions.every(Boolean) ? exclusions[0] : undefined;
    const read = (headcount: MemberCount): Status | undefined => {
      // With every type excluded, value none of them says nothing.
      if (excluded && headcount.judged === 0) {
        return headcount.skipped === 0 ? { state: "skipped", message: excluded } : undefined;
      }
      if (!goal.wantsAbsence) return this.#shortfall(headcount);
      return headcount.judged === 0 ? { ...passed("none left"), warning } : undefined;
    };
    return {
      value: {
        subject,
        rule: goal.ruleFor(view, sole),
        ...pending("not read yet"),
        seen: kinds[0] && { kind: kinds[0] },
        count: { selection: this.id, judge: read },
      },
    };
  }

  #shortfall({ judged, skipped }: MemberCount): Status | undefined {
    const { minCount } = this.selection;
    if (minCount === undefined ? judged + skipped > 0 : judged >= minCount) return undefined;
    return pending(`${judged === 0 ? "nothing matches: " : ""}${judged} of at least ${minCount ?? 1} objects found`);
  }

  #subject({ apiVersion, kind }: TypeMeta, namespaced: boolean): Subject {
    const { namespace, labelSelector, fieldSelector } = this.selection;
    const flags = [
      labelSelector && `-l ${labelSelector}`,
      fieldSelector && `--field-selector ${fieldSelector}`,
      namespaced && namespace === undefined && "-A",
    ];
    return {
      apiVersion,
      kind,
      namespace: namespaced ? namespace : undefined,
      name: "",
      selection: flags.filter(Boolean).join(" ") || "--all",
    };
  }
}
