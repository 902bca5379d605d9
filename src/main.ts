import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { runCli } from "./cli/cli.ts";
import { EXIT_CODES, EXIT_OUTPUT_LOST } from "./cli/reporting.ts";
import { systemClock } from "./clock.ts";
import { messageOf } from "./model/index.ts";
import { sanitize } from "./output/sanitize.ts";
import { tracked } from "./output/stream.ts";

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 } as const;
const EXIT_CLOSED_PIPE = 141;
/** The second comes when stdout is a socket, as it is under some CI runners. */
const CLOSED_PIPE = new Set(["EPIPE", "ECONNRESET"]);
const SHOW_CURSOR = "\u001b[?25h";

const interruption = new AbortController();

function leaveAtOnce(code: number): never {
  if (process.stderr.isTTY) process.stderr.write(SHOW_CURSOR);
  process.exit(code);
}

function crash(error: unknown): never {
  process.stderr.write(`error: ${sanitize(messageOf(error))}\n  This is a bug in kubectl-tazuna; please report it.\n`);
  leaveAtOnce(EXIT_CODES.error);
}

/** Whether we were started by `nohup`, which a handler for SIGHUP would undo. Only Linux can tell. */
function ignoresHangup(): boolean {
  try {
    // SIGHUP is the lowest bit of this hexadecimal mask.
    return /^SigIgn:.*[13579bdf]$/m.test(readFileSync("/proc/self/status", "utf8"));
  } catch {
    return false;
  }
}

for (const [name, code] of Object.entries(SIGNAL_EXIT_CODES)) {
  if (name === "SIGHUP" && ignoresHangup()) continue;
  // The first signal asks for the report, and a second one not to wait for it.
  process.on(name, () => (interruption.signal.aborted ? leaveAtOnce(code) : interruption.abort(code)));
}
process.on("uncaughtException", crash);
process.on("unhandledRejection", crash);

let stdoutFailure: string | undefined;
const stderr = tracked(process.stderr, () => {});
const stdout = tracked(process.stdout, (reason) => {
  stdoutFailure ??= reason;
  // This ends a run that is still going, as in `--watch | head`.
  interruption.abort(CLOSED_PIPE.has(reason) ? EXIT_CLOSED_PIPE : EXIT_OUTPUT_LOST);
});
const code = await runCli(process.argv.slice(2), {
  env: process.env,
  stdin: () => process.stdin,
  stdinIsTerminal: isatty(0),
  stdout,
  stderr,
  clock: systemClock,
  signal: interruption.signal,
}).catch(crash);
await stdout.written();
// A reader that closes the pipe has read all that it wants. Any other failure loses output that somebody expects.
const outputLost = stdoutFailure !== undefined && !CLOSED_PIPE.has(stdoutFailure);
if (outputLost) stderr.write(`error: cannot write to stdout (${stdoutFailure}), so the output is incomplete\n`);
await stderr.written();
process.exit(outputLost ? code || EXIT_OUTPUT_LOST : code);
