import { expect, test } from "bun:test";
import { givingUpOnRunaways } from "../../src/lang/runaways.ts";

/** Each letter is an object, which runs away when it is a capital. Returns the letters that were evaluated. */
function evaluated(letters, forgives) {
  let seen = "";
  const evaluate = givingUpOnRunaways(({ letter }) => {
    seen += letter;
    return { state: /[A-Z]/.test(letter) ? "runaway" : "answered", message: "" };
  }, forgives);
  for (const letter of letters) evaluate({ metadata: { name: letter.toLowerCase() }, letter });
  return seen;
}

test.each([
  ["unforgiven, the first runaway is the last", "aBcD", false, "aB"],
  ["ten objects are too many, whatever lies between them", "ABCDEzFGHIJKz", true, "ABCDEzFGHIJ"],
  ["an object that recovers no longer counts", "ABCDEFGHIaJz", true, "ABCDEFGHIaJz"],
  ["one object that keeps changing counts once", "AAAAAAAAAAAb", true, "AAAAAAAAAAAb"],
])("%s", (_, letters, forgives, expected) => {
  expect(evaluated(letters, forgives)).toBe(expected);
});
