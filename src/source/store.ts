import { keyOf } from "../kube/queries.ts";
import {
  type Feed,
  getOrInsert,
  type KubeObject,
  type NotServed,
  type Objects,
  type Query,
  type Snapshot,
  type Unknown,
} from "../model/index.ts";

/** One query's feed. The store that takes it over sets its `snapshot` and its `close`. */
export interface Subscription extends Feed<Objects> {
  readonly query: Query;
  snapshot: Snapshot<Objects> | undefined;
  changed(key?: string): void;
}

/** The objects that answer one query, and the readers of that query. */
interface Bucket {
  readonly id: string;
  readonly objects: Map<string, KubeObject>;
  readers: readonly Subscription[];
}

/** Gives the ids of the buckets that an object belongs in, for one index. */
type Indexer = (object: KubeObject) => readonly string[];

/** The objects of one list, which answer any number of queries. Indexes lead from a change straight to those it affects. */
export class Store {
  readonly objects = new Map<string, KubeObject>();
  /** How the latest read of the list went. */
  status?: { readonly state: "known" } | NotServed | Unknown;
  readonly #indexers = new Map<string, Indexer>();
  readonly #buckets = new Map<string, Bucket>();
  readonly #subscribed = new Map<Subscription, Bucket>();
  #wasKnown = false;

  /** `emptied` is called when the last subscription closes. */
  constructor(private readonly emptied?: () => void) {}

  get subscriptions(): Subscription[] {
    return [...this.#subscribed.keys()];
  }

  subscribe(subscription: Subscription): void {
    const bucket = this.bucketFor(subscription.query);
    // A subscription that moves here from a forbidden list may have missed changes in between.
    this.#wasKnown ||= subscription.snapshot !== undefined;
    bucket.readers = [...bucket.readers, subscription];
    this.#subscribed.set(subscription, bucket);
    subscription.close = () => {
      this.#subscribed.delete(subscription);
      bucket.readers = bucket.readers.filter((each) => each !== subscription);
      this.#dropIfUnused(bucket);
      if (this.#subscribed.size === 0) this.emptied?.();
    };
    this.#publish(subscription, bucket);
  }

  bucketFor({ namespace, lookup }: Query): Bucket {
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

  /** Adds, replaces or removes an object. Returns whether that matters to any subscription. */
  put(key: string, object: KubeObject | undefined): boolean {
    const after = this.#bucketsOf(object);
    const left = this.#bucketsOf(this.objects.get(key)).filter((bucket) => !after.includes(bucket));
    if (object) {
      this.objects.set(key, object);
      for (const bucket of after) bucket.objects.set(key, object);
    } else {
      this.objects.delete(key);
    }
    for (const bucket of left) {
      bucket.objects.delete(key);
      this.#dropIfUnused(bucket);
    }
    const changed = [...left, ...after];
    if (this.status?.state === "known")
      for (const bucket of changed) for (const reader of bucket.readers) this.#publish(reader, bucket, key);
    return changed.some(({ readers }) => readers.length > 0);
  }

  /** Takes a whole list. Returns whether it changes an answer that a subscription has had. */
  replace(objects: readonly KubeObject[]): boolean {
    const gone = new Set(this.objects.keys());
    let differs = false;
    for (const object of objects) {
      const key = keyOf(object.metadata);
      gone.delete(key);
      if (!this.heldCopy(object)) differs = this.put(key, object) || differs;
    }
    for (const key of gone) differs = this.put(key, undefined) || differs;
    const wasKnown = this.#wasKnown;
    this.#wasKnown = true;
    this.setStatus({ state: "known" });
    return differs && wasKnown;
  }

  /** Returns whether the status is a new one. */
  setStatus(status: Store["status"]): boolean {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return false;
    this.status = status;
    for (const [subscription, bucket] of this.#subscribed) this.#publish(subscription, bucket);
    return true;
  }

  /** This very version of the object, if it is held. */
  heldCopy({ metadata }: KubeObject): KubeObject | undefined {
    const held = this.objects.get(keyOf(metadata));
    return metadata.resourceVersion && metadata.resourceVersion === held?.metadata.resourceVersion ? held : undefined;
  }

  isWanted(object: KubeObject): boolean {
    const ids = [...this.#indexers.values()].flatMap((indexer) => indexer(object));
    return ids.some((id) => this.#buckets.get(id)?.readers.length);
  }

  #publish(subscription: Subscription, { objects }: Bucket, key?: string): void {
    if (!this.status) return;
    subscription.snapshot = this.status.state === "known" ? { state: "known", value: objects } : this.status;
    subscription.changed(key);
  }

  #bucketsOf(object: KubeObject | undefined): Bucket[] {
    const buckets: Bucket[] = [];
    if (object)
      for (const indexer of this.#indexers.values()) for (const id of indexer(object)) buckets.push(this.#bucket(id));
    return buckets;
  }

  #bucket(id: string): Bucket {
    return getOrInsert(this.#buckets, id, () => ({ id, objects: new Map(), readers: [] }));
  }

  #dropIfUnused(bucket: Bucket): void {
    if (bucket.objects.size === 0 && bucket.readers.length === 0) this.#buckets.delete(bucket.id);
  }
}
