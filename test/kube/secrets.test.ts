import { expect, test } from "bun:test";
import { withoutSecrets } from "../../src/kube/secrets.ts";

test.each([
  ["dial postgres://app:pw@db/shop: refused", "dial postgres://(hidden)@db/shop: refused"],
  ["postgres://app:p/w@rest@db", "postgres://(hidden)@db"],
  [`https://aws:${"a/".repeat(900)}@ecr.example`, "https://(hidden)@ecr.example"],
  ['connect with password="a b" failed', "connect with password=(hidden) failed"],
  ["clone https://ghp_abc@git.example/a", "clone https://(hidden)@git.example/a"],
  ['Get "http://10.0.0.1/up?token=abc&x=1": EOF', 'Get "http://10.0.0.1/up?token=(hidden)&x=1": EOF'],
  ["set env DB_PASSWORD=abc --api-key=def", "set env DB_PASSWORD=(hidden) --api-key=(hidden)"],
  [
    'Readiness probe failed: command timed out: "redis-cli -a pw ping" timed out after 2s',
    'Readiness probe failed: command timed out: "(hidden)" timed out after 2s',
  ],
  ['Liveness probe failed: command "mysql -ppw" timed out', 'Liveness probe failed: command "(hidden)" timed out'],
  [
    `Exec lifecycle hook ([login pw]) for Container "app" failed - error: command 'login pw' exited with 1: no`,
    `Exec lifecycle hook ([(hidden)]) for Container "app" failed - error: command '(hidden)' exited with 1: no`,
  ],
  ["Exec lifecycle hook ([login pw, and the Event was cut", "Exec lifecycle hook ([(hidden)"],
])("the credential in %p is hidden", (message, shown) => expect(withoutSecrets(message)).toBe(shown));

test.each([
  "clone ssh://git@git.example/a",
  "pull oci://registry.example:5000/app@sha256:ab12",
  "see https://example.com:8443/users/@me",
  'unknown command "up" for "helm"',
  'hook failed: command "pg_dump" not found in $PATH',
  "it has only ValidCredentials=False, HasToken=True",
  'secret "db" not found',
  "wanted object.spec.token==vars.T",
])("%p holds none", (message) => expect(withoutSecrets(message)).toBe(message));
