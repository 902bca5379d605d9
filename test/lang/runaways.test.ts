import { expect, test } from "bun:test";
import { givingUpOnRunaways } from "../../src/lang/runaways.ts";

/** Each letter is an object, which runs away when it is a capital. Returns the letters that were evaluated. */
function evaluated(letters) {
  let seen = "";
  const evaluate = givingUpOnRunaways(({ letter }) => {
    seen += letter;
    return { state: /[A-Z]/.test(letter) ? "runaway" : "answered", message: "" };
  });
  for (const letter of letters) evaluate({ metadata: { name: letter.toLowerCase() }, letter });
  return seen;
}

test.each([
  ["three objects are too many, whatever lies between them", "AzBCDz", "AzBC"],
  ["an object that recovers no longer counts", "ABaCz", "ABaCz"],
  ["one object that keeps changing counts once", "AAAAb", "AAAAb"],
])("%s", (_, letters, expected) => {
  expect(evaluated(letters)).toBe(expected);
});

test("judging the same objects again gives each the answer that it had", () => {
  const evaluate = givingUpOnRunaways(() => ({ state: "runaway", message: "too slow" }));
  const round = () => [..."abcde"].map((name) => evaluate({ metadata: { name } }).message);
  const expected = [...Array(3).fill("too slow"), ...Array(2).fill("too slow on 3 objects, and is no longer run")];
  expect([round(), round()]).toEqual([expected, expected]);
});
