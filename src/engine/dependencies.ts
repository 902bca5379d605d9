import type { Clock } from "../clock.ts";
import { idOfQuery } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Feed,
  History,
  HttpAnswer,
  HttpRequest,
  Kind,
  KubeObject,
  Objects,
  Query,
  Session,
  Snapshot,
  Source,
  TypeRef,
  Unknown,
  View,
} from "../model/index.ts";
import { type Answers, serverTime } from "./context.ts";
import { alarmFeed, loadedModule, moduleFeed } from "./local-feeds.ts";

const NO_ANSWER_YET: Unknown = {
  state: "unknown",
  problem: { reason: "unavailable", message: "not read yet", lasting: false },
};

/** A reader of all the objects of a feed with more than this many may take their changes in batches. */
const MANY_OBJECTS = 20;

/** One object of a feed has changed. `isOneOfMany`: the reader read them all, and there are many. */
export interface ObjectChange {
  readonly key: string;
  readonly isOneOfMany: boolean;
}

interface Watched<T, Reader> {
  readonly feed: Feed<T>;
  /** Those that depend on all of it. */
  readonly readers: Set<Reader>;
  /** Those that depend on one object, by its key. There is a list for each target, and a Set would take 800 bytes. */
  readonly memberReaders: Map<string, Reader[]>;
  close(): void;
}

type Read<Reader> = readonly [watched: Watched<unknown, Reader>, key?: string];

/** How the reads of one evaluation went. */
export interface Reads {
  /** Some have no answer yet, so the check will be evaluated again. */
  provisional: boolean;
  /** All the objects of a feed were read, and it has many. */
  wereMany: boolean;
  readonly failed: { readonly kind: Kind; readonly snapshot: Unknown }[];
}

/** A view in which no read has an answer, and which records nothing. */
export function viewOfNothing(time: number): View {
  const nothing = (): Unknown => NO_ANSWER_YET;
  return {
    history: {},
    time,
    kinds: nothing,
    objects: nothing,
    member: nothing,
    answer: () => undefined,
    now: () => time,
    hasElapsed: (ms, then) => time >= then + ms,
    module: loadedModule,
    publishedVersion: () => undefined,
  };
}

function hasMany(snapshot: Snapshot<unknown> | undefined): boolean {
  return snapshot?.state === "known" && snapshot.value instanceof Map && snapshot.value.size > MANY_OBJECTS;
}

function memberOf(snapshot: Snapshot<Objects>, key: string): Snapshot<KubeObject | undefined> {
  return snapshot.state === "known" ? { ...snapshot, value: snapshot.value.get(key) } : snapshot;
}

function idOfType(type: TypeRef): string {
  return `${typeof type} ${describeType(type)}`;
}

function isUnread({ readers, memberReaders }: Watched<unknown, unknown>): boolean {
  return readers.size + memberReaders.size === 0;
}

function areSame<Reader>(reads: readonly Read<Reader>[], others: readonly Read<Reader>[] = []): boolean {
  return (
    reads.length === others.length &&
    reads.every(([watched, key], index) => watched === others[index]?.[0] && key === others[index][1])
  );
}

/** Tracks which reader read which feed. It opens and closes the feeds, and invalidates the readers of one that changes. */
export class Dependencies<Reader> {
  /** Whether time alone has had a check evaluated again. */
  hasAlarmRung = false;
  /** How many of the session's updates have brought objects, not counting those that are read only once. */
  answers = 0;
  #hasNewObjects = false;
  readonly #kinds = new Map<string, Watched<readonly Kind[], Reader>>();
  readonly #objects = new Map<string, Watched<Objects, Reader>>();
  readonly #requests = new Map<string, Watched<HttpAnswer, Reader>>();
  /** The feeds that do not come from the source: alarms by their time, and modules by their loader. */
  readonly #local = new Map<unknown, Watched<unknown, Reader>>();
  readonly #reads = new Map<Reader, Read<Reader>[]>();
  readonly #unanswered = new Set<Watched<unknown, Reader>>();
  readonly #unread = new Set<Watched<unknown, Reader>>();

