import { InputError } from "../model/index.ts";
import { isLabelKey, isLabelValue } from "./names.ts";

type Labels = Readonly<Record<string, string>>;
type Refuse = (problem: string, hint: string) => InputError;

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
  const refuse: Refuse = (message, hint) => new InputError({ place: flag, message, hint });
  const selector = text.replace(/^[ \t\r\n]+/, "");
  const matches = [...selector.matchAll(REQUIREMENT)];
  if (matches.reduce((read, [match]) => read + match.length, 0) < selector.length) {
    const hint = "Write it like app=web,tier!=db or 'env in (dev,prod),!canary'.";
    throw refuse(`${JSON.stringify(text)} is not a label selector`, hint);
  }
  const requirements = matches.map(({ groups = {} }) => {
    const key = groups.absent ?? groups.key ?? "";
    if (!isLabelKey(key)) {
      const hint = `A key is ${NAME_RULE}, perhaps after a prefix such as example.com/.`;
      throw refuse(`${JSON.stringify(key)} is not a label key`, hint);
    }
    const values = groups.values?.split(",").map((value) => value.trim()) ?? [groups.value ?? ""];
    if (/(?:^|[^,])(?:,,)+$/.test(values.join())) throw refuse("a set ends in a pair of commas", "Remove them.");
    const bad = values.find((value) => value !== "" && !isLabelValue(value));
    if (bad !== undefined) throw refuse(`${JSON.stringify(bad)} is not a label value`, `A value is ${NAME_RULE}.`);
    const operator = groups.sign ?? groups.set ?? (groups.absent === undefined ? "exists" : "!");
    return { key, accepts: predicate(operator, values, refuse) };
  });
  return (labels) =>
    requirements.every(({ key, accepts }) => accepts(Object.hasOwn(labels, key) ? labels[key] : undefined));
}

function predicate(operator: string, values: readonly string[], refuse: Refuse): (value?: string) => boolean {
  switch (operator) {
    case "exists":
      return (value) => value !== undefined;
    case "!":
      return (value) => value === undefined;
    case "!=":
    case "notin":
      return (value) => value === undefined || !values.includes(value);
    case "<":
    case ">": {
      const bound = toInt64(values[0]);
      if (bound === undefined)
        throw refuse(`${operator} needs a whole number`, `Write it like 'replicas${operator}3'.`);
      return (value) => {
        const number = toInt64(value);
        return number !== undefined && (operator === "<" ? number < bound : number > bound);
      };
    }
    default:
      return (value) => value !== undefined && values.includes(value);
  }
}

function toInt64(text = ""): bigint | undefined {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 63n ? BigInt(text) : undefined;
}
