/** A fresh Lua state, with all that a script can reach and a budget for its memory. */

import { constant_types as tags } from "fengari/src/defs.js";
import { lua_settop } from "fengari/src/lapi.js";
import { lua_newstate, lua_newthread, type Shared, type State } from "fengari/src/lstate.js";
import type { Fields } from "../../model/fields.ts";
import { LazyTable, toLua } from "./lazy-table.ts";
import { STANDARD_GLOBALS } from "./library/standard.ts";
import { string } from "./library/string.ts";

/** Garbage counts too. That makes the answer the same on every machine, whenever its collector runs. */
export const BUDGET_MIB = 128;

/** A generous estimate of the bytes of heap for each unit. */
const COST: Readonly<Record<Parameters<Shared["spend"]>[0], number>> = {
  byte: 2, // of a string, and of the key that fengari makes of it
  piece: 64, // of a string that is being put together
  source: 128, // for a byte of source text, once compiled
  slot: 400, // in a table, a stack or a closure, with a short string in it
  object: 512, // an empty table
};

/** Not a Lua error, so `pcall` lets it through. */
export class OverBudget extends Error {}

// Creating a state costs several times a usual evaluation, so each evaluation copies this unused one's constants.
const template = lua_newstate();

export function freshState(moreGlobals: Fields): State {
  const L = lua_newthread(template);
  lua_settop(template, 0);

  const strings = toLua(L, string);
  const members: Record<string, unknown> = { ...STANDARD_GLOBALS, ...moreGlobals, string: strings };
  const globals = toLua(L, members);
  members._G = globals;
  const metatables: Shared["mt"] = [];
  metatables[tags.LUA_TSTRING] = new LazyTable(L, { __index: strings });

  let bytesLeft = BUDGET_MIB * 2 ** 20;
  const spend: Shared["spend"] = (unit, count) => {
    bytesLeft -= COST[unit] * count;
    if (bytesLeft < 0) throw new OverBudget();
  };
  L.l_G = { ...template.l_G, id_counter: 1, mainthread: L, mt: metatables, globals, spend };
  return L;
}
