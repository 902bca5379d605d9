/** The globals of every script, but for `string`: the base functions, `math` and `table`. */

import { luaopen_base } from "fengari/src/lbaselib.js";
import { luaH_getn } from "fengari/src/ltable.js";
import { luaopen_table } from "fengari/src/ltablib.js";
import { type Args, fromFengari, instantiate, type LibraryFunction, parse, refusing, unsupported } from "../calls.ts";
import { numberOf, type Value } from "../values.ts";

/** fengari's own wraps at 32 bits in any base but 10. */
function toNumber(args: Args): Value {
  if (args.all.length === 0) args.refuse(1, "value expected");
  const base = args.integer(2, 10);
  if (base === 10) return numberOf(args.optional(1));
  if (base < 2 || base > 36) args.refuse(2, "base out of range");
  const [, sign, numeral = ""] = /^[ \t-\r]*([+-]?)([\da-z]+)[ \t-\r]*$/i.exec(args.string(1)) ?? [];
  const digits = base === 16 ? numeral.replace(/^0x(?=.)/i, "") : numeral;
  if (!digits) return undefined;
  for (const digit of digits) if (Number.parseInt(digit, 36) >= base) return undefined;
  if (sign === "-") unsupported(args.L, `a negative number in base ${base}`);
  return Math.min(Number.parseInt(digits, base), 2 ** 64);
}

function loadstring(args: Args): Value[] {
  const code = parse(args.L, args.string(1), args.string(2, args.string(1)));
  return typeof code === "string" ? [undefined, code] : [instantiate(args.L, code)];
}

function unary(operation: (x: number) => number): LibraryFunction {
  return (args) => [operation(args.number(1))];
}

/** Unlike `Math.max`, it passes over a NaN, as in `math.max(0, ready / total)`. */
function extreme(beats: (x: number, best: number) => boolean): LibraryFunction {
  return (args) => {
    const numbers = args.all.map((_, index) => args.number(index + 1));
    return [numbers.reduce((best, x) => (beats(x, best) ? x : best), args.number(1))];
  };
}

const fmod: LibraryFunction = (args) => [args.number(1) % args.number(2)];

/** fengari's own gives 32-bit integers. */
const math = {
  ...refusing("math.", "acos asin atan atan2 cos cosh deg frexp ldexp rad random randomseed sin sinh tan tanh"),
  abs: unary(Math.abs),
  ceil: unary(Math.ceil),
  exp: unary(Math.exp),
  floor: unary(Math.floor),
  fmod,
  huge: Infinity,
  log: unary(Math.log),
  log10: unary(Math.log10),
  max: extreme((x, best) => x > best),
  min: extreme((x, best) => x < best),
  mod: fmod,
  modf(args: Args) {
    const x = args.number(1);
    return [Math.trunc(x), Math.abs(x) === Infinity ? 1 / x : x % 1];
  },
  pi: Math.PI,
  pow: (args: Args) => [args.number(1) ** args.number(2)],
  sqrt: unary(Math.sqrt),
};

function maxn(args: Args): Value[] {
  let greatest = 0;
  for (const { key } of args.table(1).strong.values()) if (key.ttisnumber()) greatest = Math.max(greatest, key.value);
  return [greatest];
}

export const STANDARD_GLOBALS = {
  ...fromFengari(luaopen_base, "assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select"),
  ...fromFengari(luaopen_base, "setmetatable tostring type xpcall"),
  ...fromFengari(luaopen_table, "unpack"),
  ...refusing("", "collectgarbage gcinfo getfenv load setfenv"),
  _VERSION: "Lua 5.1",
  coroutine: refusing("coroutine.", "create resume running status wrap yield"),
  loadstring,
  math,
  print: () => [],
  table: {
    ...fromFengari(luaopen_table, "concat insert remove sort"),
    ...refusing("table.", "foreach foreachi setn"),
    getn: (args: Args) => [luaH_getn(args.table(1))],
    maxn,
  },
  tonumber: (args: Args) => [toNumber(args)],
};
