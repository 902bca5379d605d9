import { holdsData } from "../../kube/kinds.ts";
import { idOfKind, idOfQuery, nameIn } from "../../kube/queries.ts";
import {
  type Feed,
  getOrInsert,
  groupBy,
  type Kind,
  type Objects,
  type Query,
  type Selectors,
} from "../../model/index.ts";
import { Store, type Subscription } from "../store.ts";
import { isNarrow, listAlone, MOST_JOINED, type NarrowList, narrowLists } from "./narrow-lists.ts";
import type { Page } from "./objects-api.ts";
import { type ListScope, type ReadMethod, Reflector, type ReflectorContext, type SessionContext } from "./reflector.ts";

/** Up to this many lists side by side are cheap in any cluster, so a wider one is not even tried. */
const FEW_LISTS = 32;
/** One more list and its watch cost about as much as fetching this many bytes. */
const LIST_COST_BYTES = 128 * 1024;
/** A trial of a wide list asks for room for this many objects that nobody wants, on top of two for each query. */
const SPARE_OBJECTS = 100;

export interface PlannerOptions {
  /** Whether any field of the kind's objects may be read, as by a user's condition or script. The default is yes. */
  needsWhole?(kind: Kind): boolean;
}

type Subscriptions = readonly [Subscription, ...Subscription[]];

/** What a session has learnt about the lookups of one family in one namespace. */
interface Allowance {
  /** How many narrow lists have been opened. Those that have closed count too, since more are likely to follow. */
  opened: number;
  /** How many there may be before a wide list is tried. */
  allowed: number;
}

function spansNamespaces({ kind, namespace }: ListScope): boolean {
  return kind.namespaced && namespace === undefined;
}

/**
 * Decides which lists serve a session's queries. Those asked in the same turn are planned together. A few get
 * narrow lists of their own. Many share a wide one, which is split up if it is forbidden, or if its first pages show
 * that narrow lists would cost less.
 */
export class Planner {
  readonly #unplanned = new Set<Subscription>();
  readonly #all = new Set<Reflector>();
  /** Those that hold everything in their scope, which later queries can join. */
  readonly #shared = new Map<string, Reflector>();
  readonly #allowances = new Map<string, Allowance>();
  /**
   * The families whose wide list is denied. The first name of each finds out whether it may be listed or only got, so
   * that a thousand others need not each be denied too.
   */
  readonly #deniedFamilies = new Map<string, { method?: Promise<ReadMethod> }>();
  readonly #context: ReflectorContext;
  readonly #starting = new Set<Promise<void>>();

