import type { Verdict } from "../model/index.ts";
import { getOrInsert } from "../model/index.ts";
import { generalize } from "../text/generalize.ts";

/** Of each group of like verdicts, this many are in the sample. */
export const SAMPLE_SIZE = 20;

interface Group {
  readonly key: string;
  readonly sampled: Set<string>;
  readonly others: Set<string>;
}

function groupKeyOf({ subject: { kind, name }, state, message }: Verdict): string {
  return `${kind}\n${state}\n${generalize(message, name)}`;
}

/** Picks the verdicts whose causes are searched for, since a thousand like targets mostly have one trouble. */
export class Samples {
  readonly #groups = new Map<string, Group>();
  readonly #groupOf = new Map<string, Group>();
  readonly #emptied = new Set<Group>();

  has(id: string): boolean {
    return this.#groupOf.get(id)?.sampled.has(id) ?? false;
  }

  set(id: string, verdict: Verdict): void {
    const key = groupKeyOf(verdict);
    if (this.#groupOf.get(id)?.key === key) return;
    this.delete(id);
    const group = getOrInsert(this.#groups, key, (): Group => ({ key, sampled: new Set(), others: new Set() }));
    this.#groupOf.set(id, group);
    (group.sampled.size < SAMPLE_SIZE ? group.sampled : group.others).add(id);
  }

  delete(id: string): void {
    const group = this.#groupOf.get(id);
    if (!group) return;
    this.#groupOf.delete(id);
    group.others.delete(id);
    group.sampled.delete(id);
    if (group.sampled.size === 0) this.#emptied.add(group);
  }

  /** Draws a new sample for each group that has none left, and returns its ids. One at a time would take more lists. */
  refill(): string[] {
    const drawn: string[] = [];
    for (const { key, sampled, others } of this.#emptied) {
      for (const id of others) {
        if (sampled.size >= SAMPLE_SIZE) break;
        others.delete(id);
        sampled.add(id);
        drawn.push(id);
      }
      if (sampled.size === 0) this.#groups.delete(key);
    }
    this.#emptied.clear();
    return drawn;
  }
}
