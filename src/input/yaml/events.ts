import { type Event, parseEvents, SCALAR_STYLE, type ScalarEvent, YAMLException } from "js-yaml";
import { errorAt, type InputError, LIMITS, type Location } from "../../model/index.ts";
import { tooDeep, tooMany } from "../limits.ts";

/** A chunk of a YAML file, parsed. The events' offsets are into `text`. */
export interface ParsedChunk {
  readonly text: string;
  readonly events: Pick<Event[], "at">;
  locate(offset: number): Location;
}

/** A scalar or an alias is one event, and a mapping or a list is two. */
const MAX_EVENTS = 10_000_000;
/** Packing takes time, so it is done only from this length, where an array of events could take 100 MB. */
const PACK_FROM_LENGTH = 512 * 1024;
const MAX_UNPACKED = 500_000;
/** Handling this many events leaves about 250 MB of garbage. */
const EVENTS_PER_COLLECTION = 2_000_000;

/** How many characters on each side of a syntax error are searched for its cause. */
const NEARBY = 80;
const SYNTAX_HINTS: readonly (readonly [sign: RegExp, hint: string])[] = [
  [/^```/m, "Remove the Markdown fence (```) around it."],
  [/[:-][\u00a0\u3000]|^ *[\u00a0\u3000]/m, "Replace the no-break or full-width spaces near here with ordinary ones."],
  [/^\s*\/\//m, "Remove the // comment: JSON has no comments, and YAML's start with #."],
  [/^ *\t *[^\s"{}[\]]/m, "Indent with spaces, not tabs."],
  [/\{\{/, "If this is a template, render it first. Otherwise put the value in quotes."],
];
const GENERAL_HINT = "Check the indentation, quotes and brackets here and above. A value with `: ` in it needs quotes.";

export function parseChunk(text: string, locate: ParsedChunk["locate"]): ParsedChunk {
  try {
    const events = text.length < PACK_FROM_LENGTH ? [] : new PackedEvents(text.length, locate);
    // `events` is an option that our patch adds. `maxDepth` only guards the stack, as it counts some levels twice.
    const options = { events, maxDepth: 2 * LIMITS.nesting };
    return { text, events: parseEvents(text, options), locate };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    if (error.reason.startsWith("nesting exceeded")) throw tooDeep(locate(offset));
    // A few reasons go on to quote the file, which may be a Secret.
    const reason = error.reason.replace(/(: | ").*/s, "");
    const nearby = text.slice(Math.max(0, offset - NEARBY), offset + NEARBY);
    const hint = SYNTAX_HINTS.find(([sign]) => sign.test(nearby))?.[1] ?? GENERAL_HINT;
    throw errorAt(locate(offset), `not valid YAML or JSON: ${reason}`, hint);
  }
}

export function invalidKey(location: Location): InputError {
  const hint = "If this is a template, render it first. Otherwise put the key or the value in quotes.";
  return errorAt(location, "a key is empty, or is itself a mapping or a list", hint);
}

/** Left alone, Bun lets the heap grow to three times what is live, which for a 64 MiB document is over 1 GiB. */
function collectGarbage(): void {
  process.getBuiltinModule?.("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule?.("node:vm").runInNewContext("globalThis.gc?.()");
}

type EventFields = Partial<Omit<ScalarEvent, "type">> & { readonly type: number; readonly start?: number };

/**
 * The part of an array that js-yaml's parser uses, at two integers for each event where an object takes 100 bytes.
 * The first has the type in bits 0–2, the style in 3–5, `fast` in 6 and the length above; the second has the offset.
 * An event that does not fit stays an object, and its integers are 0 and its index in `unpacked`.
 */
class PackedEvents {
  length = 0;
  private readonly slots: Int32Array;
  private readonly unpacked: EventFields[] = [];
  private handled = 0;

  constructor(
    textLength: number,
    private readonly locate: ParsedChunk["locate"],
  ) {
    // No character makes more than three events.
    this.slots = new Int32Array(2 * Math.min(3 * textLength, MAX_EVENTS));
  }

  push(event: EventFields): void {
    const { type, style = 0, anchorStart = -1, tagStart = -1 } = event;
    const start = event.valueStart ?? event.start ?? -1;
    const length = (event.valueEnd ?? start) - start;
    const fits = anchorStart === -1 && tagStart === -1 && style < SCALAR_STYLE.LITERAL_BLOCK && length < 2 ** 24;
    if (this.length === MAX_EVENTS) throw tooMany(this.locate(0).file, MAX_EVENTS, "YAML nodes in one document");
    if (this.unpacked.length > MAX_UNPACKED) {
      throw tooMany(this.locate(0).file, MAX_UNPACKED, "anchors, aliases, tags and block strings in one document");
    }
    if (++this.handled % EVENTS_PER_COLLECTION === 0) collectGarbage();
    const at = 2 * this.length++;
    this.slots[at] = fits ? type | (style << 3) | (event.fast ? 1 << 6 : 0) | (length << 7) : 0;
    this.slots[at + 1] = fits ? start : this.unpacked.push(event) - 1;
  }

  /** The parser inserts the start of a mapping once it has read the first key. */
  splice(index: number, _deleteCount: 0, mapping: EventFields): void {
    if (this.length > index + 1) throw invalidKey(this.locate(mapping.start ?? 0));
    const key = this.at(index);
    this.length = index;
    this.push(mapping);
    if (key) this.push(key);
  }

  at(index: number): EventFields | undefined {
    if (index >= this.length) return undefined;
    if (++this.handled % EVENTS_PER_COLLECTION === 0) collectGarbage();
    const bits = this.slots[2 * index] ?? 0;
    const start = this.slots[2 * index + 1] ?? 0;
    if (bits === 0) return this.unpacked[start];
    const [type, style, fast] = [bits & 7, ((bits >> 3) & 7) as ScalarEvent["style"], (bits & (1 << 6)) !== 0];
    return {
      type,
      style,
      fast,
      start,
      valueStart: start,
      valueEnd: start + (bits >> 7),
      anchorStart: -1,
      tagStart: -1,
    };
  }
}
