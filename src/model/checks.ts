/** What the engine runs. */

import type { History } from "./history.ts";
import type { HttpAnswer, HttpRequest } from "./http.ts";
import type { Kind, KubeObject, ObjectRef, TypeRef } from "./objects.ts";
import type { Result, Rule, Subject } from "./report.ts";
import type { Objects, Query, Snapshot } from "./source.ts";
import type { Status } from "./status.ts";

/** How a check reads objects. Each read is recorded, and the check is run again when what it read changes. */
export interface View {
  kinds(type: TypeRef): Snapshot<readonly Kind[]>;
  objects(query: Query): Snapshot<Objects>;
  /** One object of a query, without depending on the others. */
  member(query: Query, key: string): Snapshot<KubeObject | undefined>;
  /** An application's latest answer to a request, or undefined before the first. */
  answer(request: HttpRequest): Snapshot<HttpAnswer> | undefined;
  /** What has happened to the check's target so far in this run. */
  readonly history: History;
  /** The time of this evaluation by the API server's clock, in milliseconds since 1970. */
  readonly time: number;
  /** `time`, for a check that has to be evaluated again every second. */
  now(): number;
  /**
   * Whether `ms` have passed since `then`. If not, the check is evaluated again when they have. Undefined for plain
   * files, whose age is not known.
   */
  hasElapsed(ms: number, then: number): boolean | undefined;
  /** What any user may read of a custom kind's CRD, in the shape of an entry of its `spec.versions`. */
  publishedVersion(kind: Kind, example: KubeObject): unknown;
  /** Code that is slow to load, or undefined while it is being loaded. Pass the same function each time. */
  module<T>(load: () => Promise<T>): T | undefined;
}

/** A function of what it reads through the view. */
export interface Check<Value = Verdict> {
  /** Unique among its siblings. */
  readonly id: string;
  evaluate(view: View): CheckOutput<Value>;
}

/** Stands for one check on each object that the query matches. After an object has gone, its check stays while it has a value. */
export interface ForEachCheck<Value = Verdict> {
  readonly id: string;
  readonly query: Query;
  evaluate(view: View, key: string): CheckOutput<Value>;
}

export type ChildCheck<Value = Verdict> = Check<Value> | ForEachCheck<Value>;

export interface CheckOutput<Value = Verdict> {
  readonly value?: Value;
  /** Further checks, such as one for each object of a release. When absent, the previous children are kept. */
  readonly children?: readonly ChildCheck<Value>[];
  /** Printed at once, unlike a status's warning. */
  readonly warnings?: readonly string[];
  /** The release revision that listed the children, so that a change during the wait can be reported. */
  readonly revision?: string;
}

/** How many objects of a selection were judged, and how many were skipped. */
export interface MemberCount {
  readonly judged: number;
  readonly skipped: number;
}

/** An object, or the objects of a type that have some labels. */
export type RelatedRef = ObjectRef | (Omit<ObjectRef, "name"> & { readonly labelSelector: string });

/** Where the names of a target's neighbours are found, in case its own is misspelt. */
export interface Neighbours {
  readonly query: Query;
  nameOf(object: KubeObject): string | undefined;
}

/** What a goal says about one object. */
export interface Judgement extends Status {
  readonly rule?: Rule;
  /** Where a custom rule came from: `ConfigMap platform/readiness`. */
  readonly ruleSource?: string;
  /** The target's history with what this evaluation saw, if it saw anything to remember. */
  readonly history?: History;
}

/** Where the search for causes starts. */
export interface Leads {
  /** What was read: the object, or only its kind if it was found to be absent. */
  readonly seen?: { readonly kind: Kind; readonly object?: KubeObject };
  /** Objects that it does not own and that may hold it up, such as a Flux object's source. */
  readonly related?: readonly RelatedRef[];
  /** For a release: the names of the hooks that it waits for or has failed on, whether or not they still exist. */
  readonly hooks?: readonly string[];
  /** For a release that was not found: where to look for one with a similar name. */
  readonly neighbours?: Neighbours;
}

/** A judgement, with the target that it is about. */
export interface Verdict extends Judgement, Leads, Pick<Result, "release" | "revision" | "isNested" | "location"> {
  readonly subject: Subject;
  readonly rule: Rule;
  /** The id of the selection that this target counts toward. */
  readonly memberOf?: string;
  /** Makes this the verdict on a selection's size. It is reported only while `judge` returns a status. */
  readonly count?: { readonly selection: string; judge(members: MemberCount): Status | undefined };
}
