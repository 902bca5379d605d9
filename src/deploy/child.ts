import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { onAbort } from "../clock.ts";
import { LIMITS, SIZE_LIMIT } from "../model/index.ts";

/** How long a child may take to clean up after it has been asked to stop. */
const STOP_GRACE_MS = 1000;

export interface Program {
  readonly command: string;
  /** Without any, `command` is a line for the shell. */
  readonly args?: readonly string[];
  /** Its stdin. */
  readonly input?: string;
}

/** What a program gets from this process. */
export interface Parent {
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
}

interface Invocation extends Program, Parent {
  /** Gets each line of stderr, and of stdout unless that is captured. */
  said(line: string): void;
  readonly capture?: boolean;
}

interface Ending {
  /** How it went wrong: `exited with 1`. Absent on success. */
  readonly failure?: string;
  readonly stdout: Uint8Array;
}

/** Runs a program to its end. The signal ends it together with whatever it has started. */
export async function runChild({ command, args, input, env, signal, said, capture }: Invocation): Promise<Ending> {
  const hasGroups = process.platform !== "win32";
  const child = spawn(command, args ?? [], { env, shell: !args, detached: hasGroups });
  // A program that exits before reading all its input reports its own error, so EPIPE is ignored.
  child.stdin.on("error", () => {}).end(input);
  const kill = (how: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, how);
    } catch {
      // It has ended by itself.
    }
  };
  // The child has a process group of its own, so it would outlive an exit that does not wait for it.
  const killAtOnce = (): void => kill("SIGKILL");
  process.once("exit", killAtOnce);
  const chunks: Buffer[] = [];
  let bytes = 0;
  for (const stream of capture ? [child.stderr] : [child.stdout, child.stderr])
    createInterface({ input: stream }).on("line", said);
  if (capture) {
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > LIMITS.inputBytes) killAtOnce();
    });
  }

  const timers: NodeJS.Timeout[] = [];
  const stopListening = onAbort(signal, () => {
    kill("SIGTERM");
    timers.push(setTimeout(killAtOnce, STOP_GRACE_MS));
  });
  const failure = await new Promise<string | undefined>((resolve) => {
    const ended = (): void => resolve(failureOf(child));
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      resolve(code === "ENOENT" ? "is not on the PATH" : `could not start (${code})`),
    );
    child.on("close", ended);
    // A background process that it started may keep the output open, and then `close` never comes.
    child.on("exit", () => timers.push(setTimeout(ended, STOP_GRACE_MS)));
  });
  timers.forEach(clearTimeout);
  stopListening();
  process.off("exit", killAtOnce);
  if (signal.aborted) killAtOnce();
  const stdout = Buffer.concat(chunks);
  return { failure: bytes > LIMITS.inputBytes ? `wrote over the limit of ${SIZE_LIMIT}` : failure, stdout };
}

function failureOf({ exitCode, signalCode }: ChildProcess): string | undefined {
  if (exitCode === null) return `was stopped by ${signalCode}`;
  return exitCode === 0 ? undefined : `exited with ${exitCode}`;
}
