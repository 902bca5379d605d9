/** What a condition compares with a Secret's data is as secret as the data, so it is hidden wherever the condition is quoted. */

import { HIDDEN_TEXT } from "../kube/secrets.ts";

/** For when there is no object to tell by, as in a dry run or a syntax error. A ConfigMap's `data` counts too. */
export function mayReadSecretData(source: string): boolean {
  return /\b(data|stringData|last-applied-configuration)\b/.test(source);
}

/** CEL's comments, raw strings, other strings and numbers. */
const CEL_LITERALS = new RegExp(
  [
    "//.*",
    String.raw`\b(?:r|br|rb)("""|'''|"|')[^]*?(?:\1|$)`,
    String.raw`(?:\bb)?("""|'''|"|')(?:\\[^]|[^])*?(?:\2|$)`,
    String.raw`\b\d[\w.]*`,
  ].join("|"),
  "gi",
);

/** What stands before a key of the object, and before a value for a field that is public. */
const BEFORE_PUBLIC =
  /\bobject(?:\.\??\w+)*\[\??\s*$|\bobject\.(?:type|kind|metadata\.(?:name|namespace|labels\.\w+|labels\[[^\]]*\]))\s*[=!]=\s*$/;
/** What stands after a key that is looked for, as in `"tls.crt" in object.data`. */
const AFTER_KEY = /^\s*in\s+object\.(?:data|metadata\.labels|metadata\.annotations)\s*(?:$|[&|)?])/;
/** How much of the text around a literal is searched for those two. */
const CONTEXT_LENGTH = 200;

/** A CEL expression with its keys, `0` and `""`, and with no other literal. */
export function withoutCelLiterals(source: string): string {
  return source.replace(CEL_LITERALS, (literal: string, _raw, _quote, at: number) => {
    if (literal.startsWith("//")) return "";
    const before = source.slice(Math.max(at - CONTEXT_LENGTH, 0), at);
    const after = source.slice(at + literal.length, at + literal.length + CONTEXT_LENGTH);
    return /^(0|""|'')$/.test(literal) || BEFORE_PUBLIC.test(before) || AFTER_KEY.test(after) ? literal : HIDDEN_TEXT;
  });
}

/** A JSONPath up to its first comparison, be that in a filter or a mistake such as `.data.key==value`. */
export function withoutJsonPathLiterals(expression: string): string {
  return expression.replace(/([=<>]+).+/s, `$1${HIDDEN_TEXT}`);
}
