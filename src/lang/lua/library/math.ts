import { type Args, type LibraryFunction, library, raise } from "../calls.ts";

const RADIANS_PER_DEGREE = Math.PI / 180;

function unary(operation: (x: number) => number): LibraryFunction {
  return (args) => [operation(args.number(1))];
}

function binary(operation: (x: number, y: number) => number): LibraryFunction {
  return (args) => [operation(args.number(1), args.number(2))];
}

function extreme(beats: (x: number, best: number) => boolean): LibraryFunction {
  return (args) => {
    const numbers = args.all.map((_, index) => args.number(index + 1));
    return [numbers.reduce((best, x) => (beats(x, best) ? x : best), args.number(1))];
  };
}

/** In two steps, since 2^exponent alone may be out of range when the product is not. */
function ldexp(x: number, exponent: number): number {
  const last = Math.max(-1022, Math.min(exponent, 1023));
  return x === 0 || !Number.isFinite(x) ? x : x * 2 ** (exponent - last) * 2 ** last;
}

function frexp(x: number): number[] {
  if (x === 0 || !Number.isFinite(x)) return [x, 0];
  const estimate = Math.floor(Math.log2(Math.abs(x)));
  const exponent = Math.abs(ldexp(x, -estimate)) < 1 ? estimate : estimate + 1;
  return [ldexp(x, -exponent), exponent];
}

function modf(x: number): number[] {
  return [Math.trunc(x), Math.abs(x) === Infinity ? 1 / x : x % 1];
}

/** A linear congruential generator. Each evaluation starts it afresh, so a verdict depends on the resource alone. */
function random(args: Args): number[] {
  const shared = args.L.l_G;
  shared.randomSeed = (Math.imul(shared.randomSeed, 1664525) + 1013904223) >>> 0;
  const fraction = shared.randomSeed / 2 ** 32;
  const count = args.all.length;
  if (count === 0) return [fraction];
  if (count > 2) raise(args.L, "wrong number of arguments");
  const low = count === 2 ? args.integer(1) : 1;
  const high = args.integer(count);
  return low > high ? args.refuse(count, "interval is empty") : [low + Math.floor(fraction * (high - low + 1))];
}

function randomseed(args: Args): number[] {
  args.L.l_G.randomSeed = args.integer(1);
  return [];
}

const fmod = binary((x, y) => x % y);

export const math = library({
  abs: unary(Math.abs),
  acos: unary(Math.acos),
  asin: unary(Math.asin),
  atan: unary(Math.atan),
  atan2: binary(Math.atan2),
  ceil: unary(Math.ceil),
  cos: unary(Math.cos),
  cosh: unary(Math.cosh),
  deg: unary((x) => x / RADIANS_PER_DEGREE),
  exp: unary(Math.exp),
  floor: unary(Math.floor),
  fmod,
  frexp: (args) => frexp(args.number(1)),
  huge: Infinity,
  ldexp: (args) => [ldexp(args.number(1), args.integer(2))],
  log: unary(Math.log),
  log10: unary(Math.log10),
  max: extreme((x, best) => x > best),
  min: extreme((x, best) => x < best),
  mod: fmod,
  modf: (args) => modf(args.number(1)),
  pi: Math.PI,
  pow: binary(Math.pow),
  rad: unary((x) => x * RADIANS_PER_DEGREE),
  random,
  randomseed,
  sin: unary(Math.sin),
  sinh: unary(Math.sinh),
  sqrt: unary(Math.sqrt),
  tan: unary(Math.tan),
  tanh: unary(Math.tanh),
});
