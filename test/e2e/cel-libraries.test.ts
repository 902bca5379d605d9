/** Kubernetes' CEL libraries give here what they give in the API server, which runs each as a validation rule. */
import { expect, test } from "bun:test";
import { compileCondition } from "../../src/lang/cel/condition.ts";
import { configMap, customType, freshNamespace } from "./support/index.ts";

const TRUE = [
  "quantity('1Gi').compareTo(quantity('1024Mi')) == 0 && quantity('1G').isLessThan(quantity('1Gi'))",
  "quantity('500m').isLessThan(quantity('0.6')) && quantity('1e3').isGreaterThan(quantity('999'))",
  "quantity('1k').compareTo(quantity('1000')) == 0 && quantity('1').compareTo(quantity('2')) == -1",
  "quantity('50k').add(20).sub(quantity('100k')).asInteger() == -49980",
  "quantity('1.5').asApproximateFloat() == 1.5 && !quantity('1.5').isInteger() && quantity('2Ki').isInteger()",
  "!quantity('9999999999999999999999G').isInteger() && sign(quantity('-1m')) == -1",
  "quantity('0.0000000001').compareTo(quantity('1n')) == 0 && quantity('1E').compareTo(quantity('1e18')) == 0",
  "['1.', '.5', '+1', '1e-3'].all(q, isQuantity(q)) && !['', '1K', '1 Gi', '1GB', '1mi'].exists(q, isQuantity(q))",
  "semver('1.2.3').major() == 1 && semver('1.2.3').minor() == 2 && semver('1.2.3').patch() == 3",
  "semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10'))",
  "semver('1.0.0-rc.1').compareTo(semver('1.0.0')) == -1 && semver('1.0.0+a') == semver('1.0.0+b')",
  "semver('v1.02', true) == semver('1.2.0') && isSemver('v1', true) && !isSemver('1.2-rc', true)",
  "!['v1.0.0', '1.0', '01.0.0', ' 1.0.0', '1.0.0 ', '1.0.0-01'].exists(v, isSemver(v))",
  "sets.contains([1, 2, 3], [3, 1]) && !sets.contains([1], [2]) && sets.contains([1], [])",
  "sets.equivalent(['a', 'a', 'b'], ['b', 'a']) && !sets.equivalent([1, 2], [1])",
  "sets.intersects([[1], [2]], [[2]]) && !sets.intersects([1], [2])",
  "[1].all(sets, sets == 1)",
];
const FALSE = ["quantity('1').isLessThan(quantity('1'))", "semver('1.0.0') == semver('1.0.1')"];

const ours = (source) => compileCondition(source).evaluate(configMap("c")).state;

test.concurrent("quantity, semver and sets agree with the API server", async () => {
  const ns = await freshNamespace();
  const type = customType();
  const rules = [...TRUE, ...FALSE];
  type.crd.spec.versions[0].schema.openAPIV3Schema["x-kubernetes-validations"] = rules.map((rule, index) => ({
    rule,
    message: `unmet ${index};`,
  }));
  await ns.create(type.crd);
  const refusal = await ns.create(type.object("w")).catch((error) => error.message);
  expect(refusal).not.toContain("evaluating rule");
  expect(rules.filter((_, index) => refusal.includes(`unmet ${index};`))).toEqual(FALSE);
  expect(rules.filter((rule) => ours(rule) !== "true")).toEqual(FALSE);
});

test.each([
  ["string(base64.decode('aGVsbG8=')) == 'hello' && base64.decode('aGVsbG8') == b'hello'", "true"],
  ["quantity('1Gi') == quantity('1024Mi') && quantity('1G') != quantity('1Gi')", "true"],
  ["base64.encode(b'hello') == 'aGVsbG8='", "true"],
  ["base64.decode('aGV*sbG8=') == b'hello'", "error"],
  ["quantity('1GB').sign() == 1", "error"],
  ["quantity('1.5').asInteger() == 1", "error"],
  ["semver('v1.0.0').major() == 1", "error"],
])("%s is %s", (source, state) => expect(ours(source)).toBe(state));
