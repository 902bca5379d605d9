import { stringAt } from "../model/fields.ts";
import { errorAt } from "../model/index.ts";
import { isLabelKey, isLabelValue } from "./names.ts";

type Labels = Readonly<Record<string, string>>;

const WORD = String.raw`[^ \t\r\n=!<>(),]`;
const SPACE = String.raw`[ \t\r\n]`;
/** `!key`, `key`, `key = value` and the like, or `key in (values)`; then the comma before the next one, or the end. */
const REQUIREMENT = new RegExp(
  `(?:!${SPACE}*(?<absent>${WORD}+)|(?<key>${WORD}+)` +
    `(?:${SPACE}*(?<sign>[=!]=|[=<>])(?:${SPACE}*(?<value>${WORD}+))?|${SPACE}+(?<set>in|notin)${SPACE}*\\((?<values>[^()]*)\\))?)` +
    `${SPACE}*(?:,${SPACE}*(?=[^ \\t\\r\\n])|$)`,
  "gy",
);

const NAME_RULE = "up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";

/** A label selector as the API server reads it. An empty one matches everything. */
export function parseLabelSelector(text: string, flag: string): (labels: Labels) => boolean {
  const selector = text.replace(/^[ \t\r\n]+/, "");
  const matches = [...selector.matchAll(REQUIREMENT)];
  if (matches.reduce((read, [match]) => read + match.length, 0) < selector.length) {
    const hint = "Write it like app=web,tier!=db or 'env in (dev,prod),!canary'.";
    throw errorAt(flag, `${JSON.stringify(text)} is not a label selector`, hint);
  }
  const requirements = matches.map(({ groups = {} }) => {
    const key = groups.absent ?? groups.key ?? "";
    if (!isLabelKey(key)) {
      const hint = `A key is ${NAME_RULE}, perhaps after a prefix such as example.com/.`;
      throw errorAt(flag, `${JSON.stringify(key)} is not a label key`, hint);
    }
    const values = groups.values?.split(",").map((value) => value.trim()) ?? [groups.value ?? ""];
    if (/(?:^|[^,])(?:,,)+$/.test(values.join())) throw errorAt(flag, "a set ends in a pair of commas", "Remove them.");
    const bad = values.find((value) => value !== "" && !isLabelValue(value));
    if (bad !== undefined)
      throw errorAt(flag, `${JSON.stringify(bad)} is not a label value`, `A value is ${NAME_RULE}.`);
    const operator = groups.sign ?? groups.set ?? (groups.absent === undefined ? "exists" : "!");
    if (/[<>]/.test(operator) && toInt64(values[0]) === undefined)
      throw errorAt(flag, `${operator} needs a whole number`, `Write it like 'replicas${operator}3'.`);
    return (labels: Labels) => accepts(stringAt(labels, key), operator, values);
  });
  return (labels) => requirements.every((isMet) => isMet(labels));
}

function accepts(value: string | undefined, operator: string, values: readonly string[]): boolean {
  const isNegated = ["!", "!=", "notin"].includes(operator);
  if (value === undefined) return isNegated;
  if (operator === "exists" || operator === "!") return !isNegated;
  if (operator !== "<" && operator !== ">") return values.includes(value) !== isNegated;
  const [number, bound] = [toInt64(value), toInt64(values[0])];
  if (number === undefined || bound === undefined) return false;
  return operator === "<" ? number < bound : number > bound;
}

function toInt64(text = ""): bigint | undefined {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 63n ? BigInt(text) : undefined;
}