  constructor(
    context: SessionContext,
    private readonly options: PlannerOptions,
  ) {
    this.#context = {
      ...context,
      forbidden: (reflector) => this.#splitForbidden(reflector),
      pollers: () => this.followed.filter(({ method }) => method !== "watch").length,
    };
  }

  get followed(): Reflector[] {
    return [...this.#all].filter(({ follows }) => follows);
  }

  subscribe(query: Query, changed: (key?: string) => void): Feed<Objects> {
    const close = (): boolean => this.#unplanned.delete(subscription);
    const subscription: Subscription = { query, changed, close, snapshot: undefined };
    if (this.#unplanned.size === 0) queueMicrotask(() => this.#plan());
    this.#unplanned.add(subscription);
    return subscription;
  }

  /** The present answer to the query, if a busy watch has it. */
  busySnapshot(query: Query): Feed<Objects>["snapshot"] {
    const id = idOfQuery(query);
    const subscriptions = this.followed.flatMap(({ isBusy, store }) => (isBusy ? store.subscriptions : []));
    return subscriptions.find((each) => idOfQuery(each.query) === id)?.snapshot;
  }

  async readAgain(read: (reflector: Reflector) => Promise<void> | undefined): Promise<void> {
    await Promise.all(this.followed.map(read));
    // If a read was forbidden and split, its queries keep their old answers until the new lists have come.
    while (this.#starting.size > 0) await Promise.all(this.#starting);
  }

  close(): void {
    this.#unplanned.clear();
    for (const reflector of this.#all) this.#close(reflector);
  }

  #detailOf({ kind, needs }: Query): ListScope["detail"] {
    if (needs === "metadata") return "metadata";
    if (needs === "everything" || (this.options.needsWhole?.(kind) ?? true)) return "whole";
    return holdsData(kind) ? "metadata" : "trimmed";
  }

  /** Queries of one family differ only in their namespace and their lookup. With `namespace`, they share that too. */
  #familyOf(query: Query, namespace = ""): string {
    const { kind, labelSelector, fieldSelector, freshness } = query;
    return `${idOfKind(kind)}\n${labelSelector}\n${fieldSelector}\n${freshness}\n${this.#detailOf(query)}\n${namespace}`;
  }

  #scopeOf(query: Query): ListScope {
    const { kind, namespace, labelSelector, fieldSelector, freshness } = query;
    return { kind, namespace, labelSelector, fieldSelector, freshness, detail: this.#detailOf(query) };
  }

  #allowanceOf(query: Query): Allowance {
    const allowed = query.lookup?.index.scansNamespace ? 1 : FEW_LISTS;
    return getOrInsert(this.#allowances, this.#familyOf(query, query.namespace), () => ({ opened: 0, allowed }));
  }

  #plan(): void {
    const asked = [...this.#unplanned];
    this.#unplanned.clear();
    const unserved = asked.filter((subscription) => !this.#join(subscription));
    for (const family of groupBy(unserved, ({ query }) => this.#familyOf(query))) {
      const namespaces = groupBy(family, ({ query }) => query.namespace);
      const spansAll = family.some(({ query }) => query.namespace === undefined && !query.lookup);
      if (spansAll || namespaces.length > FEW_LISTS) this.#openShared(family, undefined);
      else for (const together of namespaces) this.#openWithin(together);
    }
    if (unserved.length < asked.length) this.#context.updated({ unseen: false });
  }

  #join(subscription: Subscription): boolean {
    if (this.#shared.size === 0) return false;
    const { query } = subscription;
    const shared = this.#shared.get(this.#familyOf(query, query.namespace)) ?? this.#shared.get(this.#familyOf(query));
    shared?.store.subscribe(subscription);
    return shared !== undefined;
  }

  #openWithin(subscriptions: Subscriptions): void {
    const [{ query }] = subscriptions;
    const { opened, allowed } = this.#allowanceOf(query);
    const mayBeNarrow = subscriptions.length <= MOST_JOINED && subscriptions.every((each) => isNarrow(each.query));
    const lists = mayBeNarrow ? narrowLists(subscriptions) : undefined;
    if (lists && opened + lists.length <= allowed) for (const list of lists) this.#openNarrow(list);
    else this.#openShared(subscriptions, query.namespace);
  }

  #openNarrow({ askers, name, ...selectors }: NarrowList): void {
    const [{ query }] = askers;
    const both = (key: keyof Selectors): string => [query[key], selectors[key]].filter(Boolean).join(",");
    const [labelSelector, fieldSelector] = [both("labelSelector"), both("fieldSelector")];
    this.#allowanceOf(query).opened += 1;
    const denied = name === undefined ? undefined : this.#deniedFamilies.get(this.#familyOf(query));
    const scope = { ...this.#scopeOf(query), labelSelector, fieldSelector, name, likelyMethod: denied?.method };
    const { reflector, started } = this.#open(scope, askers);
    if (denied) denied.method ??= started.then(() => reflector.method);
  }

  #openShared(subscriptions: Subscriptions, namespace: string | undefined): void {
    const [{ query }] = subscriptions;
    const isTrial = subscriptions.every((each) => isNarrow(each.query));
    const firstPage = isTrial ? 2 * subscriptions.length + SPARE_OBJECTS : undefined;
    let wastedBytes = 0;
    const paged = ({ objects, bytesPerObject, remaining = 0 }: Page): void => {
      const { store } = reflector;
      wastedBytes += objects.filter((object) => !store.isWanted(object)).length * bytesPerObject;
      // Each query may yet find its object among those to come.
      const unwantedToCome = Math.max(remaining - store.subscriptions.length, 0);
      this.#splitIfCheaper(reflector, wastedBytes + unwantedToCome * bytesPerObject);
    };
    const { reflector } = this.#open(
      { ...this.#scopeOf(query), namespace, trial: { firstPage, paged } },
      subscriptions,
    );
    this.#shared.set(this.#familyOf(query, namespace), reflector);
  }

  #open(scope: ListScope, subscriptions: Subscriptions): { reflector: Reflector; started: Promise<void> } {
    const reflector: Reflector = new Reflector(scope, new Store(() => this.#close(reflector)), this.#context);
    this.#all.add(reflector);
    for (const subscription of subscriptions) reflector.store.subscribe(subscription);
    const started = reflector.start().then(() => void this.#starting.delete(started));
    this.#starting.add(started);
    return { reflector, started };
  }

  /** Roles are granted by namespace and by name, so a part may be allowed where the whole is not. */
  #splitForbidden({ scope, store: { subscriptions } }: Reflector): void {
    const [first] = subscriptions;
    if (!first || scope.name !== undefined) return;
    getOrInsert(this.#deniedFamilies, this.#familyOf(first.query), () => ({}));
    if (spansNamespaces(scope)) {
      this.#splitByNamespace(subscriptions.filter(({ query }) => query.namespace !== undefined));
    } else {
      this.#move(subscriptions.filter(({ query }) => nameIn(query) !== undefined).map(listAlone));
    }
  }

  #splitIfCheaper({ scope, store: { subscriptions } }: Reflector, wastedBytes: number): void {
    const query = subscriptions[0]?.query;
    if (!query) return;
    if (spansNamespaces(scope)) {
      if (subscriptions.some((each) => each.query.namespace === undefined)) return;
      const namespaces = new Set(subscriptions.map((each) => each.query.namespace));
      if (wastedBytes > namespaces.size * LIST_COST_BYTES) this.#splitByNamespace(subscriptions);
      return;
    }
    // `narrowLists` is slow. Skip it when even the fewest lists possible would cost more than the wide list wastes.
    const fewestLists = subscriptions.length / MOST_JOINED;
    if (wastedBytes <= fewestLists * LIST_COST_BYTES || !subscriptions.every((each) => isNarrow(each.query))) return;
    const allowance = this.#allowanceOf(query);
    const lists = narrowLists(subscriptions);
    const count = allowance.opened + lists.length;
    if (wastedBytes <= count * LIST_COST_BYTES || (query.lookup?.index.scansNamespace && count > FEW_LISTS)) return;
    // Doubling keeps the cost of further trials in proportion to that of the narrow lists.
    allowance.allowed = Math.max(2 * count, FEW_LISTS);
    this.#move(lists);
  }

  #splitByNamespace(subscriptions: readonly Subscription[]): void {
    for (const subscription of subscriptions) subscription.close();
    for (const together of groupBy(subscriptions, ({ query }) => query.namespace)) this.#openWithin(together);
  }

  #move(lists: readonly NarrowList[]): void {
    for (const subscription of lists.flatMap(({ askers }) => askers)) subscription.close();
    for (const list of lists) this.#openNarrow(list);
  }

  #close(reflector: Reflector): void {
    reflector.stop();
    this.#all.delete(reflector);
    for (const [id, other] of this.#shared) if (other === reflector) this.#shared.delete(id);
  }
}
