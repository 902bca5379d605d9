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
