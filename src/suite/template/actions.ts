/** Finds the `{{ … }}` actions of a Go template. */

import { ValueCounter } from "../../input/limits.ts";
import { lineCounter } from "../../input/lines.ts";
import type { TextFile } from "../../input/text.ts";
import { errorAt, type InputError, LIMITS, type Location } from "../../model/index.ts";

export interface Action {
  /** Where it starts and ends in the file, with the white space that its trim markers take. */
  readonly start: number;
  readonly end: number;
  readonly location: Location;
  /** Words, quoted strings, `(`, `)` and `|`. A comment has none. */
  readonly tokens: readonly string[];
}

const SPACE = /[ \t\n]*/y;
const OPEN = /\{\{(-[ \t\n])?/y;
const COMMENT = /\/\*.*?\*\//sy;
/** Go allows no space after a comment. */
const AT_CLOSE = /(?=(?:[ \t\n]-)?\}\})/y;
/** A trim marker takes the white space that follows it too. */
const CLOSE = /[ \t\n]+-\}\}[ \t\n]*|[ \t\n]*\}\}/y;
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'(?:\\.\w*|[^\\\n])'|[()|]|[^ \t\n"'`(){}|]+/y;

export function* actionsOf({ name, text }: TextFile): Generator<Action> {
  const lineAt = lineCounter(text);
  let at = 0;
  const values = new ValueCounter(name, LIMITS.valuesWithLines);
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const taken = pattern.exec(text)?.[0];
    at += taken?.length ?? 0;
    return taken;
  };

  for (let start = text.indexOf("{{"); start !== -1; start = text.indexOf("{{", at)) {
    const location = { file: name, line: lineAt(start) };
    values.add();
    const previousEnd = at;
    at = start;
    if (take(OPEN) !== "{{") while (start > previousEnd && " \t\n".includes(text.charAt(start - 1))) start--;

    const tokens: string[] = [];
    const isComment = text.startsWith("/*", at);
    if (isComment && (take(COMMENT) === undefined || take(AT_CLOSE) === undefined)) throw unclosed(location);
    while (take(CLOSE) === undefined) {
      take(SPACE);
      const token = take(TOKEN);
      if (token === undefined) throw unclosed(location);
      tokens.push(token);
      values.add();
    }
    if (tokens.length === 0 && !isComment) throw errorAt(location, "a template action is empty", "Remove it.");
    yield { start, end: at, location, tokens };
  }
}

function unclosed(location: Location): InputError {
  const hint = 'End it with }}, or write {{ "{{" }} for two plain braces.';
  return errorAt(location, "a template action is not closed", hint);
}
