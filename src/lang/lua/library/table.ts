import { luaH_getn } from "fengari/src/ltable.js";
import { luaopen_table } from "fengari/src/ltablib.js";
import { type Args, fromFengari, library, refusing } from "../calls.ts";
import type { Value } from "../values.ts";

function maxn(args: Args): Value[] {
  let greatest = 0;
  for (const { key } of args.table(1).strong.values()) if (key.ttisnumber()) greatest = Math.max(greatest, key.value);
  return [greatest];
}

export const table = library({
  ...fromFengari(luaopen_table, "concat insert remove sort"),
  ...refusing("table.", "foreach foreachi setn"),
  getn: (args) => [luaH_getn(args.table(1))],
  maxn,
});
