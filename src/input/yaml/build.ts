/**
 * Builds values from js-yaml's events. Its own constructor keeps no lines, merges in another order than Go, and limits
 * the number of aliases but not what they expand to.
 */

import {
  type AliasEvent,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { isFields } from "../../model/fields.ts";
import { errorAt, type InputError, LIMITS, placeOf, SIZE_LIMIT } from "../../model/index.ts";
import { clip } from "../../text/phrases.ts";
import { tooManyObjects, ValueCounter } from "../limits.ts";
import type { Document, LineCounter, Lines } from "../lines.ts";
import type { TextFile } from "../text.ts";
import { plainScalar, taggedScalar } from "./scalars.ts";

/** The least that a value takes when written out, besides its text: a separator and a space. */
const BYTES_PER_VALUE = 2;
/** A document, an anchor, a special key and a key in a new order each cost as much as this many values. */
const COSTLY = 8;

/** Assigning `__proto__` would set the prototype, and assigning `999` would make room for a thousand values. */
const SPECIAL_KEY = /^(?:__proto__|\d+)$/;

/** In a document or in a List's item, the keys whose repeat hides an object, as a forgotten `---` does. */
const IDENTITY_PATH = /^\.(?:items\.\.)?(kind|metadata|items|metadata\.name|metadata\.namespace)$/;

interface Node extends Document {
  readonly type: Event["type"];
  entries?: Map<string | number, Lines>;
  /** Its size with aliases expanded. */
  bytes: number;
  /** Levels of collections, itself included. */
  height: number;
  isMergeKey: boolean;
}

/** The keys that have followed some sequence of keys. The engine keeps a hidden class for each such sequence. */
type NextKeys = Map<string, NextKeys>;

/** A mapping or a list whose end has not been reached. */
interface OpenCollection {
  readonly node: Node;
  /** The key under which it stands. */
  readonly parentKey: unknown;
  /** A key whose value is still to come. */
  key?: Node;
  nextKeys: NextKeys;
  /** The keys that a merge has set, and that have not been written since. */
  merged?: Set<string>;
}

/**
 * Takes the place of the parser's array of events, so that none is stored: they take 15 times the memory of their text.
 * The parser learns what a node is only after reading it, and then calls `splice`, `at` or the setter of `length`.
 * So the last node is held back from its collection until the next event comes.
 */
export class DocumentBuilder {
  readonly documents: Document[] = [];
  private readonly open: OpenCollection[] = [];
  private readonly anchors = new Map<string, Node>();
  private readonly firstKeys: NextKeys = new Map();
  private readonly values: ValueCounter;
  private last?: Node;
  private eventCount = 0;
  private aliasedBytes = 0;
  private warnedOfDocument = -1;

  /** Without `keepsAllLines`, only the lines of a List's items are kept. */
  constructor(
    private readonly file: TextFile,
    private readonly lineAt: LineCounter,
    private readonly keepsAllLines: boolean,
  ) {
    this.values = new ValueCounter(file.name, keepsAllLines ? LIMITS.valuesWithLines : LIMITS.values);
  }

  push(event: Event): void {
    this.addLast();
    this.eventCount++;
    if (event.type === EVENT_ID.DOCUMENT) this.anchors.clear();
    else if (event.type === EVENT_ID.POP) this.last = this.open.pop()?.node;
    else if (event.type === EVENT_ID.SCALAR) this.last = this.scalar(event);
    else if (event.type === EVENT_ID.ALIAS) this.last = this.alias(event);
    else this.openCollection(event);
  }

  /** The node that began at `index` has turned out to be the first key of a mapping. */
  splice(index: number, _deleteCount: 0, mapping: MappingEvent): void {
    if (index === this.eventCount) this.addLast();
    this.eventCount++;
    this.openCollection(mapping);
  }

  /** The node that began at `index`, if one did. */
  at(index: number): Pick<Event, "type"> | undefined {
    return index < this.eventCount ? this.last : undefined;
  }

  get length(): number {
    return this.eventCount;
  }

  /** The parser takes back the node that began at `index`, to read it another way. */
  set length(index: number) {
    if (index < this.eventCount) this.last = undefined;
    this.eventCount = index;
  }

  private error(line: number, message: string, hint: string): InputError {
    return errorAt({ file: this.file.name, line }, message, hint);
  }

  private newNode(
    { type, anchorStart, anchorEnd }: ScalarEvent | MappingEvent | SequenceEvent,
    start: number,
    value: unknown,
  ): Node {
    // An empty value has no offset, and so gets the last line seen.
    const line = this.lineAt(Math.max(start, anchorStart));
    // Every field is set here, since nodes of one shape are faster to read.
    const node: Node = { type, value, line, entries: undefined, bytes: BYTES_PER_VALUE, height: 0, isMergeKey: false };
    if (anchorStart !== -1) {
      this.values.add(COSTLY);
      this.anchors.set(this.file.text.slice(anchorStart, anchorEnd), node);
    }
    return node;
  }

  private scalar(event: ScalarEvent): Node {
    const { text: source } = this.file;
    const length = event.valueEnd - event.valueStart;
    if (length > LIMITS.yamlStringBytes) {
      const message = `a string is over the limit of ${LIMITS.yamlStringBytes / 2 ** 20} MiB`;
      throw this.error(this.lineAt(event.valueStart), message, "Shorten it. No API server takes so large an object.");
    }
    const decoded = getScalarValue(source, event);
    // This also makes the engine join the pieces, which would otherwise stay in memory one by one.
    const text = event.fast ? decoded : decoded.toWellFormed();
    const isPlain = event.style === SCALAR_STYLE.PLAIN;
    const untagged = isPlain ? plainScalar(text) : text;
    const value = event.tagStart === -1 ? untagged : taggedScalar(source.slice(event.tagStart, event.tagEnd), text);
    const node = this.newNode(event, event.valueStart, value);
    node.bytes += length;
    node.isMergeKey = isPlain && value === "<<";
    return node;
  }

  /** An alias shares its anchor's value, so it is measured without being expanded. */
  private alias({ anchorStart, anchorEnd }: AliasEvent): Node {
    const line = this.lineAt(anchorStart);
    const anchored = this.anchors.get(this.file.text.slice(anchorStart, anchorEnd));
    if (anchored === undefined || this.open.some(({ node }) => node === anchored)) {
      const hint = "An alias follows the whole of its &anchor, in the same document. Quote a value that starts with *.";
      throw this.error(line, "an alias has no anchor before it", hint);
    }
    this.aliasedBytes += anchored.bytes;
    if (this.aliasedBytes > LIMITS.inputBytes) {
      const hint = "Use fewer aliases, or smaller anchors.";
      throw this.error(line, `aliases expand to over the limit of ${SIZE_LIMIT}`, hint);
    }
    this.checkNesting(anchored.height, line);
    return { ...anchored, line };
  }

  private openCollection(event: MappingEvent | SequenceEvent): void {
    const node = this.newNode(event, event.start, event.type === EVENT_ID.MAPPING ? {} : []);
    node.height = 1;
    const parentKey = this.open.at(-1)?.key?.value;
    this.checkNesting(node.height, node.line);
    this.open.push({ node, parentKey, key: undefined, nextKeys: this.firstKeys, merged: undefined });
  }

  private checkNesting(height: number, line: number): void {
    if (this.open.length + height <= LIMITS.nesting) return;
    throw this.error(line, `nesting is over the limit of ${LIMITS.nesting} levels`, "Flatten the document.");
  }

  private addLast(): void {
    const child = this.last;
    if (child === undefined) return;
    this.last = undefined;
    const parent = this.open.at(-1);
    if (parent) this.addChild(parent, child);
    else this.addDocument(child);
  }

  private addChild(parent: OpenCollection, child: Node): void {
    const { node, key } = parent;
    node.bytes += child.bytes;
    node.height = Math.max(node.height, child.height + 1);
    parent.key = undefined;
    if (node.type === EVENT_ID.SEQUENCE) this.addItem(parent, child);
    else if (key === undefined) parent.key = this.checkedKey(child);
    else if (key.isMergeKey) this.merge(parent, child);
    else this.addEntry(parent, key, child);
  }

  private addDocument({ value, line, entries }: Node): void {
    this.values.add(COSTLY);
    if (value === null) return;
    if (this.documents.push({ value, line, entries }) > LIMITS.targets) throw tooManyObjects(this.file.name);
  }

  private addItem({ node, parentKey }: OpenCollection, item: Node): void {
    this.values.add();
    const index = (node.value as unknown[]).push(item.value) - 1;
    const isListItem = this.open.length === 2 && parentKey === "items" && index < LIMITS.targets;
    if (this.keepsAllLines || isListItem) setLines(node, index, item);
  }

  private checkedKey(key: Node): Node {
    if (typeof key.value !== "object") return key;
    const hint = "If this is a template, render it first. Otherwise put the key or the value in quotes.";
    throw this.error(key.line, "a key is empty, or is itself a mapping or a list", hint);
  }

  /** As in Go, whatever is written later wins: a repeated key, and a merge over the keys above it. */
  private addEntry(mapping: OpenCollection, key: Node, entry: Node): void {
    const { node, merged } = mapping;
    const name = String(key.value);
    // Overriding a merged key is no repeat.
    const repeated = Object.hasOwn(node.value as object, name) && !merged?.delete(name);
    this.setField(mapping, name, entry.value);
    if (repeated && !this.keepsAllLines) this.warnIfHidesObject(name, key.line);
    if (this.keepsAllLines || (this.open.length === 1 && name === "items")) {
      setLines(node, name, { line: key.line, entries: entry.entries, repeated });
    }
  }

  private warnIfHidesObject(name: string, line: number): void {
    if (this.warnedOfDocument === this.documents.length || this.open.length > 4) return;
    const parents = this.open.map(({ parentKey = "" }) => clip(String(parentKey), 10));
    const [, key] = IDENTITY_PATH.exec([...parents, name].join(".")) ?? [];
    if (!key) return;
    this.warnedOfDocument = this.documents.length;
    const place = placeOf({ file: this.file.name, line });
    const fix = "If these are two objects, separate them with `---`, or with `- ` in a List; otherwise remove one.";
    this.file.warn?.(`${place}: ${key} is written twice, and only the last one counts. ${fix}`);
  }

  private merge(target: OpenCollection, source: Node): void {
    const mappings: unknown[] = Array.isArray(source.value) ? source.value : [source.value];
    target.merged ??= new Set();
    // Of a list of mappings, the first wins.
    for (let index = mappings.length - 1; index >= 0; index--) {
      const mapping = mappings[index];
      if (!isFields(mapping)) {
        const hint = "Write `<<: *anchor`, where the anchor is on a mapping.";
        throw this.error(source.line, "only mappings can be merged", hint);
      }
      const lines = mapping === source.value ? source : source.entries?.get(index);
      for (const [name, value] of Object.entries(mapping)) {
        if (!Object.hasOwn(target.node.value as object, name)) target.merged.add(name);
        this.setField(target, name, value);
        if (this.keepsAllLines) setLines(target.node, name, lines?.entries?.get(name) ?? { line: source.line });
      }
    }
  }

  private setField(mapping: OpenCollection, name: string, value: unknown): void {
    const fields = mapping.node.value as Record<string, unknown>;
    const known = mapping.nextKeys.get(name);
    this.values.add(known ? 1 : COSTLY);
    if (!known && SPECIAL_KEY.test(name)) {
      Object.defineProperty(fields, name, { value, enumerable: true, writable: true });
      return;
    }
    fields[name] = value;
    const nextKeys: NextKeys = known ?? new Map();
    if (!known) mapping.nextKeys.set(name, nextKeys);
    mapping.nextKeys = nextKeys;
  }
}

function setLines(node: Node, key: string | number, lines: Lines): void {
  node.entries ??= new Map();
  node.entries.set(key, lines);
}
