/** Undefined if the text is not JSON. The parser's message is dropped, since it would quote a token or a Secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
