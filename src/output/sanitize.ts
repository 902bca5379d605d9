/** Text from files or the cluster stays text. What a terminal or a CI runner would act on is written as `\uXXXX`. */

// biome-ignore lint/suspicious/noControlCharactersInRegex: it is there to find them
const COLOR_CODE = /\u001b\[[\d;]*m/g;
/** Controls, bidi overrides, lone surrogates and what XML forbids. Persian and emoji need the two joiners. */
const INVISIBLE = /(?![\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;
/** `##[`, and Azure's `##vso[`. GitHub's runner compares by culture, which passes over ignorable characters. */
const BRACKET_COMMAND = /(#\p{DI}*#[a-z\p{DI}]*)\[/gu;
const COLON_COMMAND = /^([\s\p{DI}]*):(?=\p{DI}*:)/u;
/** Nearly all text needs nothing, and this is much cheaper than the patterns above. */
const SUSPECT = /[^ -~]|##|::/;

function escaped(characters: string): string {
  return characters.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function defused(text: string): string {
  return text.replace(INVISIBLE, escaped).replace(BRACKET_COMMAND, `$1${escaped("[")}`);
}

/** Makes one line safe to print. Give it the whole line, since two safe halves can join into a CI command. */
export function sanitize(text: string): string {
  if (!SUSPECT.test(text)) return text;
  const line = text.replace(COLOR_CODE, "").replace(/[\t\r\n]+/g, " ");
  return defused(line).replace(COLON_COMMAND, `$1${escaped(":")}`);
}

/** JSON that parses to the same value, but for lone surrogates, which strict parsers refuse even when escaped. */
export function sanitizedJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, undefined, indent);
  const wellFormed = json.replace(/\\\\|\\ud[89a-f]../g, (found) => (found === "\\\\" ? found : "\ufffd"));
  return /[^\n -~]|##/.test(wellFormed) ? defused(wellFormed) : wellFormed;
}
