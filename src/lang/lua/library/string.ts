import { luaopen_string } from "fengari/src/lstrlib.js";
import { type Args, fromFengari, unsupported } from "../calls.ts";
import { floatText } from "../numbers.ts";
import type { Value } from "../values.ts";

const QUOTED: Readonly<Record<string, string>> = { "\r": "\\r", "\0": "\\000" };

/** The directives that messages use. fengari's own `format` has 32-bit integers, and rounds unlike C. */
const DIRECTIVE = /^%(-?)(0?)(\d{0,2})(?:\.(\d|[1-8]\d)(?=[fgs]))?([dfgiqsx])$/;

function format(args: Args): string {
  const template = args.string(1);
  args.L.l_G.spend("piece", template.length);
  let position = 1;
  return template.replace(/%[-+ #\d.]*.?/gs, (directive) => {
    if (directive === "%%") return "%";
    const [, left, zeros, width, precision, letter = ""] =
      DIRECTIVE.exec(directive) ?? unsupported(args.L, `${directive} in string.format`);
    const text = convert(args, ++position, letter, precision ? Number(precision) : undefined);
    args.L.l_G.spend("byte", text.length);
    if (letter === "q") return text;
    if (left) return text.padEnd(Number(width));
    if (!zeros || letter === "s" || /inf|nan/.test(text)) return text.padStart(Number(width));
    return text.replace(/^-?/, (sign) => sign.padEnd(sign.length + Number(width) - text.length, "0"));
  });
}

function convert(args: Args, position: number, letter: string, precision: number | undefined): string {
  if (letter === "s") return args.string(position).slice(0, precision);
  if (letter === "q") {
    args.L.l_G.spend("piece", args.string(position).length);
    return `"${args.string(position).replace(/["\\\n\r\0]/g, (byte) => QUOTED[byte] ?? `\\${byte}`)}"`;
  }
  const number = args.number(position);
  if (letter === "f" || letter === "g") return floatText(number, letter, precision ?? 6);
  if (letter === "x" && number >= 2 ** 63 && number < 2 ** 64) return BigInt(number).toString(16);
  // C's cast gives the least integer for what does not fit, such as 0 / 0.
  const whole = BigInt(Math.abs(number) < 2 ** 63 ? Math.trunc(number) : -(2 ** 63));
  return letter === "x" ? BigInt.asUintN(64, whole).toString(16) : String(whole);
}

/** fengari's own takes a separator too, which 5.1 ignores. */
function rep(args: Args): Value[] {
  const text = args.string(1);
  const count = Math.max(args.integer(2), 0);
  args.L.l_G.spend("byte", text.length * count);
  return [text.repeat(count)];
}

const own = fromFengari(luaopen_string, "byte char find gmatch gsub len lower match reverse sub upper");

export const string = { ...own, format: (args: Args) => [format(args)], gfind: own.gmatch, rep };
