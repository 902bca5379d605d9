import { errorAt, InputError, LIMITS, type Location, type Mistake, mistakesIn, placeOf } from "../model/index.ts";

/** Nobody would read more, and finding a hint for each one is slow. */
const MOST_MISTAKES = 100;

/** Collects a file's mistakes and warnings, so that all are reported at once. Each is kept only once. */
export class Findings {
  private readonly found = new Map<string, Mistake>();
  private readonly counts = new Map<string, number>();

  constructor(private readonly warned = new Set<string>()) {}

  /** Findings whose mistakes are kept apart from these, while their warnings are shared. */
  aside(): Findings {
    return new Findings(this.warned);
  }

  get mistakes(): Mistake[] {
    const byPlace = (a: Mistake, b: Mistake) => (a.place ?? "").localeCompare(b.place ?? "", "en", { numeric: true });
    return [...this.found.values()].sort(byPlace);
  }

  get warnings(): string[] {
    return [...this.warned];
  }

  add(mistake: Mistake): void {
    this.found.set(`${mistake.place} ${mistake.message}`, mistake);
    if (this.found.size < MOST_MISTAKES) return;
    throw new InputError([...this.mistakes, { message: `stopped at ${MOST_MISTAKES} mistakes; there may be more` }]);
  }

  refuse(location: Location, message: string, hint: string): undefined {
    this.add({ place: placeOf(location), message, hint });
  }

  /** Takes over an `InputError`'s mistakes. Those with no place of their own get `location`. */
  absorb(error: unknown, location?: Location): undefined {
    for (const mistake of mistakesIn(error, location && placeOf(location))) this.add(mistake);
  }

  warn(where: Location | string, message: string): void {
    this.warned.add(`${typeof where === "string" ? where : placeOf(where)}: ${message}`);
  }

  /** Stops at once when aliases or includes multiply the tests, or the entries of any other list, past the limit. */
  count(location: Location, list: string, entries: number): void {
    const total = (this.counts.get(list) ?? 0) + entries;
    this.counts.set(list, total);
    if (total > LIMITS.targets) {
      throw errorAt(location, `${list} has over the limit of ${LIMITS.targets} entries in all`, "Split the suite.");
    }
  }

  throwIfAny(): void {
    if (this.found.size > 0) throw new InputError(this.mistakes);
  }
}
