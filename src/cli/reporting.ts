import type { Reporting } from "../engine/progress-reporter.ts";
import { Warnings } from "../engine/warnings.ts";
import { InputError, type Outcome, type Report } from "../model/index.ts";
import { formatAnnotations, formatMistakeAnnotations } from "../output/github.ts";
import { formatJson } from "../output/json.ts";
import { formatMistakes } from "../output/mistakes.ts";
import { formatPlan } from "../output/plan.ts";
import { openDisplay } from "../output/progress.ts";
import { wantsColor } from "../output/stream.ts";
import { formatText } from "../output/text.ts";
import type { Host } from "./command.ts";
import type { OutputValues } from "./common-flags.ts";
import { checkJUnitPath, writeJUnit } from "./junit-file.ts";

export const EXIT_BAD_INPUT = 2;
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

interface Style {
  readonly command: Report["command"];
  /** `watch` prints a line for each change and no final document. `plan` prints the steps of a dry run. */
  readonly form?: "watch" | "plan";
}

export function refuse(error: InputError, host: Host, flags: Partial<OutputValues> = {}): number {
  host.stderr.write(formatMistakes(error, { color: wantsColor(host.stderr, host.env, flags["no-color"] ?? false) }));
  if (flags.output === "github") host.stdout.write(formatMistakeAnnotations(error));
  return EXIT_BAD_INPUT;
}

/** Runs a command while showing its progress, prints its report, and returns its exit code. */
export async function reportOn(prepare: Preparation, flags: OutputValues, style: Style, host: Host): Promise<number> {
  try {
    if (flags.junit !== undefined) checkJUnitPath(flags.junit);
    const report = await runOnDisplay(prepare, flags, style, host);
    host.stdout.write(format(report, flags, style, host));
    if (flags.junit !== undefined) writeJUnit(flags.junit, report);
    return report.outcome === "interrupted" ? Number(host.signal.reason) : EXIT_CODES[report.outcome];
  } catch (error) {
    if (error instanceof InputError) return refuse(error, host, flags);
    throw error;
  }
}

async function runOnDisplay(
  prepare: Preparation,
  flags: OutputValues,
  { command, form }: Style,
  host: Host,
): Promise<Report> {
  const quiet = flags.quiet ?? false;
  const color = wantsColor(host.stderr, host.env, flags["no-color"] ?? false);
  const watch = form === "watch" ? (flags.output === "json" ? "json" : "text") : undefined;
  const display = await openDisplay({ ...host, command, color, quiet, watch });
  const warnings = new Warnings(display);
  try {
    const interrupted = new Promise<undefined>((resolve) =>
      host.signal.addEventListener("abort", () => resolve(undefined)),
    );
    const output = {
      progress: display,
      warnings,
      liveCauses: !quiet && !watch,
      logs: flags.logs ?? false,
      log: display.log,
    };
    // Reading the input can block, as on stdin, and a signal has to end that too.
    const run = host.signal.aborted ? undefined : await Promise.race([interrupted, prepare(output)]);
    if (!run) return { command, outcome: "interrupted", elapsedMs: 0, warnings: warnings.all, results: [] };
    const report = await run();
    if (watch) display.flush();
    return report;
  } finally {
    display.close();
  }
}

function format(report: Report, flags: OutputValues, { form }: Style, { stdout, env }: Host): string {
  if (flags.output === "json") return form === "watch" ? "" : formatJson(report);
  if (form === "plan") return flags.quiet ? "" : formatPlan(report);
  const text = formatText(report, {
    color: wantsColor(stdout, env, flags["no-color"] ?? false),
    quiet: flags.quiet ?? false,
  });
  return flags.output === "github" ? text + formatAnnotations(report) : text;
}
