import { HIDDEN_TEXT, isSecret } from "../../kube/secrets.ts";
import type { KubeObject } from "../../model/index.ts";
import { clip, firstFew } from "../../text/phrases.ts";
import type { Difference } from "./compare.ts";

const MOST_DIFFERENCES = 5;
const VALUE_LENGTH = 100;
/** How much of two long texts is shown before the place where they part. */
const LEAD_LENGTH = 20;

/** The fields of a Secret that cannot hold its data, or a copy of it. */
const PUBLIC_IN_SECRET = /^(type|immutable|metadata\.(name|namespace|labels.*))$/;

function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function describeOne({ path, wanted, seen }: Difference, inSecret: boolean): string {
  const hides = inSecret && !PUBLIC_IN_SECRET.test(path);
  const [first = "", second = ""] = [wanted, seen].map((value) => JSON.stringify(value));
  const isLong = Math.max(first.length, second.length) > VALUE_LENGTH;
  const from = isLong ? Math.max(commonStart(first, second) - LEAD_LENGTH, 0) : 0;
  const show = (json: string): string => {
    if (json === "" || json === "null") return "nothing";
    return hides ? HIDDEN_TEXT : clip(`${from > 0 ? "…" : ""}${json.slice(from).toWellFormed()}`, VALUE_LENGTH);
  };
  return `${clip(path, 200)}: wanted ${show(first)}, saw ${show(second)}`;
}

export function describeDifferences(differences: readonly Difference[], object: KubeObject): string {
  return firstFew(differences, MOST_DIFFERENCES, (each) => describeOne(each, isSecret(object))).join("; ");
}
