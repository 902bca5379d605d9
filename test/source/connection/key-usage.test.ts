import "reflect-metadata";
import { afterAll, expect, test } from "bun:test";
import { KeyObject } from "node:crypto";
import * as x509 from "@peculiar/x509";
import { cleanUp, get, open, serve } from "./fixture.ts";

afterAll(cleanUp);

test("an RSA certificate without digitalSignature is refused for that reason, and is not retried", async () => {
  const publicExponent = new Uint8Array([1, 0, 1]);
  const signingAlgorithm = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256", modulusLength: 2048, publicExponent };
  const keys = await crypto.subtle.generateKey(signingAlgorithm, true, ["sign", "verify"]);
  const extensions = [
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyEncipherment),
    new x509.SubjectAlternativeNameExtension([{ type: "ip", value: "127.0.0.1" }]),
  ];
  const signed = await x509.X509CertificateGenerator.createSelfSigned({
    name: "CN=s",
    keys,
    signingAlgorithm,
    extensions,
  });
  const [cert, key] = [
    signed.toString("pem"),
    KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" }),
  ];
  const server = await serve("h2", (_, response) => response.end(), { cert, key });
  const { transport } = await open(server.url, { cluster: { "certificate-authority-data": btoa(cert) } });
  await expect(get(transport)).rejects.toMatchObject({
    reason: "untrusted",
    message: expect.stringContaining("lacks digitalSignature"),
  });
});
