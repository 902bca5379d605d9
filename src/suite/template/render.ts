import { lineCounter } from "../../input/lines.ts";
import type { TextFile } from "../../input/text.ts";
import { errorAt, InputError, LIMITS, type Mistake, placeOf } from "../../model/index.ts";
import { type Action, actionsOf } from "./actions.ts";
import { evaluate, type TemplateData, variableIn } from "./evaluate.ts";
import { Output } from "./output.ts";

const BLOCK_KEYWORDS = ["if", "range", "with", "define", "block"];

interface Block {
  readonly opening: Action;
  /** `seeking` has met no true condition yet. `done` has had its branch, or lies in one that is not taken. */
  state: "seeking" | "writing" | "done";
  hadElse: boolean;
  /** The action that left it unknown which branch is meant. */
  undecided?: Action;
}

/** Renders the part of Go's text/template that a tazuna.yaml needs. */
export function render(file: TextFile, data: TemplateData): Output {
  const output = new Output();
  const lineAt = lineCounter(file.text);
  const blocks: Block[] = [];
  const isWriting = () => (blocks.at(-1)?.state ?? "writing") === "writing";
  let copiedTo = 0;
  const copyUpTo = (end: number): void => {
    if (isWriting()) output.write({ text: file.text.slice(copiedTo, end), line: lineAt(copiedTo), copied: true });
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
      output.writeUnevaluated(block.undecided);
    } else if (tokens.length > 0 && isWriting()) {
      const value = evaluate(tokens, data);
      if (value === undefined) output.writeUnevaluated(action);
      else if (typeof value === "string" && tokens.some(variableIn)) output.writeVariable(value, location.line);
      else output.write({ text: String(value), line: location.line, copied: false });
    }
  }

  const unclosed = blocks.at(-1)?.opening;
  if (unclosed) throw errorAt(unclosed.location, `{{ ${unclosed.tokens[0]} }} has no {{ end }}`, "Add the {{ end }}.");
  copyUpTo(file.text.length);
  return output;
}

/** Names the action by its first words; its quoted arguments are left out. */
export function cannotEvaluate({ tokens, location }: Action, { variables }: TemplateData): Mistake {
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
