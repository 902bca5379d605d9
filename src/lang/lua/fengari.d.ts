// fengari has no types. These cover what we use of its modules, which we import one by one: its entry point would load
// io, os and package. A name's prefix tells its module, as in Lua's own source.

declare module "fengari/src/*" {
  /** A cell that holds a Lua value. Cells of a stack or a table are written over. */
  export class TValue {
    constructor(type: number, value: unknown);
    readonly type: number;
    readonly value: unknown;
    ttnov(): number;
    ttisnil(): boolean;
    ttisboolean(): boolean;
    ttisnumber(): this is { readonly value: number };
    ttisstring(): this is { readonly value: TString };
    ttistable(): this is { readonly value: Table };
    ttisfunction(): boolean;
    ttisLclosure(): this is { readonly value: LClosure };
    setfltvalue(value: number): void;
    setsvalue(value: TString): void;
  }

  export class TString {
    constructor(L: null, bytes: Uint8Array);
    hash: string | null;
  }

  export interface Table {
    metatable: Table | null;
    readonly strong: Map<unknown, { readonly key: TValue; readonly value: TValue }>;
  }

  /** Compiled code, which holds no state. */
  export interface Proto {
    readonly source: TString;
  }

  export class LClosure {
    constructor(L: State, upvalues: number);
    p: Proto;
    upvals: TValue[];
  }

  export type Native = (L: State) => number;

  /** A thread. */
  export interface State {
    l_G: Shared;
    readonly stack: TValue[];
    top: number;
    readonly ci: { readonly funcOff: number };
  }

  /** What the threads of one evaluation share. */
  export interface Shared {
    readonly mainthread: State;
    /** The next address for `tostring` to show. */
    id_counter: number;
    /** The metatable of each type. */
    readonly mt: (Table | null)[];

    // The fields below are added by us.
    globals: TValue;
    /** Called before memory is taken, by our libraries and by our patch. */
    spend(unit: "byte" | "piece" | "source" | "slot" | "object", count: number): void;
  }

  export const constant_types: Record<
    `LUA_T${"NIL" | "BOOLEAN" | "NUMFLT" | "STRING" | "LNGSTR" | "TABLE" | "LCL" | "LCF"}`,
    number
  >;
  export const luaopen_base: Native;
  export const luaopen_string: Native;
  export const luaopen_table: Native;
  export function lua_newstate(): State;
  export function lua_newthread(L: State): State;
  export function lua_pcall(L: State, args: number, results: number, handlerAt: number): number;
  export function lua_checkstack(L: State, slots: number): boolean;
  export function lua_error(L: State): never;
  export function lua_gettop(L: State): number;
  export function lua_settop(L: State, top: number): void;
  export function luaL_argerror(L: State, position: number, message: string): never;
  export function luaL_checkinteger(L: State, position: number): number;
  export function luaL_checknumber(L: State, position: number): number;
  export function luaL_where(L: State, level: number): void;
  export function luaL_loadbufferx(L: State, source: Uint8Array, size: number, name: Uint8Array, mode: "t"): number;
  export function luaH_getn(table: Table): number;
  /** `|` and then a character for each byte; kept once it is made. */
  export function luaS_hashlongstr(text: TString): string;

  /** The lexer and the VM call these through their module, so they can be replaced. */
  const exported: {
    luaO_str2num(text: Uint8Array, result: TValue): number;
    luaO_tostring(L: State, number: TValue): void;
    luaH_get(L: State, table: Table, key: TValue): TValue;
    luaH_setfrom(L: State, table: Table, key: TValue, value: TValue): void;
  };
  export default exported;
}
