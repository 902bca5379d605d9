/** cel-js's errors, which span lines and quote data, as one line that is safe to print. */

import {
  type ASTNode,
  TypeError as CheckError,
  type Environment,
  EvaluationError,
  ParseError,
} from "@marcbachmann/cel-js";
import { LIMITS, type Mistake, messageOf } from "../../model/index.ts";
import { clip } from "../../text/phrases.ts";
import { didYouMean } from "../../text/suggest.ts";
import { mayReadSecretData, withoutCelLiterals } from "../secret-literals.ts";
import { writtenKey } from "./syntax.ts";

function oneLine(text: string, length: number): string {
  return clip(text.slice(0, 10 * length).replace(/\s+/g, " "), length);
}

function sentence(summary: string): string {
  return oneLine(summary, 200).replace(/^[A-Z][a-z]+ /, (word) => word.toLowerCase());
}

function sourceOf(node: ASTNode): string {
  return node.input.slice(node.start, node.end);
}

/** Errors whose text holds the names of types and nothing else. */
const ABOUT_TYPES = new Set(["no_such_overload", "no_matching_overload", "invalid_logical_operand"]);

/** With `secret`, the message is made only of fixed text and the condition without its literals, so no data can reach it. */
export function describeFailure(error: unknown, secret: boolean): string {
  if (!(error instanceof EvaluationError)) return secret ? "the evaluation failed" : sentence(messageOf(error));
  const { code, summary, node } = error;
  const source = node ? sourceOf(node) : "";
  const shown = secret ? withoutCelLiterals(source) : source;
  const namesShownKey = code === "no_such_key" && node && writtenKey(node) !== undefined && shown === source;
  const safe = !secret || ABOUT_TYPES.has(code) || namesShownKey;
  // cel-js says `dyn<int>` for an int that came from the object.
  const problem = safe ? sentence(summary).replace(/dyn<(\S+)>/g, "$1") : code.replaceAll("_", " ");
  return node ? `${problem} (in ${oneLine(shown, 80)})` : problem;
}

/** For an error that says only that a field or an element is not there: its key, or "" if that is not written out. */
export function absentKeyIn(error: unknown): string | undefined {
  if (
    !(error instanceof EvaluationError && /^(no_such_key|index_out_of_bounds|optional_value_missing)$/.test(error.code))
  )
    return undefined;
  return String((error.node && writtenKey(error.node)) ?? "");
}

export const TOO_DEEP: Mistake = {
  message: "the condition is nested too deeply",
  hint: `Keep nesting under ${LIMITS.nesting} levels, and use "in" with a list in place of a long chain of ||.`,
};

function hintFor(error: ParseError | CheckError, environment: Environment, secret: boolean): string {
  const { functions, variables } = environment.getDefinitions();
  const functionNames = functions.map(({ name }) => name);
  const node = error.node as ASTNode | undefined;
  if (error instanceof ParseError) {
    if (error.summary === "Unexpected character: =") return "Compare with ==.";
    if (variables.some(({ name }) => name === "response")) return "A condition is CEL, such as `response.json.ok`.";
    // Flux's expressions have no `object`: the object's fields are their variables.
    const status = variables.some(({ name }) => name === "object") ? "object.status" : "status";
    return `A condition is CEL, such as \`${status}.phase == "Running" && !has(${status}.reason)\`.`;
  }
  if (node?.op === "id" && error.code === "unknown_variable") {
    const names = variables.filter(({ type }) => type === "dyn").map(({ name }) => name);
    const known = names.length === 1 ? `resource is "${names[0]}"` : `variables are ${names.join(", ")}`;
    const field = `${names.includes("response") ? "response" : "object"}.${secret ? "NAME" : clip(node.args, 80)}`;
    return didYouMean(node.args, names) ?? `The ${known}: write ${field} for a field, or quote a string.`;
  }
  if ((node?.op === "call" || node?.op === "rcall") && !functionNames.includes(node.args[0])) {
    const known =
      "Only CEL's own functions and the strings, optional, sets, base64, quantity and semver extensions exist.";
    return didYouMean(node.args[0], functionNames) ?? known;
  }
  return "CEL converts no type by itself: use int(), double() or string() where types differ.";
}

/** Why `source` did not compile. An error that is not about the source is thrown again. */
export function describeCompileError(error: unknown, source: string, environment: Environment): Mistake {
  // The parser does not count `!!!…` as nesting, so there the stack overflows first.
  if (error instanceof RangeError) return TOO_DEEP;
  if (!(error instanceof ParseError || error instanceof CheckError)) throw error;
  if (error.summary.startsWith("Exceeded maxDepth")) return TOO_DEEP;
  const start = error.range?.start ?? 0;
  const rest = source.slice(start).trim();
  // A value that lacks its quotes looks like any other name, so none of the text may be shown.
  const secret = mayReadSecretData(source);
  const problem =
    secret && error.code !== "no_such_overload" ? error.code.replaceAll("_", " ") : sentence(error.summary);
  const where = rest === "" ? "at the end" : secret ? `at character ${start + 1}` : `at: ${oneLine(rest, 40)}`;
  return {
    message: `the condition is not valid CEL: ${problem} (${where})`,
    hint: hintFor(error, environment, secret),
  };
}
