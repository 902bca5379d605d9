import { appendFileSync } from "node:fs";
import { onAbort } from "../clock.ts";
import { valueAt } from "../model/fields.ts";
import { type InputError, messageOf, type Outcome, type Report } from "../model/index.ts";
import { formatAnnotations, formatJobSummary, formatMistakeAnnotations } from "../output/github.ts";
import { formatJson } from "../output/json.ts";
import { formatJUnit } from "../output/junit.ts";
import { openLogView } from "../output/log-view.ts";
import { formatNames } from "../output/names.ts";
import { type Display, type DisplayOptions, displayOn } from "../output/progress.ts";
import { sanitize } from "../output/sanitize.ts";
import { isTerminal, type OutputStream, wantsColor } from "../output/stream.ts";
import { formatMistakes, formatPlan, formatText } from "../output/text.ts";
import { Warnings } from "../run/warnings.ts";
import type { Arguments, CommandOutput, Host, Prepare, Values } from "./command.ts";
import type { OutputValues, OVER_TIME_FLAGS, SHARED_FLAGS, SUITE_FLAGS } from "./common-flags.ts";
import { inEachContext } from "./contexts.ts";
import { startSaving } from "./evidence.ts";
import { startJUnit, writeJUnit } from "./junit-file.ts";
import { overTimeOf, refuseWith, variablesOf, wholeNumber } from "./values.ts";

/** For the replay of a run that a signal ended. */
const EXIT_INTERRUPTED = 130;

export const EXIT_BAD_INPUT = 2;
/** For a run that passed, but whose report could not be written. Any other run keeps its own exit code. */
export const EXIT_OUTPUT_LOST = 2;
export const EXIT_CODES: Readonly<Record<Exclude<Outcome, "interrupted">, number>> = {
  passed: 0,
  failed: 1,
  "timed-out": 3,
  error: 4,
};

type ReportFlags = typeof SHARED_FLAGS & typeof SUITE_FLAGS & typeof OVER_TIME_FLAGS;

interface Style {
  readonly command: Report["command"];
  /** Gives `Report.goal`. It may throw an `InputError`. */
  goalWord?(): string;
  /** `watch` prints a line for each change and no final document. `plan` prints the steps of a dry run. */
  readonly form?: "watch" | "plan";
}

export function printMistakes(error: InputError, flags: Partial<OutputValues>, host: Host): void {
  host.stderr.write(formatMistakes(error, { color: wantsColor(host.stderr, host.env, flags["no-color"]) }));
  if (flags.output === "github") host.stdout.write(formatMistakeAnnotations(error));
}

/** Runs a command while showing its progress, prints its report, and returns its exit code. */
export async function reportOn<Table extends ReportFlags>(
  { prepare, ...style }: Style & { readonly prepare: Prepare<Table> },
  parsed: Arguments<Table> & Arguments<ReportFlags>,
  host: Host,
): Promise<number> {
  const { flags }: Arguments<ReportFlags> = parsed;
  const { save, junit } = flags;
  if (style.form === "plan") refuseWith("--dry-run", { "--save": save }, "A dry run sees nothing to save.");
  if (save !== undefined) await startSaving(save, flags.offline);
  // The file may be in the directory that has just been made.
  if (junit !== undefined) startJUnit(junit);

  const inOneCluster = parsed.contexts.length < 2 || flags.offline.length > 0;
  const start = inOneCluster ? prepare : inEachContext(style.command, prepare);
  const report = await runOnDisplay((output) => start(parsed, host, output), flags, style, host);
  const { outcome } = report;
  const code = outcome === "interrupted" ? Number(host.signal.reason ?? EXIT_INTERRUPTED) : EXIT_CODES[outcome];

  await print(report, flags, style, host);
  if (save !== undefined) {
    const { saveEvidence } = await import("../evidence/directory.ts");
    await withoutFailing("the evidence", host, () => saveEvidence(save, report, [...variablesOf(flags.var).values()]));
  }
  const failure = junit !== undefined && writeJUnit(junit, formatJUnit(report));
  if (!failure) return code;
  printMistakes(failure, flags, host);
  return code || EXIT_OUTPUT_LOST;
}

export async function openDisplay(options: DisplayOptions): Promise<Display> {
  const isLive = isTerminal(options.stderr, options.env) && !options.quiet && !options.watch;
  return displayOn(isLive ? (await import("../output/live-view.ts")).openLiveView : openLogView, options);
}

async function runOnDisplay(
  prepare: (output: CommandOutput) => Promise<() => Promise<Report>>,
  flags: Values<ReportFlags>,
  { command, form, goalWord }: Style,
  host: Host,
): Promise<Report> {
  const color = wantsColor(host.stderr, host.env, flags["no-color"]);
  const watch = form === "watch" ? (flags.output ?? "text") : undefined;
  const holds = overTimeOf(flags).holdMs > 0;
  const goal = goalWord?.();
  const display = await openDisplay({ ...host, goal, color, quiet: flags.quiet, watch, holds });
  const warnings = new Warnings(display);
  try {
    // An unset shell variable gives an empty value, and `image.endsWith("")` is always true.
    for (const [name, value] of variablesOf(flags.var)) if (value === "") warnings.add(`--var ${name} is empty`);
    const output = {
      progress: display,
      warnings,
      liveCauses: !watch,
      logs: wholeNumber(flags.logs ?? "0", "--logs", 0),
      keepsEvidence: flags.save !== undefined,
      demandingFlag: ["--fail-fast", "--strict", "--hold"].find((flag) => valueAt(flags, flag.slice(2))),
      log: display.log,
    };
    // Reading the input can block, as on stdin, and a signal has to end that too.
    const interrupted = new Promise<void>((resolve) => onAbort(host.signal, () => resolve()));
    const run = host.signal.aborted ? undefined : await Promise.race([interrupted, prepare(output)]);
    if (!run) return { command, outcome: "interrupted", elapsedMs: 0, warnings: warnings.all, results: [] };
    const report = await run();
    if (watch) display.flush();
    return { goal, ...report };
  } finally {
    display.close();
  }
}

/** For what only adds to the report, and so must not change the exit code. */
async function withoutFailing(what: string, { stderr }: Host, write: () => unknown): Promise<void> {
  try {
    await write();
  } catch (error) {
    stderr.write(`${sanitize(`warning: ${what} could not be written: ${messageOf(error)}`)}\n`);
  }
}

async function print(report: Report, flags: OutputValues, { form }: Style, host: Host): Promise<void> {
  const { stdout, stderr, env } = host;
  const textFor = async (stream: OutputStream, quiet: boolean): Promise<string> => {
    if (form === "plan") return flags.quiet ? "" : formatPlan(report);
    const color = wantsColor(stream, env, flags["no-color"]);
    // A terminal may give its size as 0.
    const wrap = stream.isTTY ? (await import("../output/wrap.ts")).wrapTo(stream.columns || 80) : undefined;
    return formatText(report, { color, quiet, wrap });
  };
  if (flags.output === "json") {
    if (form !== "watch") stdout.write(formatJson(report));
  } else if (flags.output === "name") {
    if (form !== "watch") stdout.write(formatNames(report.results));
    stderr.write(await textFor(stderr, true));
  } else {
    stdout.write(await textFor(stdout, flags.quiet ?? false));
    if (flags.output !== "github" || form === "plan") return;
    stdout.write(formatAnnotations(report));
    const summary = env.GITHUB_STEP_SUMMARY;
    if (summary) await withoutFailing("the job summary", host, () => appendFileSync(summary, formatJobSummary(report)));
  }
}
