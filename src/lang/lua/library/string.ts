import { type Args, library, raise } from "../calls.ts";
import type { Value } from "../values.ts";
import { MAX_RESULTS } from "./base.ts";
import { format } from "./format.ts";
import { fengariString, find, gmatch, gsub, match } from "./patterns.ts";

/** Both ends are included. They count from 1, or from the end when negative. */
function slice(text: string, first: number, last: number): string {
  const fromStart = (position: number): number => Math.max(position < 0 ? text.length + position + 1 : position, 0);
  return text.slice(Math.max(fromStart(first) - 1, 0), fromStart(last));
}

function byte(args: Args): Value[] {
  const first = args.integer(2, 1);
  const bytes = slice(args.string(1), first, args.integer(3, first));
  if (bytes.length >= MAX_RESULTS) raise(args.L, "stack overflow (string slice too long)");
  return [...Buffer.from(bytes, "latin1")];
}

function char(args: Args): Value[] {
  const bytes = args.all.map((_, index) => {
    const code = args.integer(index + 1);
    return code >= 0 && code <= 255 ? code : args.refuse(index + 1, "invalid value");
  });
  return [Buffer.from(bytes).toString("latin1")];
}

function rep(args: Args): Value[] {
  const text = args.string(1);
  const count = Math.max(args.integer(2), 0);
  args.L.l_G.spend("byte", text.length * count);
  return [text.repeat(count)];
}

export const string = library({
  byte,
  char,
  find,
  format: (args) => [format(args)],
  gfind: gmatch,
  gmatch,
  gsub,
  len: (args) => [args.string(1).length],
  lower: fengariString("lower"),
  match,
  rep,
  reverse: fengariString("reverse"),
  sub: (args) => [slice(args.string(1), args.integer(2), args.integer(3, -1))],
  upper: fengariString("upper"),
});
