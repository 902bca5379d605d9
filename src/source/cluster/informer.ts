import { keyOf } from "../../kube/queries.ts";
import type {
  Feed,
  KubeObject,
  NotServed,
  Objects,
  Query,
  SessionOptions,
  Snapshot,
  Unknown,
} from "../../model/index.ts";
import { type IndexBucket, Store } from "../store.ts";
import type { Listing, Page, WatchEvent } from "./objects-api.ts";
import { type ListScope, Reflector, type ReflectorContext, type ReflectorSink } from "./reflector.ts";

/** One query's subscription to the informer that serves it. */
export class Subscription implements Feed<Objects> {
  snapshot: Snapshot<Objects> | undefined;
  /** Set by the planner, and then by the informer that takes the subscription over. */
  close: () => void = () => {};

  constructor(
    readonly query: Query,
    private readonly changed: (key?: string) => void,
  ) {}

  publish(snapshot: Snapshot<Objects>, key?: string): void {
    this.snapshot = snapshot;
    this.changed(key);
  }
}

/** A session's `updated`, with the informer that the update came from. */
export type Updated = (update: Parameters<SessionOptions["updated"]>[0], from?: Informer) => void;

export interface InformerOwner extends ReflectorContext {
  readonly updated: Updated;
  /** May move some of a forbidden informer's subscriptions to narrower informers. */
  forbidden(informer: Informer): void;
  /** May do the same for an informer whose first list is likely to bring this many bytes that no query wants. */
  wasting(informer: Informer, bytes: number): void;
  emptied(informer: Informer): void;
}

/** Reading more objects than this, by one list or by polling each, can take seconds. It is not repeated at the deadline. */
const LARGE_LIST_OBJECTS = 200;
const JUST_NOW_MS = 1000;

/** Like client-go's shared informer: one list and watch, whose objects answer any number of queries. */
export class Informer implements ReflectorSink {
  readonly reflector: Reflector;
  readonly #store = new Store<Subscription>();
  readonly #buckets = new Map<Subscription, IndexBucket<Subscription>>();
  #status?: "known" | NotServed | Unknown;
  #wasKnown = false;
  #wastedBytes = 0;
  #lastEventAt = -Infinity;

  constructor(
    readonly scope: ListScope,
    private readonly owner: InformerOwner,
  ) {
    this.reflector = new Reflector(scope, this, owner);
  }

  get subscriptions(): Subscription[] {
    return [...this.#buckets.keys()];
  }

  get isUnknown(): boolean {
    return this.#status !== "known" && this.#status?.state === "unknown";
  }

  get isLarge(): boolean {
    return this.#status === "known" && this.#store.objects.size > LARGE_LIST_OBJECTS;
  }

  /** Whether it is large, and has just had an event, which shows that its watch is alive. */
  get isBusy(): boolean {
    return this.isLarge && this.owner.clock.now() - this.#lastEventAt < JUST_NOW_MS;
  }

  /** Nothing passes on an unknown snapshot, so that is left to the reflector's own retries. */
  async refresh(): Promise<void> {
    if (!this.isUnknown) await this.reflector.start();
  }

  async catchUp(timeoutMs: number): Promise<void> {
    if (this.#status === "known" && this.reflector.method !== "watch" && this.owner.pollers() > LARGE_LIST_OBJECTS)
      return;
    if (!this.isLarge) return this.reflector.start(timeoutMs);
    if (!this.isBusy) return this.reflector.catchUp(timeoutMs);
  }

  add(subscription: Subscription): void {
    const bucket = this.#store.bucketFor(subscription.query);
    // A subscription that moves here from a forbidden informer may have missed changes in between.
    this.#wasKnown ||= subscription.snapshot !== undefined;
    bucket.readers = [...bucket.readers, subscription];
    this.#buckets.set(subscription, bucket);
    subscription.close = () => {
      this.#buckets.delete(subscription);
      bucket.readers = bucket.readers.filter((each) => each !== subscription);
      this.#store.dropIfUnused(bucket);
      if (this.#buckets.size > 0) return;
      this.reflector.stop();
      this.owner.emptied(this);
    };
    this.#publish(subscription, bucket);
  }

  paged({ objects, bytesPerObject, remaining = 0 }: Page): void {
    this.#wastedBytes += objects.filter((object) => !this.#store.isWanted(object)).length * bytesPerObject;
    // Each query may yet find its object among those to come.
    const unwantedToCome = Math.max(remaining - this.#buckets.size, 0);
    this.owner.wasting(this, this.#wastedBytes + unwantedToCome * bytesPerObject);
  }

  unchanged({ metadata }: KubeObject): KubeObject | undefined {
    const held = this.#store.objects.get(keyOf(metadata));
    return metadata.resourceVersion && metadata.resourceVersion === held?.metadata.resourceVersion ? held : undefined;
  }

  listed({ objects }: Listing): void {
    const gone = new Set(this.#store.objects.keys());
    let differs = false;
    for (const object of objects) {
      const key = keyOf(object.metadata);
      gone.delete(key);
      if (this.unchanged(object)) continue;
      differs = this.#put(key, object) || differs;
    }
    for (const key of gone) differs = this.#put(key, undefined) || differs;
    const unseen = differs && this.#wasKnown;
    this.#wasKnown = true;
    if (this.#status !== "known") this.#become("known");
    this.owner.updated({ unseen }, this);
  }

  received(event: WatchEvent): void {
    if (event.type === "bookmark") return;
    this.#lastEventAt = this.owner.clock.now();
    const object = event.type === "put" ? event.object : undefined;
    if (this.#put(keyOf(event.object.metadata), object)) this.owner.updated({ unseen: false }, this);
  }

  failed(snapshot: NotServed | Unknown): void {
    if (JSON.stringify(snapshot) === JSON.stringify(this.#status)) return;
    this.#become(snapshot);
    this.owner.updated({ unseen: false }, this);
  }

  narrow(): boolean {
    this.owner.forbidden(this);
    return this.#buckets.size === 0;
  }

  /** Returns whether the change matters to any query. */
  #put(key: string, object: KubeObject | undefined): boolean {
    let concerned = false;
    for (const bucket of this.#store.put(key, object)) {
      concerned ||= bucket.readers.length > 0;
      if (this.#status === "known") for (const reader of bucket.readers) this.#publish(reader, bucket, key);
    }
    return concerned;
  }

  #become(status: "known" | NotServed | Unknown): void {
    this.#status = status;
    for (const [subscription, bucket] of this.#buckets) this.#publish(subscription, bucket);
  }

  #publish(subscription: Subscription, { objects }: IndexBucket<Subscription>, key?: string): void {
    const status = this.#status;
    if (status) subscription.publish(status === "known" ? { state: "known", value: objects } : status, key);
  }
}
