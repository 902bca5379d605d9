import { whyNotAName } from "../../kube/names.ts";
import { errorAt } from "../../model/index.ts";
import type { Exclusion } from "../../targets/exclusions.ts";
export interface Operands {
  readonly named: readonly Required<Exclusion>[];
  /** Types that were given without names. */
  readonly types: readonly string[];
}

const FORMS = "Write TYPE/NAME, TYPE NAME, or TYPE with -l or --all.";

function checkedType(type: string, place: string): string {
  if (/^[A-Za-z0-9][-\w.]*$/.test(type)) return type;
  throw errorAt(place, `"${type}" cannot be a type`, FORMS);
}

function checkedName(type: string, name: string, place: string): string {
  // `deploy/a,b` is meant as two names. Taken as one, it would always pass `--for-delete`.
  const hint = /^$|[,/]/.test(name) ? FORMS : whyNotAName(type, name);
  if (!hint) return name;
  throw errorAt(place, `"${name}" cannot be an object's name`, hint);
}

export function parseTypeAndName(text: string, place: string): Exclusion {
  const [type = "", ...rest] = text.split("/");
  return {
    type: checkedType(type, place),
    name: rest.length > 0 ? checkedName(type, rest.join("/"), place) : undefined,
  };
}

/** Any number of `TYPE/NAME`, and among them at most one `TYPE[,TYPE]`, which the other words are names of. */
export function parseOperands(operands: readonly string[]): Operands {
  const named: Required<Exclusion>[] = [];
  let types: string[] | undefined;
  let typesHaveNames = false;
  for (const operand of operands) {
    if (operand.includes("/")) {
      const { type, name = "" } = parseTypeAndName(operand, operand);
      named.push({ type, name });
    } else if (types) {
      for (const type of types) named.push({ type, name: checkedName(type, operand, operand) });
      typesHaveNames = true;
    } else {
      types = operand.split(",").map((type) => checkedType(type, operand));
    }
  }
  return { named, types: types && !typesHaveNames ? types : [] };
}
