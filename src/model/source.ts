/** How objects are asked for, and what comes back. */

import type { HttpAnswer, HttpRequest } from "./http.ts";
import type { Kind, KubeObject, TypeRef } from "./objects.ts";

export interface Selectors {
  readonly labelSelector?: string;
  readonly fieldSelector?: string;
}

/** Like a client-go indexer: it lets one list answer many lookups. */
export interface Index {
  readonly id: string;
  /** The server reads the whole namespace from its database to answer each lookup, so they are best asked together. */
  readonly scansNamespace?: boolean;
  valuesOf(object: KubeObject): readonly string[];
}

export interface Lookup {
  readonly index: Index;
  readonly value: string;
  /** The selectors to send when this lookup gets a list of its own. They may match more objects, never fewer. */
  readonly alone: Selectors;
}

export interface Query extends Selectors {
  readonly kind: Kind;
  /** Absent for a cluster-scoped kind, or for every namespace. */
  readonly namespace?: string;
  readonly lookup?: Lookup;
  /**
   * What the reader needs of each object. By default the source may leave out the data of Secrets and ConfigMaps,
   * when no condition or script of the user's could read it.
   */
  readonly needs?: "metadata" | "everything";
  /** The default is to watch. `once` keeps the first answer, and `resync` watches and lists again every minute. */
  readonly freshness?: "once" | "resync";
  /** The answer only adds a remark, so a pass stands if the read fails. */
  readonly isOptional?: boolean;
}

/** Why a read failed. */
export interface Problem {
  /**
   * - `denied`: the role does not allow this read. A server that is ready has said so, so a check may go on without it.
   * - `unauthorized`: there are no credentials that the server accepts for anything.
   * - `untrusted`, `invalid`: a certificate or a selector is at fault, which no retry will fix.
   * - `unavailable`: anything else, such as a 403 from a server that is still starting.
   */
  readonly reason: "denied" | "unauthorized" | "untrusted" | "invalid" | "unavailable";
  readonly message: string;
  /** Whether it has gone on for long enough that `wait` gives up. */
  readonly lasting: boolean;
  /** When the server last answered, by the `Clock`. A dead connection is noticed long after it died. */
  readonly since?: number;
}

export interface Known<T> {
  readonly state: "known";
  readonly value: T;
  /** A reason to distrust an empty result, such as saved objects that include none of the kind. */
  readonly caveat?: string;
}

export interface NotServed {
  readonly state: "not-served";
  readonly message: string;
  /** The kind was served earlier in this run and its CRD has been deleted since, so its objects are gone too. */
  readonly removed: boolean;
}

export interface Unknown {
  readonly state: "unknown";
  readonly problem: Problem;
}

/** The answer to a query. Only a known one, which may be empty, can make a check pass. */
export type Snapshot<T> = Known<T> | NotServed | Unknown;

/** Undefined unless it is known. The run does not let a pass rest on a read that failed. */
export function knownValue<T>(snapshot: Snapshot<T> | undefined): T | undefined {
  return snapshot?.state === "known" ? snapshot.value : undefined;
}

export function isDenied(snapshot: Snapshot<unknown>): boolean {
  return snapshot.state === "unknown" && snapshot.problem.reason === "denied";
}

/** Objects by `namespace/name`. */
export type Objects = ReadonlyMap<string, KubeObject>;

/** A snapshot that is kept up to date. */
export interface Feed<T> {
  /** Undefined until the first answer. It is a new object after each change. */
  readonly snapshot: Snapshot<T> | undefined;
  close(): void;
}

export interface SessionOptions {
  /** Absent for a session that reads each query once. */
  readonly follow?: { readonly pollMs: number };
  /** Whether a query may be answered from another session's busy watch: a large one that has just had an event. */
  readonly reusesActiveWatches?: boolean;
  /** Called once an event or a list has reached every feed. `unseen`: the list showed a change that no event had. */
  updated(update: { readonly unseen: boolean }): void;
  notice(message: string): void;
}

/** A set of queries that share lists and watches. A new session reads afresh, unless it `reusesActiveWatches`. */
export interface Session {
  kinds(type: TypeRef, changed: () => void): Feed<readonly Kind[]>;
  /** `changed` gets the key of the object that changed, or nothing when all of them may have. */
  objects(query: Query, changed: (key?: string) => void): Feed<Objects>;
  /** Absent for files, which have no application behind them. */
  answers?(request: HttpRequest, changed: () => void): Feed<HttpAnswer>;
  /** Whether all snapshots are of the same moment, because the latest update came from the only watch there is. */
  readonly isConsistent: boolean;
  /** Set while a known snapshot has no working watch, although it should have one: since when, by the `Clock`. */
  readonly unwatchedSince?: number;
  /** Lists everything that is followed again, in parallel, so that a pass can rest on it. */
  refresh(): Promise<void>;
  /**
   * Reads what a dead watch may have missed, before a timeout is reported. A large list is caught up by a new watch, and
   * any other gets one try. If that times out and the server still accepts a watch, the snapshot stays known and the
   * promise pending.
   */
  catchUp(timeoutMs: number): Promise<void>;
  close(): void;
}

export interface ContainerRef {
  readonly namespace: string;
  readonly pod: string;
  readonly name: string;
  /** As in `kubectl logs --previous`. */
  readonly previous: boolean;
}

/** A container's last lines, or why they could not be read. Neither is there if it has written nothing. */
export interface Logs {
  readonly logs?: readonly string[];
  readonly logsError?: string;
}

/** Where objects come from: an API server, or files. */
export interface Source {
  /** How far the server's clock is ahead of ours. Absent for files, which have no clock. */
  readonly clockOffsetMs?: number;
  /** How long the server has lately taken to answer a list. */
  readonly latencyMs?: number;
  /** For evidence: the time at which its clock stands. */
  readonly stoppedAt?: number;
  open(options: SessionOptions): Session;
  /** Gives the function that loads `View.publishedVersion`, and the same one each time. */
  publishedVersion?(kind: Kind, example: KubeObject): () => Promise<unknown>;
  logs(container: ContainerRef, lines: number, signal: AbortSignal): Promise<Logs>;
}
