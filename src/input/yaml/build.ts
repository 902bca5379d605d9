/**
 * Builds values from js-yaml's events. Its own constructor keeps no lines, merges in another order than Go, and limits
 * the number of aliases but not what they expand to.
 */

import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { isFields } from "../../model/fields.ts";
import { errorAt, type InputError, LIMITS, type Location, SIZE_LIMIT } from "../../model/index.ts";
import { type Document, isIdentityKey, type Lines } from "../document.ts";
import { type ParseBudget, tooDeep } from "../limits.ts";
import { invalidKey, type ParsedChunk } from "./events.ts";
import { plainScalar, taggedScalar } from "./scalars.ts";

interface Node extends Document {
  value: unknown;
  entries?: Map<string | number, Lines>;
  repeatedIdentity?: Lines["repeatedIdentity"];
  /** Its size with aliases expanded, or 0 while it is being built. */
  bytes: number;
  /** Levels of collections, itself included. */
  height: number;
}

/** The least that a value takes when written out, besides its text: a separator and a space. */
const BYTES_PER_VALUE = 2;
/** js-yaml takes over 100 bytes for each line or escape of a string while it decodes it. */
const MAX_STRING_PIECES = 1_000_000;

export class DocumentBuilder {
  private chunk!: ParsedChunk;
  private readonly anchors = new Map<string, Node>();
  private next = 0;
  /** The last offset seen, since an empty value has none of its own. */
  private offset = 0;
  private aliasedBytes = 0;
  private itemsWithLines = 0;

  /** Without `allLines`, only the lines of a List's items are kept. */
  constructor(
    private readonly budget: ParseBudget,
    private readonly allLines: boolean,
  ) {}

  /** The documents of a file's next chunk that are not empty. */
  *build(chunk: ParsedChunk): Generator<Document> {
    [this.chunk, this.next, this.offset] = [chunk, 0, 0];
    while (chunk.events.at(this.next++) !== undefined) {
      this.budget.count("documents");
      this.anchors.clear();
      const { value, line, entries, repeatedIdentity } = this.node(this.take(), 0);
      this.take();
      if (value !== null) yield { value, line, entries, repeatedIdentity };
    }
  }

  /** The next event, or undefined at the end of a collection. */
  private take() {
    const event: Event | undefined = this.chunk.events.at(this.next++);
    return event?.type === EVENT_ID.POP || event?.type === EVENT_ID.DOCUMENT ? undefined : event;
  }

  private location(): Location {
    return this.chunk.locate(this.offset);
  }

  private error(message: string, hint: string): InputError {
    return errorAt(this.location(), message, hint);
  }

  private node(event: ReturnType<DocumentBuilder["take"]>, depth: number, parentKey?: string): Node {
    if (event === undefined) throw new Error("js-yaml's events are out of order");
    const start = event.type === EVENT_ID.SCALAR ? event.valueStart : event.type === EVENT_ID.ALIAS ? -1 : event.start;
    this.offset = Math.max(this.offset, event.anchorStart, start);
    const { line } = this.location();
    const anchor = event.anchorStart === -1 ? "" : this.chunk.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { ...this.aliased(anchor, depth), line };

    const node: Node = { value: null, line, entries: undefined, repeatedIdentity: undefined, bytes: 0, height: 0 };
    if (anchor) {
      this.budget.count("anchors");
      // Set before the entries are read, since one of them may reuse the anchor's name.
      this.anchors.set(anchor, node);
    }
    if (event.type === EVENT_ID.SCALAR) {
      node.value = this.scalar(event);
      node.bytes = BYTES_PER_VALUE + event.valueEnd - event.valueStart;
      return node;
    }
    if (depth >= LIMITS.nesting) throw tooDeep(this.location());
    this.budget.count("mappings and lists");
    const bytes =
      event.type === EVENT_ID.SEQUENCE ? this.sequence(node, depth, parentKey) : this.mapping(node, depth, parentKey);
    node.bytes = BYTES_PER_VALUE + bytes;
    node.height++;
    return node;
  }

  /** An alias shares its anchor's value, so it is measured without being expanded. */
  private aliased(anchor: string, depth: number): Node {
    const node = this.anchors.get(anchor);
    if (!node?.bytes) {
      const hint = "An alias follows the whole of its &anchor, in the same document. Quote a value that starts with *.";
      throw this.error("an alias has no anchor before it", hint);
    }
    this.aliasedBytes += node.bytes;
    if (this.aliasedBytes > LIMITS.inputBytes) {
      throw this.error(`aliases expand to over the limit of ${SIZE_LIMIT}`, "Use fewer aliases, or smaller anchors.");
    }
    if (depth + node.height > LIMITS.nesting) throw tooDeep(this.location());
    return node;
  }

