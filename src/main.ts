import { isatty } from "node:tty";
import { runCli } from "./cli/cli.ts";
import { EXIT_CODES } from "./cli/reporting.ts";
import { systemClock } from "./clock.ts";
import { messageOf } from "./model/index.ts";
import { sanitize } from "./output/sanitize.ts";
import type { OutputStream } from "./output/stream.ts";

const SIGNAL_EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;
const EXIT_CLOSED_PIPE = 141;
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

/** Lets us wait for output to be written before exiting. Under Bun only a write's own callback tells when it is. */
function tracked(stream: NodeJS.WriteStream): OutputStream & { written(): Promise<unknown> } {
  let lastWrite: Promise<unknown> = Promise.resolve();
  return {
    write(text) {
      if (text !== "") lastWrite = new Promise((resolve) => stream.write(text, resolve));
    },
    written: () => lastWrite,
    isTTY: stream.isTTY,
    get columns() {
      return stream.columns;
    },
    get rows() {
      return stream.rows;
    },
  };
}

for (const [name, code] of Object.entries(SIGNAL_EXIT_CODES)) {
  // The first signal asks for the report, and a second one not to wait for it.
  process.on(name, () => (interruption.signal.aborted ? leaveAtOnce(code) : interruption.abort(code)));
}
// A closed pipe ends a run that is still going, as in `--watch | head`. A finished run keeps its exit code.
process.stdout.on("error", () => interruption.abort(EXIT_CLOSED_PIPE));
process.stderr.on("error", () => {});
process.on("uncaughtException", crash);
process.on("unhandledRejection", crash);

const [stdout, stderr] = [tracked(process.stdout), tracked(process.stderr)];
const code = await runCli(process.argv.slice(2), {
  env: process.env,
  stdin: () => process.stdin,
  stdinIsTerminal: isatty(0),
  stdout,
  stderr,
  clock: systemClock,
  signal: interruption.signal,
}).catch(crash);
await Promise.all([stdout.written(), stderr.written()]);
process.exit(code);
