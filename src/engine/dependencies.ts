import { describeType } from "../kube/type-names.ts";
import type { Feed, Kind, Objects, Query, Session, Snapshot, TypeRef, Unknown, View } from "../model/index.ts";

const NO_ANSWER_YET: Unknown = {
  state: "unknown",
  problem: { reason: "unavailable", message: "not read yet", lasting: false },
};

/** In place of an object's key, for a reader that depends on all of them. */
const WHOLE = "";

interface Topic<T, Reader> {
  readonly feed: Feed<T>;
  readonly readers: Map<string, Set<Reader>>;
  close(): void;
}

type Read<Reader> = readonly [topic: Topic<unknown, Reader>, key: string];

function areSame<Reader>(reads: readonly Read<Reader>[], others: readonly Read<Reader>[] = []): boolean {
  return (
    reads.length === others.length &&
    reads.every(([topic, key], index) => topic === others[index]?.[0] && key === others[index][1])
  );
}

function idOf({ kind, namespace, labelSelector, fieldSelector, lookup, freshness }: Query): string {
  const scope = `${kind.apiVersion}\n${kind.plural}\n${namespace ?? ""}\n${labelSelector ?? ""}\n${fieldSelector ?? ""}`;
  return `${scope}\n${freshness ?? ""}\n${lookup ? `${lookup.index.id}\n${lookup.value}\n${lookup.alone.labelSelector}` : ""}`;
}

/** Who read what. It opens a feed for its first reader, closes it after its last, and tells readers of changes. */
export class Dependencies<Reader> {
  readonly #kinds = new Map<string, Topic<readonly Kind[], Reader>>();
  readonly #objects = new Map<string, Topic<Objects, Reader>>();
  readonly #reads = new Map<Reader, Read<Reader>[]>();
  readonly #unanswered = new Set<Topic<unknown, Reader>>();
  readonly #unread = new Set<Topic<unknown, Reader>>();

  constructor(
    private readonly session: Session,
    /** `key` is the object that changed, when it is only one. */
    private readonly invalidate: (reader: Reader, key?: string) => void,
  ) {}

  get answered(): boolean {
    return this.#unanswered.size === 0;
  }

  /** Makes what `work` reads the reader's only dependencies. `provisional`: some of it has no answer yet. */
  track<T>(reader: Reader, work: (view: View) => T): { readonly value: T; readonly provisional: boolean } {
    const reads: Read<Reader>[] = [];
    let provisional = false;
    const read = <V>(topic: Topic<V, Reader>, key: string): Snapshot<V> => {
      reads.push([topic, key]);
      provisional ||= topic.feed.snapshot === undefined;
      return topic.feed.snapshot ?? NO_ANSWER_YET;
    };
    const value = work({
      kinds: (type) => read(this.#kindsTopic(type), WHOLE),
      objects: (query) => read(this.#objectsTopic(query), WHOLE),
      member: (query, key) => {
        const snapshot = read(this.#objectsTopic(query), key);
        return snapshot.state === "known" ? { ...snapshot, value: snapshot.value.get(key) } : snapshot;
      },
    });
    // Most checks read what they read before, and a large Map slows down when one key keeps leaving and coming back.
    if (!areSame(reads, this.#reads.get(reader))) {
      this.release(reader);
      this.#reads.set(reader, reads);
      for (const [topic, key] of reads) topic.readers.set(key, (topic.readers.get(key) ?? new Set()).add(reader));
    }
    return { value, provisional };
  }

  release(reader: Reader): void {
    for (const [topic, key] of this.#reads.get(reader) ?? []) {
      const readers = topic.readers.get(key);
      readers?.delete(reader);
      if (readers?.size === 0) topic.readers.delete(key);
      if (topic.readers.size === 0) this.#unread.add(topic);
    }
    this.#reads.delete(reader);
  }

  /** Kept apart from `release`, so that a feed survives its reader being judged again. */
  closeUnread(): void {
    for (const topic of this.#unread) if (topic.readers.size === 0) topic.close();
    this.#unread.clear();
  }

  #kindsTopic(type: TypeRef): Topic<readonly Kind[], Reader> {
    return this.#topic(this.#kinds, `${typeof type} ${describeType(type)}`, (changed) =>
      this.session.kinds(type, changed),
    );
  }

  #objectsTopic(query: Query): Topic<Objects, Reader> {
    return this.#topic(this.#objects, idOf(query), (changed) => this.session.objects(query, changed));
  }

  #topic<T>(
    topics: Map<string, Topic<T, Reader>>,
    id: string,
    open: (changed: (key?: string) => void) => Feed<T>,
  ): Topic<T, Reader> {
    const existing = topics.get(id);
    if (existing) return existing;
    const topic: Topic<T, Reader> = {
      feed: open((key) => this.#changed(topic, key)),
      readers: new Map(),
      close: () => {
        topic.feed.close();
        topics.delete(id);
        this.#unanswered.delete(topic);
      },
    };
    topics.set(id, topic);
    if (topic.feed.snapshot === undefined) this.#unanswered.add(topic);
    return topic;
  }

  #changed(topic: Topic<unknown, Reader>, key: string | undefined): void {
    this.#unanswered.delete(topic);
    const { readers } = topic;
    for (const concerned of key === undefined ? readers.values() : [readers.get(WHOLE), readers.get(key)]) {
      for (const reader of concerned ?? []) this.invalidate(reader, key);
    }
  }
}
