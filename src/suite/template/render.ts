import type { Filled } from "../../input/field.ts";
import { type LineCounter, lineCounter } from "../../input/lines.ts";
import type { TextFile } from "../../input/text.ts";
import { stringAt } from "../../model/fields.ts";
import { errorAt, InputError, LIMITS, type Mistake, placeOf } from "../../model/index.ts";
import { type Action, actionsOf } from "./actions.ts";
import { evaluate, type TemplateData, variableIn } from "./evaluate.ts";

const BLOCK_KEYWORDS = ["if", "range", "with", "define", "block"];
/** Private-use characters around a number, which are ordinary text to YAML in every kind of scalar. */
const STAND_IN = /\uE000(\d+)\uE001/g;

/**
 * A template's output. It has a stand-in for each variable, so that no value can change the file's structure, and for
 * each action that could not be evaluated, which is a mistake only if a field that holds it is read.
 */
export interface Rendered {
  readonly text: string;
  /** From offsets in the text to lines of the template. */
  readonly lineAt: LineCounter;
  fill(written: string): Filled;
}

/** A part of the output: where it starts there, and where it comes from in the template. */
interface Piece {
  readonly start: number;
  readonly from: number;
  readonly isCopied: boolean;
}

interface Block {
  readonly opening: Action;
  /** `seeking` has met no true condition yet. `done` has had its branch, or lies in one that is not taken. */
  state: "seeking" | "writing" | "done";
  hadElse: boolean;
  /** The action that left it unknown which branch is meant. */
  undecided?: Action;
}

/** Renders the part of Go's text/template that a tazuna.yaml needs. */
export function render(file: TextFile, data: TemplateData): Rendered {
  // A first pass keeps nothing, so that a file with too many actions is refused before they fill the memory.
  for (const _ of actionsOf(file));
  let text = "";
  const pieces: Piece[] = [];
  const write = (part: string, from: number, isCopied = false): void => {
    pieces.push({ start: text.length, from, isCopied });
    text += part;
  };
  const standIns: (string | Action)[] = [];
  const standIn = (value: string | Action): string => `\uE000${standIns.push(value) - 1}\uE001`;
  const blocks: Block[] = [];
  const isWriting = () => (blocks.at(-1)?.state ?? "writing") === "writing";
  let copiedTo = 0;
  const copyUpTo = (end: number): void => {
    if (isWriting()) write(file.text.slice(copiedTo, end), copiedTo, true);
  };

  const enterBranch = (block: Block, action: Action, [keyword, ...condition]: readonly string[]): void => {
    if (block.state !== "seeking") block.state = "done";
    else if (keyword === undefined) block.state = "writing";
    else {
      const value = keyword === "if" ? evaluate(condition, data) : undefined;
      if (value === undefined) Object.assign(block, { state: "done", undecided: action });
      else if (value) block.state = "writing";
    }
  };

  for (const action of actionsOf(file)) {
    copyUpTo(action.start);
    copiedTo = action.end;
    const { tokens, location } = action;
    const [keyword = ""] = tokens;
    if (BLOCK_KEYWORDS.includes(keyword)) {
      const block: Block = { opening: action, state: isWriting() ? "seeking" : "done", hadElse: false };
      if (blocks.push(block) > LIMITS.nesting) {
        throw errorAt(location, `template blocks nest over the limit of ${LIMITS.nesting} levels`, "Flatten them.");
      }
      enterBranch(block, action, tokens);
    } else if (keyword === "else" || keyword === "end") {
      const block = blocks.at(-1);
      if (block === undefined || (keyword === "else" && block.hadElse)) {
        throw errorAt(location, `{{ ${keyword} }} has no {{ if }} to belong to`, "Remove it, or add the {{ if }}.");
      }
      if (keyword === "else") {
        block.hadElse = tokens.length === 1;
        enterBranch(block, action, tokens.slice(1));
        continue;
      }
      blocks.pop();
      if (block.undecided === undefined) continue;
      // Within one line it is part of a value. Over several it could hide whole tests.
      if (location.line > block.opening.location.line) throw new InputError(cannotEvaluate(block.undecided, data));
      write(standIn(block.undecided), action.start);
    } else if (tokens.length > 0 && isWriting()) {
      const value = evaluate(tokens, data);
      const isVariable = typeof value === "string" && tokens.some(variableIn);
      write(value === undefined || isVariable ? standIn(value ?? action) : String(value), action.start);
    }
  }

  const unclosed = blocks.at(-1)?.opening;
  if (unclosed) throw errorAt(unclosed.location, `{{ ${unclosed.tokens[0]} }} has no {{ end }}`, "Add the {{ end }}.");
  copyUpTo(file.text.length);

  const fill = (written: string): Filled => {
    const found = [...written.matchAll(STAND_IN)].map(([, index]) => standIns[Number(index)]);
    const action = found.find((each) => typeof each === "object");
    const inserted = found.filter((each) => typeof each === "string");
    const filled = written.replace(STAND_IN, (whole, index) => stringAt(standIns[index]) ?? whole);
    return { text: filled, inserted, mistake: action && cannotEvaluate(action, data) };
  };
  return { text, lineAt: templateLines(file, pieces), fill };
}

function templateLines({ text }: TextFile, pieces: readonly Piece[]): LineCounter {
  const lineAt = lineCounter(text);
  let index = 0;
  return (offset) => {
    while ((pieces[index + 1]?.start ?? Infinity) <= offset) index++;
    const { start = 0, from = 0, isCopied } = pieces[index] ?? {};
    return lineAt(isCopied ? from + offset - start : from);
  };
}

/** Names the action by its first words; its quoted arguments are left out. */
function cannotEvaluate({ tokens, location }: Action, { variables }: TemplateData): Mistake {
  const missing = tokens.map(variableIn).find((name) => name !== undefined && !variables.has(name));
  if (missing)
    return { place: placeOf(location), message: `.Vars.${missing} is not given`, hint: `Add --var ${missing}=VALUE.` };
  const words = tokens.slice(0, 6).map((token) => (/^["'`]/.test(token) ? "…" : token.slice(0, 40)));
  return {
    place: placeOf(location),
    message: `cannot evaluate the template action {{ ${words.join(" ")} }}`,
    hint: "Write the value out. Only .Environment, .Vars, quoted text and if/else with eq, ne, and, or and not are evaluated.",
  };
}
