import { isFields } from "../model/fields.ts";
import type { Location, Mistake } from "../model/index.ts";
import { nearest, suggest } from "../text/suggest.ts";
import type { Findings } from "./findings.ts";
import type { Lines } from "./lines.ts";

/** What the fields of one file share. */
interface Origin {
  readonly file: string;
  readonly findings: Findings;
  /** For a file that is a template. */
  fill?(written: string): Filled;
}

/** A string of a template, with its variables put in. */
export interface Filled {
  readonly text: string;
  /** The value of each variable. */
  readonly inserted: readonly string[];
  /** Set if it holds an action that could not be evaluated. */
  readonly mistake?: Mistake;
}

/**
 * A value in a configuration file, read as Go's sigs.k8s.io/yaml fills a struct. A reader that meets the wrong type
 * records a mistake; then, as for an absent value, it gives undefined.
 */
export class Field {
  /** The values of the variables that were put into its text. */
  readonly inserted: readonly string[];
  private readonly value: unknown;

  constructor(
    readonly name: string,
    private readonly written: unknown,
    private readonly lines: Lines,
    private readonly origin: Origin,
  ) {
    const filled = typeof written === "string" ? origin.fill?.(written) : undefined;
    this.value = filled?.text ?? written;
    this.inserted = filled?.inserted ?? [];
  }

  /** An absent field has the line of the mapping that lacks it. */
  get location(): Location {
    return { file: this.origin.file, line: this.lines.line };
  }

  get absent(): boolean {
    return this.value === undefined || this.value === null;
  }

  /** Absent, or an empty string or list. */
  get empty(): boolean {
    return this.absent || this.value === "" || (Array.isArray(this.value) && this.value.length === 0);
  }

  get isMapping(): boolean {
    return isFields(this.value);
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  refuse(message: string, hint: string): undefined {
    return this.origin.findings.refuse(this.location, message, hint);
  }

  warn(message: string): void {
    this.origin.findings.warn(this.location, message);
  }

  /** The same field, with its mistakes kept apart. */
  reportingTo(findings: Findings): Field {
    return new Field(this.name, this.written, this.lines, { ...this.origin, findings });
  }

  required(hint: string): Field | undefined {
    return this.absent || this.value === "" ? this.refuse(`${this.name} is missing`, hint) : this;
  }

  text(): string | undefined {
    const { value } = this;
    if (typeof value === "string") return this.isUnevaluated() ? undefined : value;
    if (typeof value !== "number" && typeof value !== "boolean") return this.expected("text", "Put it in quotes.");
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
      return this.refuse(`${this.name} is too long a number to be read exactly`, "Put it in quotes.");
    }
    // `no` becomes "false", and `1.10` becomes "1.1".
    if (!Number.isInteger(value))
      this.warn(`${this.name} is read as "${value}". Put it in quotes to keep it as written.`);
    return String(value);
  }

