import type { Outcome, Report, Result, State } from "../model/index.ts";
import { clip, counted } from "../text/phrases.ts";
import { groupByTest, worstResult } from "./groups.ts";
import { details, FULL, headline } from "./listing.ts";
import { sanitize } from "./sanitize.ts";
import { joinLines } from "./style.ts";
import { summarize } from "./summary.ts";
import { formatSubject, isUnpassed } from "./words.ts";

interface Case {
  readonly classname: string;
  readonly name: string;
  readonly elapsedMs: number;
  readonly type: State | Outcome | "bad-input" | "unfinished";
  readonly message: string;
  readonly body: readonly string[];
}

const PROGRAM = "kubectl tazuna";
const WHOLE_RUN = "the whole run";

function verdictOf({ type }: Case): "passed" | "skipped" | "failure" | "error" {
  if (type === "passed" || type === "skipped") return type;
  return type === "pending" || type === "failed" || type === "timed-out" ? "failure" : "error";
}

function xml(text: string): string {
  return sanitize(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${xml(String(value))}"`)
    .join(" ");
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

/** A test is one case, whatever it selects: a CI server follows a case by its name, and the names of Pods change. */
function caseOf(results: readonly [Result, ...Result[]], command: Report["command"]): Case {
  const result = worstResult(results);
  const subject = formatSubject(results.length > 1 ? { ...result, name: "", selection: undefined } : result);
  const manifest = result.step === "apply" ? result.name : result.manifest;
  const group = command === "test" ? (manifest ?? "spec.tests") : result.kind || command;
  return {
    classname: [result.context, group].filter(Boolean).join("."),
    name: result.title || (command === "test" ? `${result.rule} ${subject}` : subject),
    elapsedMs: result.elapsedMs ?? 0,
    type: result.state,
    message: clip(result.message, FULL.characters),
    body: results
      .filter(isUnpassed)
      .flatMap((example) => [headline(example, FULL), ...details({ example, others: [] }, FULL)]),
  };
}

/** Adds a failing case for a run that did not pass although no result failed, so that CI does not show it green. */
function caseOfRun(report: Report): Case[] {
  const { command, outcome, elapsedMs, results } = report;
  if (outcome === "passed" || (outcome !== "interrupted" && results.some(isUnpassed))) return [];
  const message = summarize(report);
  return [{ classname: command, name: WHOLE_RUN, elapsedMs, type: outcome, message, body: [message] }];
}

/** GitLab ignores a suite's own output, and shows the text of a case that was skipped. */
function caseOfWarnings({ command, warnings: body }: Report): Case[] {
  if (body.length === 0) return [];
  const message = counted(body.length, "warning");
  return [{ classname: command, name: "warnings", elapsedMs: 0, type: "skipped", message, body }];
}

/** CI servers keep only one test case of each name, and two tests may be about the same object. */
function numberRepeats(cases: readonly Case[]): Case[] {
  const seen = new Map<string, number>();
  return cases.map((each) => {
    const key = `${each.classname}\n${each.name}`;
    const nth = (seen.get(key) ?? 0) + 1;
    seen.set(key, nth);
    return nth === 1 ? each : { ...each, name: `${each.name} (${nth})` };
  });
}

function renderCase(testCase: Case): string[] {
  const { classname, name, elapsedMs, type, message, body } = testCase;
  const verdict = verdictOf(testCase);
  const opening = `    <testcase ${attributes({ classname, name, time: seconds(elapsedMs) })}`;
  if (verdict === "passed") return [`${opening}/>`];
  const about = attributes(verdict === "skipped" ? { message } : { type, message });
  const element = `<${verdict} ${about}${body.length > 0 ? `>${body.map(xml).join("\n")}</${verdict}>` : "/>"}`;
  return [`${opening}>`, `      ${element}`, "    </testcase>"];
}

export function formatJUnit(report: Report): string {
  const { command, elapsedMs, warnings, results } = report;
  const ofResults = groupByTest(results).map((ofTest) => caseOf(ofTest, command));
  const cases = numberRepeats([...ofResults, ...caseOfRun(report), ...caseOfWarnings(report)]);
  return renderSuite(`${PROGRAM} ${command}`, cases, elapsedMs, warnings);
}

/** For a run that has no report: one case, which is an error. */
export function formatJUnitError(type: "bad-input" | "unfinished", text: string): string {
  const [message, body] = [clip(text, FULL.characters), text.split("\n")];
  return renderSuite(PROGRAM, [{ classname: PROGRAM, name: WHOLE_RUN, elapsedMs: 0, type, message, body }], 0, []);
}

function renderSuite(name: string, cases: readonly Case[], elapsedMs: number, warnings: readonly string[]): string {
  const amount = (verdict: string): number => cases.filter((each) => verdictOf(each) === verdict).length;
  const [failures, errors] = [amount("failure"), amount("error")];
  const totals = { name, tests: cases.length, failures, errors, time: seconds(elapsedMs) };
  const warned = warnings.map((warning) => xml(`warning: ${warning}`));
  return joinLines([
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes(totals)}>`,
    `  <testsuite ${attributes({ ...totals, skipped: amount("skipped") })}>`,
    ...cases.flatMap(renderCase),
    ...(warned.length > 0 ? [`    <system-err>${warned.join("\n")}</system-err>`] : []),
    "  </testsuite>",
    "</testsuites>",
  ]);
}
