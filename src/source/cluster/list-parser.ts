import { parseJson } from "../../model/fields.ts";

const ITEMS = '"items":[';
/** Items are parsed once this much has come. */
const BATCH_BYTES = 128 * 1024;
/** Every item of a list begins alike, with `{"metadata":` or `{"apiVersion`. */
const ITEM_START_BYTES = 12;

/**
 * Parses a list's items while they arrive, so that a page is never held as bytes, text and objects all at once. It
 * guesses where an item ends, and `JSON.parse`, which is far quicker than a scanner of ours, accepts only a right guess.
 */
export class ListParser {
  /** The text up to the first item, once it has been found. */
  #head = "";
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;
  #parseAtBytes = BATCH_BYTES;

  /** Returns the items that are ready, which may be none. */
  push(chunk: Uint8Array): readonly unknown[] {
    this.#pending.push(chunk);
    this.#pendingBytes += chunk.length;
    if (this.#pendingBytes < this.#parseAtBytes) return [];
    const { items, rest } = this.#split(Buffer.concat(this.#pending));
    this.#pending = [rest];
    this.#pendingBytes = rest.length;
    // Doubling keeps the work linear, however many guesses are wrong.
    this.#parseAtBytes = Math.max(BATCH_BYTES, 2 * rest.length);
    return items;
  }

  /** The list, with only the items that `push` has not returned. Undefined if it is not JSON. */
  end(): unknown {
    return parseJson(this.#head + Buffer.concat(this.#pending).toString());
  }

  #split(bytes: Buffer): { readonly items: readonly unknown[]; readonly rest: Buffer } {
    const rest = this.#head ? bytes : this.#afterHead(bytes);
    if (!rest) return { items: [], rest: bytes };
    const end = rest.lastIndexOf(Buffer.concat([Buffer.from("},"), rest.subarray(0, ITEM_START_BYTES)])) + 1;
    const items = end > 0 ? parseJson(`[${rest.toString("utf8", 0, end)}]`) : undefined;
    return Array.isArray(items) ? { items, rest: rest.subarray(end + 1) } : { items: [], rest };
  }

  #afterHead(bytes: Buffer): Buffer | undefined {
    const length = bytes.indexOf(ITEMS) + ITEMS.length;
    const head = bytes.toString("utf8", 0, length);
    if (!head.endsWith(ITEMS) || parseJson(`${head}]}`) === undefined) return undefined;
    this.#head = head;
    return bytes.subarray(length);
  }
}
