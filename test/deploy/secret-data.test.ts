import { expect, test } from "bun:test";
import { redactSecretData } from "../../src/deploy/secret-data.ts";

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
