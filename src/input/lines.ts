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

/** The line of a value and, as deep as was asked for, the lines of its entries. */
export interface Lines {
  /** For an entry of a mapping, the line of its key. */
  readonly line: number;
  /** By key, or by index. */
  readonly entries?: ReadonlyMap<string | number, Lines>;
  /** The same key is written earlier in the mapping, and this one overrides it. */
  readonly repeated?: boolean;
}

export interface Document extends Lines {
  readonly value: unknown;
}
