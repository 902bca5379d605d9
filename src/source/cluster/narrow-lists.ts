/** The lists that fetch what some lookups want, and little else. */

import { nameIn } from "../../kube/queries.ts";
import { groupBy, type Query, type Selectors } from "../../model/index.ts";
import type { Subscription } from "../store.ts";

/** A selector with this many of the longest label values still fits in the 8 KiB that proxies allow a URL. */
export const MOST_JOINED = 100;

export interface NarrowList extends Selectors {
  readonly askers: readonly [Subscription, ...Subscription[]];
  /** Set when the list is of one object. */
  readonly name?: string;
}

/** Whether the server can be asked for less than all that is in the query's namespace. */
export function isNarrow({ lookup }: Query): boolean {
  return Boolean(lookup?.alone.labelSelector || lookup?.alone.fieldSelector);
}

export function listAlone(asker: Subscription): NarrowList {
  return { ...asker.query.lookup?.alone, askers: [asker], name: nameIn(asker.query) };
}

/** The `key=value` terms of a lookup that selects by labels only. */
function wantedLabels({ lookup }: Query): Map<string, string> {
  const { labelSelector = "", fieldSelector } = lookup?.alone ?? {};
  const terms = fieldSelector ? [] : [...labelSelector.matchAll(/(?<=^|,)([\w./-]+)=([\w.-]+)(?=,|$)/g)];
  return new Map(terms.map(([, key = "", value = ""]) => [key, value]));
}

/** `app=a` and `app=b` become `app in (a,b)`. Field selectors have no such form, so each name has a list of its own. */
export function narrowLists(askers: readonly Subscription[]): NarrowList[] {
  const labelled = askers.map((asker) => ({ asker, labels: wantedLabels(asker.query) }));
  return groupBy(labelled, ({ asker, labels }) => [...labels.keys()].sort().join() || asker).flatMap((alike) => {
    let position = 0;
    return groupBy(alike, () => Math.floor(position++ / MOST_JOINED)).map((joined): NarrowList => {
      const [first, ...others] = joined;
      if (others.length === 0) return listAlone(first.asker);
      const valuesOf = (key: string): string => [...new Set(joined.map(({ labels }) => labels.get(key)))].join();
      // Several keys multiply the length, so only the one that tells most of the lookups apart is given in full.
      const terms = [...first.labels.keys()].map((key) => `${key} in (${valuesOf(key)})`);
      const [widest] = terms.toSorted((a, b) => b.split(",").length - a.split(",").length);
      const labelSelector = terms.filter((term) => term === widest || !term.includes(",")).join();
      return { labelSelector, askers: [first.asker, ...others.map(({ asker }) => asker)] };
    });
  });
}
