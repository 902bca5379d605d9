import { type LineCounter, lineCounter } from "../../input/lines.ts";
import type { Action } from "./actions.ts";

/** Private-use characters, which are ordinary text to YAML in every kind of scalar. */
const STAND_IN = /\uE000(\d+)\uE001/;

interface Piece {
  readonly text: string;
  /** The template's line for its first character. */
  readonly line: number;
  /** Whether its line breaks are the template's own. */
  readonly copied: boolean;
}

/** What a template renders to. It remembers where each piece came from, and which actions it could not evaluate. */
export class Output {
  private readonly unevaluated: Action[] = [];
  private readonly pieces: Piece[] = [];

  write(piece: Piece): void {
    this.pieces.push(piece);
  }

  /** Writes a placeholder, which is an error only if a field that holds it is read. */
  writeUnevaluated(action: Action): void {
    this.write({ text: `\uE000${this.unevaluated.length}\uE001`, line: action.location.line, copied: false });
    this.unevaluated.push(action);
  }

  unevaluatedIn(text: string): Action | undefined {
    const index = STAND_IN.exec(text)?.[1];
    return index === undefined ? undefined : this.unevaluated[Number(index)];
  }

  text(): string {
    return this.pieces.map(({ text }) => text).join("");
  }

  /** From offsets in the text to lines of the template. */
  lineCounter(): LineCounter {
    let index = -1;
    let [start, end] = [0, 0];
    let lineAt: LineCounter = () => 1;
    return (offset) => {
      while (offset >= end) {
        const piece = this.pieces[++index];
        if (piece === undefined) break;
        [start, end] = [end, end + piece.text.length];
        const lineWithin = lineCounter(piece.copied ? piece.text : "");
        lineAt = (within) => piece.line + lineWithin(within) - 1;
      }
      return lineAt(offset - start);
    };
  }
}