  /** What `parse` makes of the text. An `InputError` that it throws is recorded at this field. */
  parsed<T>(parse: (text: string) => T): T | undefined {
    const text = typeof this.value === "boolean" ? String(this.value) : this.text();
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      return this.origin.findings.absorb(error, this.location);
    }
  }

  /** An empty string is the same as none. */
  choice<Choice extends string>(choices: readonly Choice[]): Choice | undefined {
    const text = this.text();
    if (!text) return undefined;
    const choice = choices.find((candidate) => candidate === text);
    return choice ?? this.refuse(`${this.name} cannot be ${JSON.stringify(text)}`, suggest(text, choices));
  }

  count(): number | undefined {
    const { value } = this;
    if (typeof value !== "number" || !Number.isInteger(value)) {
      return this.expected("a whole number", "Write digits alone, with no quotes or unit.");
    }
    return value >= 0 ? value : this.refuse(`${this.name} is negative`, "Give 0 or more, or leave it out.");
  }

  boolean(): boolean | undefined {
    return typeof this.value === "boolean" ? this.value : this.expected("true or false", "Write it without quotes.");
  }

  list(): Field[] {
    if (!Array.isArray(this.value)) return this.expected("a list", "Start each entry with `- `.") ?? [];
    this.origin.findings.count(this.location, this.name, this.value.length);
    return this.value.map((item, index) => this.child(index, item, `an entry of ${this.name}`));
  }

  /** The entries of a mapping whose keys the user chooses. */
  entries(): Field[] | undefined {
    const { value } = this;
    if (!isFields(value)) return this.expected("a mapping", "Write `key: value` lines, indented under it.");
    return Object.keys(value)
      .map((key) => this.child(key, value[key], key))
      .filter((entry) => entry.hasPlainKey());
  }

  /** A value of any shape, as JSON would hold it. */
  json(): unknown {
    const { value } = this;
    if (Array.isArray(value)) return value.map((item, index) => this.child(index, item, this.name).json());
    if (!isFields(value)) return typeof value === "string" ? this.text() : value;
    const entries = this.entries() ?? [];
    for (const entry of entries) if (entry.lines.repeated) entry.warnOfRepeat();
    return Object.fromEntries(entries.map((entry) => [entry.name, entry.json()]));
  }

  /** The fields named by `keys`, in any letter case. Other keys are refused, or get a warning: all, or likely typos. */
  mapping<Key extends string>(
    keys: readonly Key[],
    others: "refuse" | "unknown" | "near miss",
  ): Record<Key, Field> | undefined {
    const entries = this.entries();
    if (entries === undefined) return undefined;
    this.origin.findings.count(this.location, "the list of unknown keys", Math.max(entries.length - keys.length, 0));
    const fields: Partial<Record<Key, Field>> = {};
    for (const entry of entries) {
      const key = spelling(entry.name, keys);
      if (key === undefined) {
        if (others === "refuse") entry.refuse(`unknown key ${JSON.stringify(entry.name)}`, suggest(entry.name, keys));
        else if (others === "unknown" || nearest(entry.name, keys)) {
          entry.warn(`unknown key ${JSON.stringify(entry.name)} is ignored. ${suggest(entry.name, keys)}`);
        }
        continue;
      }
      const rival = fields[key];
      // Go sorts the keys on the way through JSON, and the last one wins.
      const winner = rival && rival.name > entry.name ? rival : entry;
      if (rival || entry.lines.repeated) winner.warnOfRepeat(key);
      fields[key] = winner;
    }
    for (const key of keys) fields[key] ??= new Field(key, undefined, { line: this.lines.line }, this.origin);
    return fields as Record<Key, Field>;
  }

  private warnOfRepeat(key = this.name): void {
    this.warn(`${key} is given more than once, and only this one counts.`);
  }

  private child(key: string | number, written: unknown, name: string): Field {
    return new Field(name, written, this.lines.entries?.get(key) ?? { line: this.lines.line }, this.origin);
  }

  private expected(type: string, hint: string): undefined {
    if (this.absent || this.isUnevaluated()) return undefined;
    const fix = this.inserted.length > 0 ? "Write it out: a variable is always text." : hint;
    return this.refuse(`${this.name} must be ${type}`, fix);
  }

  private isUnevaluated(written = this.written): boolean {
    const mistake = typeof written === "string" && this.origin.fill?.(written).mistake;
    if (mistake) this.origin.findings.add(mistake);
    return Boolean(mistake);
  }

  private hasPlainKey(): boolean {
    if (this.isUnevaluated(this.name)) return false;
    const hasVariable = Boolean(this.origin.fill?.(this.name).inserted.length);
    if (hasVariable) this.refuse("a key cannot hold a variable", "Write the key out. A variable is for a value.");
    return !hasVariable;
  }
}

function spelling<Key extends string>(written: string, keys: readonly Key[]): Key | undefined {
  return keys.find((key) => key === written) ?? keys.find((key) => key.toLowerCase() === written.toLowerCase());
}
