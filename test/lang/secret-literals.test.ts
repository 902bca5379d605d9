import { expect, test } from "bun:test";
import { compileCondition } from "../../src/lang/cel/condition.ts";
import { withoutCelLiterals } from "../../src/lang/secret-literals.ts";
import { healthCheckDefinitions } from "../../src/rules/formats/flux.ts";

test.each([
  '"hunter2"',
  "'hunter2'",
  String.raw`"hun\"ter2\\"`,
  String.raw`r"hunter2\"`,
  '"""hun"\nter2"""',
  "b'hunter2'",
  '"https://hunter2"',
  "1234",
  "0x4d2u",
])("%s is hidden, and what follows it is not", (literal) => {
  expect(withoutCelLiterals(`object.data.a1 == ${literal} && ok`)).toBe("object.data.a1 == (hidden) && ok");
});

test.each([
  ['object.data["tls.crt"] in ["a", "b"]', 'object.data["tls.crt"] in [(hidden), (hidden)]'],
  [
    '"k" in object.data && "v" in object.data.k.split(",")',
    '"k" in object.data && (hidden) in object.data.k.split((hidden))',
  ],
  ['object.type == "Opaque" && "v" == object.data.k', 'object.type == "Opaque" && (hidden) == object.data.k'],
  ['{object.data.k: true}["v"]', "{object.data.k: true}[(hidden)]"],
  ['size(object.data.k) > 0 && object.data.k != ""', 'size(object.data.k) > 0 && object.data.k != ""'],
  ["true // it's hunter2\n&& false", "true \n&& false"],
])("%j is shown as %j", (source, shown) => expect(withoutCelLiterals(source)).toBe(shown));

test.each([
  ['object.data.k = "hunter2"', "unexpected character (at character 15)"],
  ["object.data.k == hunter2", "unknown variable (at character 18)"],
  ['object.data.k == "hunter2', "unterminated string (at character 18)"],
  ['size(object.data.k) == "hunter2"', "no such overload: int == string (at character 1)"],
  ["object.data.k == hunter2(1)", "no matching overload (at character 18)"],
])("the mistake in %s is placed and not quoted", (source, problem) => {
  expect(() => compileCondition(source)).toThrow(`the condition is not valid CEL: ${problem}`);
});

test.each([
  ["hunter2", "current is true: data.key == (hidden)"],
  ["other", "wanted data.key == (hidden)"],
])("a Flux health check of a Secret that holds %s says: %s", (key, message) => {
  const healthCheckExprs = [{ apiVersion: "v1", kind: "Secret", current: 'data.key == "hunter2"' }];
  const owner = { kind: "Kustomization", metadata: { name: "k" }, spec: { healthCheckExprs } };
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "s" }, data: { key } };
  expect(healthCheckDefinitions(owner).get("Secret").judge(secret).message).toBe(message);
});
