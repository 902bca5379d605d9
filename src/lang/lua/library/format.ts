/** `string.format`, which in Lua 5.1 is C's `printf`. */

import { type Args, raise } from "../calls.ts";
import { floatText, isNegative } from "../numbers.ts";

interface Directive {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly conversion: string;
}

const QUOTED: Readonly<Record<string, string>> = { "\r": "\\r", "\0": "\\000" };
const RADIX: Readonly<Record<string, number>> = { o: 8, x: 16, X: 16 };

export function format(args: Args): string {
  const template = args.string(1);
  const directives = /%%|%([-+ #0]*)(\d*)(?:\.(\d*))?(.?)/gs;
  let result = "";
  let done = 0;
  let position = 1;
  for (const { 0: whole, 1: flags = "", 2: width = "", 3: precision, 4: conversion = "", index } of template.matchAll(
    directives,
  )) {
    if (flags.length > 5) raise(args.L, "invalid format (repeated flags)");
    if (width.length > 2 || (precision ?? "").length > 2) raise(args.L, "invalid format (width or precision too long)");
    const directive = {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      conversion,
    };
    const text = whole === "%%" ? "%" : convert(args, ++position, directive);
    args.L.l_G.spend("piece", 1);
    args.L.l_G.spend("byte", text.length);
    result += template.slice(done, index) + text;
    done = index + whole.length;
  }
  return result + template.slice(done);
}

function convert(args: Args, position: number, directive: Directive): string {
  const { conversion, precision } = directive;
  if (position > args.all.length) args.refuse(position, "no value");
  if (/[diouxX]/.test(conversion)) return whole(args.number(position), directive);
  if (/[eEfgG]/.test(conversion)) return float(args.number(position), directive);
  if (conversion === "c") return pad("", String.fromCharCode(args.integer(position) & 0xff), directive, false);
  if (conversion === "s") return pad("", args.string(position).slice(0, precision), directive, false);
  if (conversion === "q") return quote(args, args.string(position));
  return raise(args.L, `invalid option '%${conversion}' to 'format'`);
}

function quote(args: Args, text: string): string {
  args.L.l_G.spend("piece", text.length);
  return `"${text.replace(/["\\\n\r\0]/g, (byte) => QUOTED[byte] ?? `\\${byte}`)}"`;
}

function whole(number: number, directive: Directive): string {
  const { flags, precision, conversion } = directive;
  const signed = conversion === "d" || conversion === "i";
  const fits = number >= -(2 ** 63) && number < (signed ? 2 ** 63 : 2 ** 64);
  const long = BigInt(fits ? Math.trunc(number) : -(2 ** 63));
  const size = signed && long < 0n ? -long : BigInt.asUintN(64, long);
  let digits = (size === 0n && precision === 0 ? "" : size.toString(RADIX[conversion])).padStart(precision ?? 0, "0");
  let prefix = signed ? sign(long < 0n, flags) : "";
  if (flags.includes("#") && conversion === "o" && !digits.startsWith("0")) digits = `0${digits}`;
  if (flags.includes("#") && RADIX[conversion] === 16 && size !== 0n) prefix = "0x";
  const text = pad(prefix, digits, directive, precision === undefined);
  return conversion === "X" ? text.toUpperCase() : text;
}

function float(number: number, directive: Directive): string {
  const { flags, precision = 6, conversion } = directive;
  const style = conversion.toLowerCase();
  const digits = floatText(Math.abs(number), style, precision, flags.includes("#"));
  const text = pad(sign(isNegative(number), flags), digits, directive, Number.isFinite(number));
  return conversion === style ? text : text.toUpperCase();
}

function sign(negative: boolean, flags: string): string {
  return negative ? "-" : (["+", " "].find((flag) => flags.includes(flag)) ?? "");
}

function pad(prefix: string, body: string, { flags, width }: Directive, takesZeros: boolean): string {
  if (flags.includes("-")) return (prefix + body).padEnd(width);
  if (flags.includes("0") && takesZeros) return prefix + body.padStart(width - prefix.length, "0");
  return (prefix + body).padStart(width);
}
