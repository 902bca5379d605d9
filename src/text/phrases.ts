/** Small pieces of a message. */

/** At most `most` characters, with `…` for the rest. The cut never splits a surrogate pair. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `1 pod`, `3 pods`. */
export function counted(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Describes at most `most` of the items, and counts the rest: `["a", "b", "and 3 more"]`. */
export function firstFew<T>(items: readonly T[], most: number, describe: (item: T) => string = String): string[] {
  const shown = items.slice(0, most).map((item) => describe(item));
  return items.length > most ? [...shown, `and ${items.length - most} more`] : shown;
}

/** `a, b or c`. `Intl.ListFormat` would load its locale data at every start. */
export function oneOf(choices: readonly string[]): string {
  return [choices.slice(0, -1).join(", "), choices.at(-1)].filter(Boolean).join(" or ");
}
