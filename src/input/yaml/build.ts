/** Values from js-yaml's events. Its own constructor keeps no lines, and differs from Go on tags, keys and merges. */

import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import type { Fields } from "../../model/fields.ts";
import { isFields } from "../../model/fields.ts";
import { errorAt, LIMITS } from "../../model/index.ts";
import type { Document, Lines } from "../document.ts";
import { tooDeep } from "../limits.ts";
import type { Parsed } from "./measure.ts";
import { plainScalar, taggedScalar } from "./scalars.ts";

type Entries = Map<string | number, Lines>;

export class Builder {
  private readonly parsed: Parsed;
  private readonly anchors = new Map<string, Document>();
  private next = 0;
  private nesting = 0;
  /** The last offset seen, since an empty value has none of its own. */
  private offset = 0;

  constructor(parsed: Parsed) {
    this.parsed = parsed;
  }

  /** `depth` is for how many levels the lines of entries are kept. */
  documents(depth: number): Document[] {
    const documents: Document[] = [];
    while (this.parsed.events[this.next++] !== undefined) {
      documents.push(this.node(depth));
      this.closes();
    }
    return documents;
  }

  private node(depth: number): Document {
    const event = this.parsed.events[this.next++];
    if (event === undefined || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) {
      throw new Error("js-yaml's events are out of order");
    }
    this.offset = Math.max(this.offset, event.anchorStart, startOf(event));
    const { line } = this.parsed.locate(this.offset);
    const anchor = event.anchorStart === -1 ? undefined : this.parsed.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { value: null, ...this.anchors.get(anchor ?? ""), line };

    const entries: Entries | undefined = depth > 0 && event.type !== EVENT_ID.SCALAR ? new Map() : undefined;
    const node: { value: unknown } & Lines = { value: null, line, entries };
    // Before its entries are read, since one of them may take the anchor's name over.
    if (anchor !== undefined) this.anchors.set(anchor, node);
    if (event.type === EVENT_ID.SCALAR) {
      node.value = this.scalar(event);
      return node;
    }
    if (++this.nesting > LIMITS.nesting) throw tooDeep(this.parsed.locate(this.offset));
    node.value =
      event.type === EVENT_ID.SEQUENCE ? this.sequence(entries, depth - 1) : this.mapping(entries, depth - 1);
    this.nesting--;
    return node;
  }

  private closes(): boolean {
    if (this.parsed.events[this.next]?.type !== EVENT_ID.POP) return false;
    this.next++;
    return true;
  }

  private scalar(event: ScalarEvent): unknown {
    const text = getScalarValue(this.parsed.text, event);
    if (event.tagStart !== -1) return taggedScalar(this.parsed.text.slice(event.tagStart, event.tagEnd), text);
    return event.style === SCALAR_STYLE.PLAIN ? plainScalar(text) : text;
  }

  private sequence(entries: Entries | undefined, depth: number): unknown[] {
    const items: unknown[] = [];
    while (!this.closes()) {
      const item = this.node(depth);
      entries?.set(items.length, item);
      items.push(item.value);
    }
    return items;
  }

  /** As in Go, whatever is written later wins: a repeated key, and a merge over the keys above it. */
  private mapping(entries: Entries | undefined, depth: number): Fields {
    const fields: Record<string, unknown> = {};
    const written = entries && new Set<string>();
    while (!this.closes()) {
      const keyEvent = this.parsed.events[this.next];
      const { value: key, line } = this.node(0);
      if (typeof key === "object") {
        const hint = "If this is a template, render it first. Otherwise put the key or the value in quotes.";
        throw errorAt(this.parsed.locate(this.offset), "a key is empty, or is itself a mapping or a list", hint);
      }
      if (key === "<<" && keyEvent?.type === EVENT_ID.SCALAR && keyEvent.style === SCALAR_STYLE.PLAIN) {
        this.merge(this.node(depth + 2), fields, entries);
        continue;
      }
      const name = String(key);
      const node = this.node(depth);
      setField(fields, name, node.value);
      entries?.set(name, { line, entries: node.entries, repeated: written?.has(name) });
      written?.add(name);
    }
    return fields;
  }

  private merge(source: Document, fields: Record<string, unknown>, entries: Entries | undefined): void {
    const mappings: unknown[] = Array.isArray(source.value) ? source.value : [source.value];
    // Of a list of mappings, the first wins.
    for (const [index, mapping] of [...mappings.entries()].reverse()) {
      if (!isFields(mapping)) {
        const hint = "Write `<<: *anchor`, where the anchor is on a mapping.";
        throw errorAt(this.parsed.locate(this.offset), "only mappings can be merged", hint);
      }
      const lines = mapping === source.value ? source : source.entries?.get(index);
      for (const [name, value] of Object.entries(mapping)) {
        setField(fields, name, value);
        entries?.set(name, lines?.entries?.get(name) ?? { line: source.line });
      }
    }
  }
}

function startOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  return event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE ? event.start : -1;
}

function setField(fields: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== "__proto__") fields[name] = value;
  else Object.defineProperty(fields, name, { value, enumerable: true, writable: true, configurable: true });
}
