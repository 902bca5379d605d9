import { nearest } from "./nearest.ts";

const MOST_CHOICES_SHOWN = 12;

export function didYouMean(word: string, choices: Iterable<string>): string | undefined {
  const near = nearest(word, choices);
  return near ? `Did you mean ${near}?` : undefined;
}

/** A hint for a word that is none of `choices`. */
export function suggest(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return "The file has none.";
  const more = choices.length > MOST_CHOICES_SHOWN ? ", …" : ".";
  return didYouMean(word, choices) ?? `Choose from ${choices.slice(0, MOST_CHOICES_SHOWN).join(", ")}${more}`;
}
