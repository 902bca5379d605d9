/** fengari's own math library gives 32-bit integers. */

import { type LibraryFunction, library, refusing } from "../calls.ts";

function unary(operation: (x: number) => number): LibraryFunction {
  return (args) => [operation(args.number(1))];
}

function extreme(beats: (x: number, best: number) => boolean): LibraryFunction {
  return (args) => {
    const numbers = args.all.map((_, index) => args.number(index + 1));
    return [numbers.reduce((best, x) => (beats(x, best) ? x : best), args.number(1))];
  };
}

const fmod: LibraryFunction = (args) => [args.number(1) % args.number(2)];

export const math = library({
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
  modf(args) {
    const x = args.number(1);
    return [Math.trunc(x), Math.abs(x) === Infinity ? 1 / x : x % 1];
  },
  pi: Math.PI,
  pow: (args) => [args.number(1) ** args.number(2)],
  sqrt: unary(Math.sqrt),
});
