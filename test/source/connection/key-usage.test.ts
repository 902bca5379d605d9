import { afterAll, expect, test } from "bun:test";
import { cleanUp, get, open, serve } from "./fixture.ts";
import { ELLIPTIC, RSA, withoutDigitalSignature } from "./key-usage.ts";

afterAll(cleanUp);

const asUser = ({ cert, key }) => ({ user: { "client-certificate-data": btoa(cert), "client-key-data": btoa(key) } });

test("a server's RSA certificate without digitalSignature is refused for that reason, and is not retried", async () => {
  const pair = await withoutDigitalSignature(RSA);
  const server = await serve("h2", (_, response) => response.end(), pair);
  const { transport } = await open(server.url, { cluster: { "certificate-authority-data": btoa(pair.cert) } });
  await expect(get(transport)).rejects.toMatchObject({
    reason: "untrusted",
    message: expect.stringContaining("lacks digitalSignature"),
  });
});

test("a client's elliptic-curve certificate without it is refused for that reason", async () => {
  const opening = open("https://127.0.0.1:1", asUser(await withoutDigitalSignature(ELLIPTIC)));
  await expect(opening).rejects.toThrow("the client certificate's key usage lacks digitalSignature");
});
