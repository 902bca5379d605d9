import { expect, test } from "bun:test";
import { redactSecretData, secretTexts } from "../../src/deploy/secret-data.ts";

test.each([
  ['{"apiVersion":"v1","data":{"key":"aHVudGVyMg=="},"kind":"Secret"}', '{"apiVersion":"v1",(data not shown)'],
  ['patch: "{\\"stringData\\":{\\"key\\":\\"hunter2\\"}}"', 'patch: "{(data not shown)'],
  ["Object: &{map[apiVersion:v1 data:map[key:aHVudGVyMg==]]}", "Object: &{map[apiVersion:v1 (data not shown)"],
  [".data.tls.key: expected string, got &{hunter2}", ".data.tls.key: expected string, got (data not shown)"],
  ["yaml: unknown anchor 'hunter2' referenced", "yaml: unknown anchor (data not shown)"],
  ["yaml: cannot decode !!str `hunter2` as a !!int", "yaml: cannot decode !!str (data not shown)"],
  ['yaml: invalid map key: map[string]interface {}{"hunter2":nil}', "yaml: invalid map key: (data not shown)"],
])("%s is cut", (complaint, shown) => {
  expect(redactSecretData(complaint)).toBe(shown);
});

test.each([
  'The Secret "s" is invalid: data: Forbidden: field is immutable',
  "error validating data: kind not set",
  ".spec.replicas: expected numeric (int or float), got string",
  'metadata:{"name":"web"}',
])("%s is kept", (complaint) => {
  expect(redactSecretData(complaint)).toBe(complaint);
});

test.each([
  ['data[a+b]: Invalid value: "a+b"', 'data[(hidden)]: Invalid value: "(hidden)"'],
  ["a webhook saw second line and hunter22", "a webhook saw (hidden) and (hidden)"],
  [`saw ${btoa("hunter22")}`, "saw (hidden)"],
  ['saw "say \\"hi\\""', 'saw "(hidden)"'],
  ["1 error occurred", "1 error occurred"],
])("the rendered Secrets decide what is hidden in %s", (complaint, shown) => {
  const data = { "a+b": btoa("1"), pem: btoa("first line\nsecond line") };
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "s" },
    data,
    stringData: { p: "hunter22", q: 'say "hi"' },
  };
  expect(redactSecretData(complaint, secretTexts([secret]))).toBe(shown);
});
