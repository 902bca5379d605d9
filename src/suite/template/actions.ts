/** Finds the `{{ … }}` actions of a Go template. */

import { ValueCounter } from "../../input/limits.ts";
import { lineCounter } from "../../input/lines.ts";
import type { TextFile } from "../../input/text.ts";
import { errorAt, LIMITS, type Location } from "../../model/index.ts";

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
const CLOSE = /(?:[ \t\n]-)?\}\}/y;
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
    const unclosed = () =>
      errorAt(location, "a template action is not closed", 'End it with }}, or write {{ "{{" }} for two plain braces.');
    const previousEnd = at;
    at = start;
    if (take(OPEN) !== "{{") while (start > previousEnd && " \t\n".includes(text.charAt(start - 1))) start--;

    const tokens: string[] = [];
    const isComment = text.startsWith("/*", at);
    if (isComment) {
      const commentEnd = text.indexOf("*/", at + 2);
      if (commentEnd === -1) throw unclosed();
      at = commentEnd + 2;
    }
    let close = take(CLOSE);
    while (close === undefined) {
      if (isComment) throw unclosed();
      // One character at a time, since the last space may belong to a trim marker.
      const token = take(/[ \t\n]/y) ?? take(TOKEN);
      if (token === undefined) throw unclosed();
      if (!" \t\n".includes(token)) {
        tokens.push(token);
        values.add();
      }
      close = take(CLOSE);
    }
    if (tokens.length === 0 && !isComment) throw errorAt(location, "a template action is empty", "Remove it.");
    if (close !== "}}") take(SPACE);
    yield { start, end: at, location, tokens };
  }
}
