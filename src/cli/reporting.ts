import { appendFileSync } from "node:fs";
import { parseDuration } from "../input/duration.ts";
import { valueAt } from "../model/fields.ts";
import { InputError, messageOf, type Outcome, type Report } from "../model/index.ts";
import { formatAnnotations, formatJobSummary, formatMistakeAnnotations } from "../output/github.ts";
import { formatJson } from "../output/json.ts";
import { formatJUnit } from "../output/junit.ts";
import { formatNames } from "../output/names.ts";
import { openDisplay } from "../output/progress.ts";
import { sanitize } from "../output/sanitize.ts";
import { type OutputStream, wantsColor } from "../output/stream.ts";
import { formatMistakes, formatPlan, formatText } from "../output/text.ts";
import type { Reporting } from "../run/run.ts";
import { Warnings } from "../run/warnings.ts";
import type { Host } from "./command.ts";
import type { ConnectionValues, OutputValues, SuiteValues } from "./common-flags.ts";
import { startSaving } from "./evidence.ts";
import { startJUnit, writeJUnit, writeMistakesToJUnit } from "./junit-file.ts";
import { refuseWith, variablesOf, wholeNumber } from "./values.ts";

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

export interface CommandOutput extends Reporting {
  /** Prints raw text, from a child process or from `-v`. */
  log(text: string): void;
}

/** Reads a command's input, and returns the run that is then ready to start. */
export type Preparation = (output: CommandOutput) => Promise<() => Promise<Report>>;

type ReportFlags = OutputValues &
  Pick<ConnectionValues, "offline"> &
  Pick<SuiteValues, "var"> & { readonly hold?: string };

interface Style {
  readonly command: Report["command"];
  /** Gives `Report.goal`. It may throw an `InputError`. */
  goalWord?(): string;
  /** `watch` prints a line for each change and no final document. `plan` prints the steps of a dry run. */
  readonly form?: "watch" | "plan";
}

function printMistakes(error: InputError, host: Host, flags: Partial<OutputValues>): void {
  host.stderr.write(formatMistakes(error, { color: wantsColor(host.stderr, host.env, flags["no-color"] ?? false) }));
  if (flags.output === "github") host.stdout.write(formatMistakeAnnotations(error));
}

export function refuse(error: InputError, host: Host, flags: Partial<OutputValues> = {}): number {
  printMistakes(error, host, flags);
  if (flags.junit !== undefined) writeMistakesToJUnit(flags.junit, error);
  return EXIT_BAD_INPUT;
}

/** Runs a command while showing its progress, prints its report, and returns its exit code. */
export async function reportOn(prepare: Preparation, flags: ReportFlags, style: Style, host: Host): Promise<number> {
  let code: number | undefined;
  try {
    const { save } = flags;
    if (style.form === "plan") refuseWith("--dry-run", { "--save": save }, "A dry run sees nothing to save.");
    if (save !== undefined) await startSaving(save, flags.offline);
    // The file may be in the directory that has just been made.
    if (flags.junit !== undefined) startJUnit(flags.junit);
    const report = await runOnDisplay(prepare, flags, style, host);
    code =
      report.outcome === "interrupted" ? Number(host.signal.reason ?? EXIT_INTERRUPTED) : EXIT_CODES[report.outcome];
    await print(report, flags, style, host);
    if (save !== undefined) {
      const { saveEvidence } = await import("../evidence/directory.ts");
      await withoutFailing("the evidence", host, () =>
        saveEvidence(save, report, [...variablesOf(flags.var).values()]),
      );
    }
    if (flags.junit !== undefined) writeJUnit(flags.junit, formatJUnit(report));
    return code;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (code === undefined) return refuse(error, host, flags);
    printMistakes(error, host, flags);
    return code || EXIT_OUTPUT_LOST;
  }
}

async function runOnDisplay(prepare: Preparation, flags: ReportFlags, style: Style, host: Host): Promise<Report> {
  const { command, form, goalWord } = style;
  const quiet = flags.quiet ?? false;
  const color = wantsColor(host.stderr, host.env, flags["no-color"] ?? false);
  const watch =
    form === "watch" ? (flags.output === "json" || flags.output === "name" ? flags.output : "text") : undefined;
  const holds = parseDuration(flags.hold ?? "0", "--hold") > 0;
  const shown = wholeNumber(flags.logs ?? "0", "--logs", 0);
  const keepsEvidence = flags.save !== undefined;
  const goal = goalWord?.();
  const display = await openDisplay({ ...host, goal, color, quiet, watch, holds });
  const warnings = new Warnings(display);
  try {
    const interrupted = new Promise<undefined>((resolve) =>
      host.signal.addEventListener("abort", () => resolve(undefined)),
    );
    const output = {
      progress: display,
      warnings,
      liveCauses: !watch,
      logs: shown,
      keepsEvidence,
      demandingFlag: ["--fail-fast", "--strict", "--hold"].find((flag) => valueAt(flags, flag.slice(2))),
      log: display.log,
    };
    // Reading the input can block, as on stdin, and a signal has to end that too.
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
    const color = wantsColor(stream, env, flags["no-color"] ?? false);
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
