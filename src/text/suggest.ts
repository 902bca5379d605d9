import { distance } from "fastest-levenshtein";

/** In a short word an edit or two would reach unrelated words. */
function allowedEdits(word: string): number {
  if (word.length < 2) return 0;
  return word.length < 4 ? 1 : 2;
}

/** A swapped pair of letters counts as one typo, though it takes two edits. */
function typosBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join("") === [...b].sort().join("") ? 1 : edits;
}

/** The candidate that `word` is most likely a typo for, in any letter case. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let fewest = allowedEdits(word) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = typosBetween(wanted, candidate.toLowerCase());
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}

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
