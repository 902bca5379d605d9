import manifest from "../../package.json" with { type: "json" };
import type { Clock } from "../clock.ts";
import type { TextFile } from "../input/text.ts";
import type { Report } from "../model/index.ts";
import type { OutputStream } from "../output/stream.ts";
import type { Reporting } from "../run/run.ts";

export const VERSION: string = manifest.version;

export interface Flag {
  readonly describe: string;
  /** What its value is, for help and for tab completion. A flag without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly alias?: string;
  readonly repeatable?: true;
  readonly choices?: readonly string[];
  readonly default?: string;
  /** Its value when it is given bare. Any other then has to follow an `=`. */
  readonly bare?: string;
}

export type Flags = Readonly<Record<string, Flag>>;

type ValueOf<F extends Flag> = F extends { readonly repeatable: true }
  ? readonly string[]
  : F extends { readonly value: string }
    ? string | undefined
    : boolean | undefined;

export type Values<Table extends Flags> = { readonly [Name in keyof Table]: ValueOf<Table[Name]> };

/** A command line, read against a table of flags. */
export interface Arguments<Table extends Flags> {
  readonly flags: Values<Table>;
  readonly operands: readonly string[];
  /** Every value of `--context`. `flags` has the last. */
  readonly contexts: readonly string[];
}

/** What a command takes from the process. */
export interface Host {
  readonly env: NodeJS.ProcessEnv;
  /** A function, since merely opening stdin has a cost. */
  stdin(): AsyncIterable<Uint8Array>;
  /** Where files are kept by path, when several runs need what a pipe gives only once. */
  readonly texts?: Map<string, Promise<TextFile>>;
  readonly stdinIsTerminal: boolean;
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  readonly clock: Clock;
  /** Aborts on a signal or when stdout fails, with the exit code as its reason. */
  readonly signal: AbortSignal;
}

/** `Table` is the flags of its groups that `run` reads. */
export interface Command<Table extends Flags = Record<never, Flag>> {
  readonly name: string;
  /** What follows the name, flags aside. */
  readonly operands: string;
  readonly summary: string;
  readonly examples: readonly (readonly [commandLine: string, purpose: string])[];
  /** By the heading that they go under in help. */
  readonly flagGroups: Readonly<Record<string, Flags>>;
  /** Returns the exit code. */
  run(parsed: Arguments<Table>, host: Host): Promise<number>;
}

export interface CommandOutput extends Reporting {
  /** Prints raw text, from a child process or from `-v`. */
  log(text: string): void;
}

/** Reads a command's input, and returns the run that is then ready to start. */
export type Prepare<Table extends Flags> = (
  parsed: Arguments<Table>,
  host: Host,
  output: CommandOutput,
) => Promise<() => Promise<Report>>;

export function flagsOf(...commands: readonly Command[]): Flags {
  return Object.assign({}, ...commands.flatMap(({ flagGroups }) => Object.values(flagGroups)));
}
