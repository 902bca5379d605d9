import type { KubeObject, Query } from "../model/index.ts";

/** The objects that answer one query, and the readers of that query. */
export interface IndexBucket<Reader> {
  readonly id: string;
  readonly objects: Map<string, KubeObject>;
  readers: readonly Reader[];
}

/** Gives the ids of the buckets that an object belongs in, for one index. */
type Indexer = (object: KubeObject) => readonly string[];

/** The objects of one list, indexed so that a change leads straight to the queries that it affects. */
export class Store<Reader> {
  readonly objects = new Map<string, KubeObject>();
  readonly #indexers = new Map<string, Indexer>();
  readonly #buckets = new Map<string, IndexBucket<Reader>>();

  bucketFor({ namespace, lookup }: Query): IndexBucket<Reader> {
    const spansNamespaces = namespace === undefined;
    const index = lookup?.index;
    const form = `${spansNamespaces} ${index?.id}`;
    const bucketId = (within: string | undefined, value: string): string =>
      `${form}\n${spansNamespaces ? "" : within}\n${value}`;
    if (!this.#indexers.has(form)) {
      const indexer: Indexer = (object) =>
        (index?.valuesOf(object) ?? [""]).map((value) => bucketId(object.metadata.namespace, value));
      this.#indexers.set(form, indexer);
      for (const [key, object] of this.objects)
        for (const id of indexer(object)) this.#bucket(id).objects.set(key, object);
    }
    return this.#bucket(bucketId(namespace, lookup?.value ?? ""));
  }

  /** Adds, replaces or removes an object, and returns the buckets that it changed. */
  put(key: string, object: KubeObject | undefined): Set<IndexBucket<Reader>> {
    const [before, after] = [this.#bucketsOf(this.objects.get(key)), this.#bucketsOf(object)];
    if (object) {
      this.objects.set(key, object);
      for (const bucket of after) bucket.objects.set(key, object);
    } else {
      this.objects.delete(key);
    }
    for (const bucket of before) {
      if (after.includes(bucket)) continue;
      bucket.objects.delete(key);
      this.dropIfUnused(bucket);
    }
    return new Set([...before, ...after]);
  }

  /** Whether the object would be in a bucket that has a reader. */
  isWanted(object: KubeObject): boolean {
    const ids = [...this.#indexers.values()].flatMap((indexer) => indexer(object));
    return ids.some((id) => this.#buckets.get(id)?.readers.length);
  }

  dropIfUnused(bucket: IndexBucket<Reader>): void {
    if (bucket.objects.size === 0 && bucket.readers.length === 0) this.#buckets.delete(bucket.id);
  }

  #bucketsOf(object: KubeObject | undefined): IndexBucket<Reader>[] {
    const buckets: IndexBucket<Reader>[] = [];
    if (object)
      for (const indexer of this.#indexers.values()) for (const id of indexer(object)) buckets.push(this.#bucket(id));
    return buckets;
  }

  #bucket(id: string): IndexBucket<Reader> {
    let bucket = this.#buckets.get(id);
    if (!bucket) {
      bucket = { id, objects: new Map(), readers: [] };
      this.#buckets.set(id, bucket);
    }
    return bucket;
  }
}
