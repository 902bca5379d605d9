import "reflect-metadata";
import { KeyObject } from "node:crypto";
import * as x509 from "@peculiar/x509";

const publicExponent = new Uint8Array([1, 0, 1]);
export const RSA = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256", modulusLength: 2048, publicExponent };
export const ELLIPTIC = { name: "ECDSA", hash: "SHA-256", namedCurve: "P-256" };

/** A self-signed certificate for the name `s` and for 127.0.0.1, which Go accepts. */
export async function withoutDigitalSignature(signingAlgorithm) {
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
  return {
    cert: signed.toString("pem"),
    key: KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" }),
  };
}
