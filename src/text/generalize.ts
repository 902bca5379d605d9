/**
 * Free text from a controller or a script, without the parts that differ between objects with the same trouble: the
 * object's name, names derived from it, and every word with a digit in it, such as a count, an address or a hash.
 */
export function generalize(text: string, name: string): string {
  const isSpecific = (word: string): boolean => /\d/.test(word) || word === name || word.startsWith(`${name}-`);
  return text.replace(/[\w.-]+/g, (word) => (isSpecific(word) ? "" : word));
}

/** The narrower form for the Pods of one target, whose messages can also hold the name inside a longer word. */
export function withoutPodDetails(text: string, name: string): string {
  return text.replaceAll(name, "").replace(/\b[0-9a-f]*\d[0-9a-f]*/g, "");
}
