import { type LineCounter, lineCounter } from "../../input/lines.ts";
import type { Action } from "./actions.ts";

/** Private-use characters, which are ordinary text to YAML in every kind of scalar. */
const STAND_IN = /\uE000(\d+)\uE001/;
const VARIABLE_STAND_IN = /\uE002(\d+)\uE001/g;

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
  private readonly variableTexts: string[] = [];
  private readonly pieces: Piece[] = [];

  write(piece: Piece): void {
    this.pieces.push(piece);
  }

  /** Writes a placeholder, which is an error only if a field that holds it is read. */
  writeUnevaluated(action: Action): void {
    this.write({ text: `\uE000${this.unevaluated.length}\uE001`, line: action.location.line, copied: false });
    this.unevaluated.push(action);
  }

  /** Writes a placeholder, which `fill` replaces after parsing, so that no value can change the file's structure. */
  writeVariable(text: string, line: number): void {
    this.write({ text: `\uE002${this.variableTexts.length}\uE001`, line, copied: false });
    this.variableTexts.push(text);
  }

  /** A parsed string with its variables put in, and the text of each. */
  fill(written: string): { readonly text: string; readonly inserted: readonly string[] } {
    const inserted: string[] = [];
    const text = written.replace(VARIABLE_STAND_IN, (standIn, index) => {
      const value = this.variableTexts[Number(index)] ?? standIn;
      inserted.push(value);
      return value;
    });
    return { text, inserted };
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
