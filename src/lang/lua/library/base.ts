import { luaopen_base } from "fengari/src/lbaselib.js";
import { luaopen_table } from "fengari/src/ltablib.js";
import { tonumber } from "fengari/src/lvm.js";
import { type Args, fromFengari, instantiate, library, parse, refusing, unsupported } from "../calls.ts";
import type { Value } from "../values.ts";

/** fengari's own wraps at 32 bits in any base but 10. */
function toNumber(args: Args): Value {
  const base = args.integer(2, 10);
  if (base === 10) {
    const number = tonumber(args.any(1));
    return number === false ? undefined : number;
  }
  if (base < 2 || base > 36) args.refuse(2, "base out of range");
  const [, sign, numeral] = /^[ \t-\r]*([+-]?)([\da-z]+)[ \t-\r]*$/i.exec(args.string(1)) ?? [];
  const digits = base === 16 ? numeral?.replace(/^0x(?=.)/i, "") : numeral;
  if (!digits) return undefined;
  for (const digit of digits) if (Number.parseInt(digit, 36) >= base) return undefined;
  if (sign === "-") unsupported(args.L, `a negative number in base ${base}`);
  return Math.min(Number.parseInt(digits, base), 2 ** 64);
}

function loadstring(args: Args): Value[] {
  const code = parse(args.L, args.string(1), args.string(2, args.string(1)));
  return typeof code === "string" ? [undefined, code] : [instantiate(args.L, code)];
}

export const base = library({
  ...fromFengari(luaopen_base, "assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select"),
  ...fromFengari(luaopen_base, "setmetatable tostring type xpcall"),
  ...fromFengari(luaopen_table, "unpack"),
  ...refusing("", "collectgarbage gcinfo getfenv load setfenv"),
  _VERSION: "Lua 5.1",
  loadstring,
  print: () => [],
  tonumber: (args) => [toNumber(args)],
});
