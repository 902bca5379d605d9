/** Turns offsets into lines. So that the text is read once, an offset that goes back gives the last line again. */
export type LineCounter = (offset: number) => number;

export function lineCounter(text: string): LineCounter {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}
