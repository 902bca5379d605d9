import { nameIn } from "../../kube/queries.ts";
import type { Feed, Objects, Query } from "../../model/index.ts";
import { groupBy } from "../../model/index.ts";
import { Informer, type InformerOwner } from "./informer.ts";
import type { ListScope, ReflectorContext } from "./reflector.ts";
import { Subscription } from "./subscription.ts";

/** Past this many namespaces, one list of them all is cheaper than one of each. */
const MOST_NAMESPACES = 10;

/** Queries of one family differ only in their namespace and their lookup. */
function familyOf({ kind, labelSelector, fieldSelector, freshness }: Query): string {
  return `${kind.apiVersion}\n${kind.plural}\n${labelSelector}\n${fieldSelector}\n${freshness}`;
}

function sharedId(query: Query, namespace: string | undefined): string {
  return `${familyOf(query)}\n${namespace ?? ""}`;
}

function scopeAlone(query: Query): ListScope {
  const { kind, namespace, freshness, lookup } = query;
  const both = (a?: string, b?: string): string => [a, b].filter(Boolean).join(",");
  const labelSelector = both(query.labelSelector, lookup?.alone.labelSelector);
  const fieldSelector = both(query.fieldSelector, lookup?.alone.fieldSelector);
  return { kind, namespace, freshness, labelSelector, fieldSelector, name: nameIn(query) };
}

/**
 * Decides which informers serve a session's queries. Those asked in the same turn are planned together, so that
 * a thousand names become one list, and one name a list of that name alone. A forbidden list is split up again.
 */
export class Planner {
  readonly #unplanned = new Set<Subscription>();
  readonly #all = new Set<Informer>();
  /** The informers that hold everything in their scope, which later queries can join. */
  readonly #shared = new Map<string, Informer>();
  /** The scopes that have an informer for one lookup already; a second lookup there gets a shared one. */
  readonly #lone = new Map<string, Informer>();
  readonly #owner: InformerOwner;
  readonly #starting = new Set<Promise<void>>();

  constructor(context: ReflectorContext & Pick<InformerOwner, "updated">) {
    this.#owner = {
      ...context,
      forbidden: (informer) => this.#split(informer),
      emptied: (informer) => this.#forget(informer),
    };
  }

  get followed(): Informer[] {
    return [...this.#all].filter(({ reflector }) => reflector.follows);
  }

  subscribe(query: Query, changed: (key?: string) => void): Feed<Objects> {
    const subscription = new Subscription(query, changed);
    if (this.#unplanned.size === 0) queueMicrotask(() => this.#plan());
    this.#unplanned.add(subscription);
    subscription.close = () => this.#unplanned.delete(subscription);
    return subscription;
  }

  async refresh(timeoutMs?: number): Promise<void> {
    // Nothing passes on an unknown snapshot, so those are read again only for the last try before a timeout.
    const due = this.followed.filter(({ isUnknown }) => timeoutMs !== undefined || !isUnknown);
    await Promise.all(due.map(({ reflector }) => reflector.start(timeoutMs)));
    // If a refresh was forbidden and split, its queries keep their old answers until the new informers have listed.
    while (this.#starting.size > 0) await Promise.all(this.#starting);
  }

  close(): void {
    this.#unplanned.clear();
    for (const { reflector } of this.#all) reflector.stop();
    this.#all.clear();
  }

  #plan(): void {
    const asked = [...this.#unplanned];
    this.#unplanned.clear();
    const unserved = asked.filter((subscription) => !this.#join(subscription));
    for (const family of groupBy(unserved, ({ query }) => familyOf(query))) {
      const namespaces = groupBy(family, ({ query }) => query.namespace);
      const spansAll = family.some(({ query }) => query.namespace === undefined && !query.lookup);
      if (spansAll || namespaces.length > MOST_NAMESPACES) this.#openShared(family, undefined);
      else for (const together of namespaces) this.#openWithin(together);
    }
    if (unserved.length < asked.length) this.#owner.updated({ unseen: false });
  }

  #join(subscription: Subscription): boolean {
    const { query } = subscription;
    const informer = this.#shared.get(sharedId(query, query.namespace)) ?? this.#shared.get(sharedId(query, undefined));
    informer?.add(subscription);
    return informer !== undefined;
  }

  #openWithin(subscriptions: readonly [Subscription, ...Subscription[]]): void {
    const [{ query }] = subscriptions;
    const id = sharedId(query, query.namespace);
    if (subscriptions.length > 1 || !query.lookup || this.#lone.has(id))
      this.#openShared(subscriptions, query.namespace);
    else this.#lone.set(id, this.#open(scopeAlone(query), subscriptions));
  }

  #openShared(subscriptions: readonly [Subscription, ...Subscription[]], namespace: string | undefined): void {
    const [{ query }] = subscriptions;
    const { kind, labelSelector, fieldSelector, freshness } = query;
    const informer = this.#open({ kind, namespace, labelSelector, fieldSelector, freshness }, subscriptions);
    this.#shared.set(sharedId(query, namespace), informer);
  }

  #open(scope: ListScope, subscriptions: readonly Subscription[]): Informer {
    const informer = new Informer(scope, this.#owner);
    this.#all.add(informer);
    for (const subscription of subscriptions) informer.add(subscription);
    const started = informer.reflector.start().then(() => void this.#starting.delete(started));
    this.#starting.add(started);
    return informer;
  }

  /** Roles are granted by namespace and by name, so a part may be allowed where the whole is not. */
  #split(informer: Informer): void {
    const { namespace, kind, name } = informer.scope;
    if (name !== undefined) return;
    const spansAll = kind.namespaced && namespace === undefined;
    const movable = informer.subscriptions.filter(
      ({ query }) => (spansAll ? query.namespace : nameIn(query)) !== undefined,
    );
    for (const subscription of movable) subscription.close();
    if (spansAll) for (const together of groupBy(movable, ({ query }) => query.namespace)) this.#openWithin(together);
    else for (const subscription of movable) this.#open(scopeAlone(subscription.query), [subscription]);
  }

  #forget(informer: Informer): void {
    this.#all.delete(informer);
    for (const informers of [this.#shared, this.#lone]) {
      for (const [id, other] of informers) if (other === informer) informers.delete(id);
    }
  }
}
