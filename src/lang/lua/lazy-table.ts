/** JSON and libraries as Lua tables, made so that an evaluation pays only for the keys that it reads. */

import { constant_types as tags } from "fengari/src/defs.js";
import { TValue } from "fengari/src/lobject.js";
import type { State } from "fengari/src/lstate.js";
import ltable, { type Table } from "fengari/src/ltable.js";
import { type LibraryFunction, native } from "./calls.ts";
import { cellOf, isAscii, textOf, toBytes } from "./values.ts";

/**
 * Reading a key converts that one value. Anything else reaches `strong` or `f`, which converts the rest, and from then
 * on this is one of fengari's own tables, whose fields it has. The source is never written to.
 */
export class LazyTable implements Table {
  readonly id: number;
  readonly listed: number;
  metatable: Table | null = null;
  flags = 0;
  dead_strong: Map<unknown, unknown> | undefined;
  dead_weak: unknown;
  l: unknown;
  #first: unknown;
  #entries: Table["strong"] | undefined;
  readonly #L: State;
  readonly #source: object;
  /** Cached, so that reading a key twice gives the same nested table. */
  #converted: Map<string | number, TValue> | undefined;

  constructor(L: State, source: object) {
    this.id = L.l_G.id_counter++;
    this.listed = Array.isArray(source) ? source.length : 0;
    this.#L = L;
    this.#source = source;
  }

  get strong(): Table["strong"] {
    return this.#entries ?? this.#fill();
  }

  get f(): unknown {
    if (!this.#entries) this.#fill();
    return this.#first;
  }

  set f(entry: unknown) {
    this.#first = entry;
  }

  /** Reads one key without converting the rest. Undefined if fengari's normal lookup is needed. */
  peek(key: TValue): TValue | undefined {
    if (this.#entries) return undefined;
    if (Array.isArray(this.#source)) return key.ttisnumber() ? this.#member(key.value - 1) : undefined;
    const name = key.ttisstring() ? textOf(key) : undefined;
    return name !== undefined && isAscii(name) ? this.#member(name) : undefined;
  }

  #member(name: string | number): TValue {
    this.#converted ??= new Map();
    let cell = this.#converted.get(name);
    if (!cell) {
      if (!Object.hasOwn(this.#source, name)) return cellOf(undefined);
      cell = toLua(this.#L, Reflect.get(this.#source, name));
      this.#converted.set(name, cell);
    }
    return cell;
  }

  #fill(): Table["strong"] {
    this.#entries = new Map();
    this.dead_strong = new Map();
    for (const name of Array.isArray(this.#source) ? this.#source.keys() : Object.keys(this.#source)) {
      const key = toLua(this.#L, typeof name === "number" ? name + 1 : name);
      ltable.luaH_setfrom(this.#L, this, key, this.#member(name));
    }
    return this.#entries;
  }
}

const { luaH_get } = ltable;
ltable.luaH_get = (L, table, key) => (table instanceof LazyTable && table.peek(key)) || luaH_get(L, table, key);

/** null is nil, a list starts at 1, and a value that is already Lua's stays as it is. */
export function toLua(L: State, data: unknown): TValue {
  if (data instanceof TValue) return data;
  if (typeof data === "string") return cellOf(toBytes(data));
  if (typeof data === "number" || typeof data === "boolean") return cellOf(data);
  if (typeof data === "function") return native(data as LibraryFunction);
  return data ? new TValue(tags.LUA_TTABLE, new LazyTable(L, data)) : cellOf(undefined);
}