  private scalar(event: ScalarEvent): unknown {
    const { text: source } = this.chunk;
    if (!event.fast && event.valueEnd - event.valueStart > MAX_STRING_PIECES) this.checkStringPieces(event);
    const decoded = getScalarValue(source, event);
    // This also makes the engine join the pieces, which would otherwise stay in memory one by one.
    const text = event.fast ? decoded : decoded.toWellFormed();
    if (event.tagStart !== -1) return taggedScalar(source.slice(event.tagStart, event.tagEnd), text);
    return event.style === SCALAR_STYLE.PLAIN ? plainScalar(text) : text;
  }

  private checkStringPieces({ valueStart, valueEnd, style }: ScalarEvent): void {
    const piece = style === SCALAR_STYLE.DOUBLE_QUOTED ? /\n|\\./g : /\n|''/g;
    const written = this.chunk.text.slice(valueStart, valueEnd);
    for (let pieces = 1; piece.test(written); pieces++) {
      if (pieces <= MAX_STRING_PIECES) continue;
      throw this.error(`a string is over the limit of ${MAX_STRING_PIECES} lines and escapes`, "Shorten it.");
    }
  }

  /** Fills in `node`, and returns the bytes of its entries. So does `mapping`. */
  private sequence(node: Node, depth: number, parentKey: string | undefined): number {
    const items: unknown[] = [];
    const isListItems = depth === 1 && parentKey === "items";
    let bytes = 0;
    for (let event = this.take(); event; event = this.take()) {
      this.budget.count("values");
      const item = this.node(event, depth + 1);
      if (this.allLines || (isListItems && this.itemsWithLines++ <= LIMITS.targets)) setLines(node, items.length, item);
      items.push(item.value);
      bytes += item.bytes;
      node.height = Math.max(node.height, item.height);
    }
    node.value = items;
    return bytes;
  }

  /** As in Go, whatever is written later wins: a repeated key, and a merge over the keys above it. */
  private mapping(node: Node, depth: number, parentKey: string | undefined): number {
    const fields: Record<string, unknown> = {};
    let [bytes, keysHash] = [0, 0];
    let written: Set<string> | undefined;
    const set = (name: string, value: unknown): void => {
      this.budget.count("values");
      keysHash = this.budget.countKey(name, keysHash);
      if (name !== "__proto__") fields[name] = value;
      else Object.defineProperty(fields, name, { value, enumerable: true, writable: true, configurable: true });
    };
    for (let event = this.take(); event; event = this.take()) {
      const key = this.node(event, depth + 1);
      if (typeof key.value === "object") throw invalidKey(this.location());
      const name = String(key.value);
      const entry = this.node(this.take(), depth + 1, name);
      bytes += key.bytes + entry.bytes;
      node.height = Math.max(node.height, entry.height);
      if (name === "<<" && event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN) {
        // Overriding a merged key is no repeat, so from here on the keys that were written are listed separately.
        written ??= new Set(Object.keys(fields));
        this.merge(entry, node, set);
        continue;
      }
      const isIdentity = isIdentityKey(name, parentKey);
      const repeated = (isIdentity || this.allLines) && (written ? written.has(name) : Object.hasOwn(fields, name));
      written?.add(name);
      set(name, entry.value);
      if (repeated && isIdentity) node.repeatedIdentity ??= { key: name, line: key.line };
      if (name === "metadata") node.repeatedIdentity ??= entry.repeatedIdentity;
      if (this.allLines || (depth === 0 && name === "items")) {
        setLines(node, name, { line: key.line, entries: entry.entries, repeated });
      }
    }
    node.value = fields;
    return bytes;
  }

  private merge(source: Node, target: Node, set: (name: string, value: unknown) => void): void {
    const mappings: unknown[] = Array.isArray(source.value) ? source.value : [source.value];
    // Of a list of mappings, the first wins.
    for (let index = mappings.length - 1; index >= 0; index--) {
      const mapping = mappings[index];
      if (!isFields(mapping)) {
        throw this.error("only mappings can be merged", "Write `<<: *anchor`, where the anchor is on a mapping.");
      }
      const lines = mapping === source.value ? source : source.entries?.get(index);
      for (const [name, value] of Object.entries(mapping)) {
        set(name, value);
        if (this.allLines) setLines(target, name, lines?.entries?.get(name) ?? { line: source.line });
      }
    }
  }
}

function setLines(node: Node, key: string | number, lines: Lines): void {
  node.entries ??= new Map();
  node.entries.set(key, lines);
}