  constructor(
    private readonly source: Source,
    private readonly session: Session,
    private readonly clock: Clock,
    /** With no `change`, anything that the reader read may have changed. */
    private readonly invalidate: (reader: Reader, change?: ObjectChange) => void,
    /** Called after a local feed has changed, as the session's `updated` is after one of its own. */
    private readonly updated: () => void,
  ) {}

  get time(): number {
    return serverTime({ source: this.source, clock: this.clock });
  }

  /** Call it at the end of each of the session's updates. */
  countAnswer(): void {
    if (this.#hasNewObjects) this.answers += 1;
    this.#hasNewObjects = false;
  }

  copyAnswersTo(answers: Answers): void {
    const copy = <T>(from: ReadonlyMap<string, Watched<T, Reader>>, to: Map<string, T>): void => {
      for (const [id, { feed }] of from) {
        if (feed.snapshot?.state !== "known") continue;
        to.delete(id);
        to.set(id, feed.snapshot.value);
      }
    };
    copy(this.#kinds, answers.kinds);
    copy(this.#objects, answers.objects);
  }

  closeLocal(): void {
    for (const watched of this.#local.values()) watched.close();
  }

  get answered(): boolean {
    return this.#unanswered.size === 0;
  }

  /** Records nothing and opens nothing. A feed that is not open, or that has many objects, reads as unanswered. */
  viewWithoutLargeFeeds(history: History): View {
    const objects = (query: Query): Snapshot<Objects> =>
      this.#objects.get(idOfQuery(query))?.feed.snapshot ?? NO_ANSWER_YET;
    return {
      ...viewOfNothing(this.time),
      history,
      kinds: (type) => this.#kinds.get(idOfType(type))?.feed.snapshot ?? NO_ANSWER_YET,
      objects: (query) => (hasMany(objects(query)) ? NO_ANSWER_YET : objects(query)),
      member: (query, key) => memberOf(objects(query), key),
    };
  }

  /** Runs `work`, and replaces the reader's dependencies with what it read. */
  track<T>(reader: Reader, history: History, work: (view: View) => T): Reads & { readonly value: T } {
    const { time } = this;
    const reads: Read<Reader>[] = [];
    const outcome: Reads = { provisional: false, wereMany: false, failed: [] };
    const read = <V>(watched: Watched<V, Reader>, key?: string): Snapshot<V> => {
      reads.push([watched, key]);
      outcome.provisional ||= watched.feed.snapshot === undefined;
      outcome.wereMany ||= key === undefined && hasMany(watched.feed.snapshot);
      return watched.feed.snapshot ?? NO_ANSWER_YET;
    };
    const objects = (query: Query, key?: string): Snapshot<Objects> => {
      const snapshot = read(this.#watchObjects(query), key);
      if (snapshot.state === "unknown" && !query.isOptional) outcome.failed.push({ kind: query.kind, snapshot });
      return snapshot;
    };
    const module: View["module"] = (load) => {
      if (!loadedModule(load)) read(this.#watchLocal(load, (changed) => moduleFeed(load, changed)));
      return loadedModule(load);
    };
    const value = work({
      history,
      time,
      kinds: (type) => read(this.#watchKinds(type)),
      objects,
      member: (query, key) => memberOf(objects(query, key), key),
      answer: (request) => {
        const snapshot = read(this.#watchAnswers(request));
        return snapshot === NO_ANSWER_YET ? undefined : snapshot;
      },
      now: () => {
        // On the whole second, so that all such checks share one alarm.
        read(this.#watchAlarm(time - (time % 1000) + 1000));
        return time;
      },
      hasElapsed: (ms, then) => {
        if (this.source.clockOffsetMs === undefined) return undefined;
        if (time < then + ms) read(this.#watchAlarm(then + ms));
        return time >= then + ms;
      },
      module,
      publishedVersion: (kind, example) =>
        this.source.publishedVersion && module(this.source.publishedVersion(kind, example)),
    });
    // Most checks read the same as before, and deleting and adding a key again and again makes a large Map slow.
    if (!areSame(reads, this.#reads.get(reader))) {
      this.release(reader);
      this.#reads.set(reader, reads);
      for (const [{ readers, memberReaders }, key] of reads) {
        if (key === undefined) readers.add(reader);
        else if (memberReaders.has(key)) memberReaders.get(key)?.push(reader);
        else memberReaders.set(key, [reader]);
      }
    }
    return { value, ...outcome };
  }

  release(reader: Reader): void {
    for (const [watched, key] of this.#reads.get(reader) ?? []) {
      const { readers, memberReaders } = watched;
      if (key === undefined) readers.delete(reader);
      else {
        const others = memberReaders.get(key) ?? [];
        others.splice(others.indexOf(reader), 1);
        if (others.length === 0) memberReaders.delete(key);
      }
      if (isUnread(watched)) this.#unread.add(watched);
    }
    this.#reads.delete(reader);
  }

  /** Closes the feeds with no reader. `release` does not, since the same reader usually comes straight back. */
  closeUnread(): void {
    for (const watched of this.#unread) if (isUnread(watched)) watched.close();
    this.#unread.clear();
  }

  #watchKinds(type: TypeRef): Watched<readonly Kind[], Reader> {
    return this.#watch(this.#kinds, idOfType(type), (changed) => this.session.kinds(type, changed));
  }

  #watchObjects(query: Query): Watched<Objects, Reader> {
    return this.#watch(this.#objects, idOfQuery(query), (changed) =>
      this.session.objects(query, (key) => {
        this.#hasNewObjects ||= query.freshness !== "once";
        changed(key);
      }),
    );
  }

  #watchAnswers(request: HttpRequest): Watched<HttpAnswer, Reader> {
    const { answers } = this.session;
    if (!answers) throw new Error("the source cannot send requests");
    return this.#watch(this.#requests, JSON.stringify(request), (changed) => answers(request, changed));
  }

  #watchAlarm(at: number): Watched<unknown, Reader> {
    // Times of day are too large to keep fractions of a millisecond exactly, and the alarm must not ring early.
    const ms = Math.ceil(at - this.time);
    return this.#watchLocal(at, (changed) =>
      alarmFeed(this.clock, ms, () => {
        this.hasAlarmRung = true;
        changed();
      }),
    );
  }

  #watchLocal(id: unknown, open: (changed: () => void) => Feed<unknown>): Watched<unknown, Reader> {
    return this.#watch(this.#local, id, (changed) =>
      open(() => {
        changed();
        this.updated();
      }),
    );
  }

  #watch<Id, T>(
    all: Map<Id, Watched<T, Reader>>,
    id: Id,
    open: (changed: (key?: string) => void) => Feed<T>,
  ): Watched<T, Reader> {
    const existing = all.get(id);
    if (existing) return existing;
    const watched: Watched<T, Reader> = {
      feed: open((key) => this.#changed(watched, key)),
      readers: new Set(),
      memberReaders: new Map(),
      close: () => {
        watched.feed.close();
        all.delete(id);
        this.#unanswered.delete(watched);
      },
    };
    all.set(id, watched);
    if (watched.feed.snapshot === undefined) this.#unanswered.add(watched);
    return watched;
  }

  #changed(watched: Watched<unknown, Reader>, key: string | undefined): void {
    this.#unanswered.delete(watched);
    const { readers, memberReaders, feed } = watched;
    const ofMembers = key === undefined ? [...memberReaders.values()].flat() : (memberReaders.get(key) ?? []);
    const change = (isOneOfMany: boolean) => (key === undefined ? undefined : { key, isOneOfMany });
    for (const reader of readers) this.invalidate(reader, change(hasMany(feed.snapshot)));
    for (const reader of ofMembers) this.invalidate(reader, change(false));
  }
}
