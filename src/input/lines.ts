/** Turns offsets into lines. It only scans forward, so an earlier offset gives the last line again. */
export type LineCounter = (offset: number) => number;

export function lineCounter(text: string): LineCounter {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}
