import type { Feed, History, Kind, Session, Snapshot, Unknown, View } from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import type { RunContext } from "./context.ts";
import type { Input, ReadInput } from "./view.ts";
import { viewThrough } from "./view.ts";

/** A reader of all the objects of a feed with more than this many may take their changes in batches. */
const MANY_OBJECTS = 20;

/** One object of a feed has changed. `isOneOfMany`: the reader read them all, and there are many. */
export interface ObjectChange {
  readonly key: string;
  readonly isOneOfMany: boolean;
}

/** An input that is open. */
interface Watched<Reader, T = unknown> extends Omit<Input<T>, "open"> {
  readonly feed: Feed<T>;
  /** Those that depend on all of it. */
  readonly readers: Set<Reader>;
  /** Those that depend on one object, by its key. Most objects have one, and an array takes less memory than a Set. */
  readonly memberReaders: Map<string, Reader[]>;
}

type Read<Reader> = readonly [watched: Watched<Reader>, key?: string];

/** How the reads of one evaluation went. */
export interface Reads {
  /** Some have no answer yet, so the check will be evaluated again. */
  provisional: boolean;
  /** All the objects of a feed were read, and it has many. */
  wereMany: boolean;
  readonly failed: { readonly kind: Kind; readonly snapshot: Unknown }[];
}

function hasMany(snapshot: Snapshot<unknown> | undefined): boolean {
  const value = knownValue(snapshot);
  return value instanceof Map && value.size > MANY_OBJECTS;
}

function isUnread({ readers, memberReaders }: Watched<unknown>): boolean {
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
  readonly #watched = new Map<unknown, Watched<Reader>>();
  readonly #reads = new Map<Reader, Read<Reader>[]>();
  readonly #unanswered = new Set<Watched<Reader>>();
  readonly #unread = new Set<Watched<Reader>>();

  constructor(
    private readonly context: RunContext,
    private readonly session: Session,
    /** With no `change`, anything that the reader read may have changed. */
    private readonly invalidate: (reader: Reader, change?: ObjectChange) => void,
    /** Called after a local feed has changed, as the session's `updated` is after one of its own. */
    private readonly updated: () => void,
  ) {}

  get answered(): boolean {
    return this.#unanswered.size === 0;
  }

  /** Call it at the end of each of the session's updates. */
  countAnswer(): void {
    if (this.#hasNewObjects) this.answers += 1;
    this.#hasNewObjects = false;
  }

  /** Records nothing and opens nothing. A feed that is not open, or that has many objects, reads as unanswered. */
  viewWithoutLargeFeeds(history?: History): View {
    const peek: ReadInput = (input, key) => {
      const snapshot = this.#opened(input)?.feed.snapshot;
      return key === undefined && hasMany(snapshot) ? undefined : snapshot;
    };
    return viewThrough(peek, this.context, history);
  }

  /** Runs `work`, and replaces the reader's dependencies with what it read. */
  track<T>(reader: Reader, history: History | undefined, work: (view: View) => T): Reads & { readonly value: T } {
    const reads: Read<Reader>[] = [];
    const outcome: Reads = { provisional: false, wereMany: false, failed: [] };
    const read: ReadInput = (input, key) => {
      const watched = this.#opened(input) ?? this.#open(input);
      const { query } = input;
      const { snapshot } = watched.feed;
      reads.push([watched, key]);
      outcome.provisional ||= snapshot === undefined;
      outcome.wereMany ||= key === undefined && hasMany(snapshot);
      if (snapshot?.state === "unknown" && query && !query.isOptional)
        outcome.failed.push({ kind: query.kind, snapshot });
      return snapshot;
    };
    const value = work(viewThrough(read, this.context, history));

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
    for (const watched of this.#unread) if (isUnread(watched)) this.#close(watched);
    this.#unread.clear();
  }

  /** Keeps the objects for `--save`. The session closes its own feeds, all at once. */
  close(): void {
    for (const watched of this.#watched.values()) {
      const objects = knownValue(watched.feed.snapshot);
      if (watched.local) this.#close(watched);
      else if (watched.query && objects instanceof Map) this.context.keptReads?.keep(watched.query, objects);
    }
    this.session.close();
  }

  #opened<T>({ id }: Input<T>): Watched<Reader, T> | undefined {
    return this.#watched.get(id) as Watched<Reader, T> | undefined;
  }

  #open<T>({ id, query, local, open }: Input<T>): Watched<Reader, T> {
    const feed = open(this.session, (key) => this.#changed(watched, key));
    const watched: Watched<Reader, T> = { id, query, local, feed, readers: new Set(), memberReaders: new Map() };
    this.#watched.set(id, watched);
    if (feed.snapshot === undefined) this.#unanswered.add(watched);
    return watched;
  }

  #close(watched: Watched<Reader>): void {
    watched.feed.close();
    this.#watched.delete(watched.id);
    this.#unanswered.delete(watched);
  }

  #changed(watched: Watched<Reader>, key: string | undefined): void {
    const { id, query, local, feed, readers, memberReaders } = watched;
    // A module goes on loading after its feed has been closed.
    if (this.#watched.get(id) !== watched) return;
    this.#unanswered.delete(watched);
    this.hasAlarmRung ||= local === "alarm";
    this.#hasNewObjects ||= query !== undefined && query.freshness !== "once";
    if (key === undefined) {
      for (const reader of [...readers, ...[...memberReaders.values()].flat()]) this.invalidate(reader);
    } else {
      for (const reader of readers) this.invalidate(reader, { key, isOneOfMany: hasMany(feed.snapshot) });
      for (const reader of memberReaders.get(key) ?? []) this.invalidate(reader, { key, isOneOfMany: false });
    }
    if (local) this.updated();
  }
}
