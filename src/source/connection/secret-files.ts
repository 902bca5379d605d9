/** Certificates, keys and tokens, which a kubeconfig holds inline or names by path. */

import { readFileSync, statSync } from "node:fs";
import { createSecureContext } from "node:tls";
import { stringAt } from "../../model/fields.ts";
import { errorAt, messageOf } from "../../model/index.ts";
import type { ClientCertificate } from "./credential-cache.ts";

/** Gives the latest content. */
type LatestContent = () => string;

/** Reads the file now, and again on each call. Keeps the last content if the file is missing, empty or a pipe. */
export function rotatingFile(place: string, key: string, path: string): LatestContent {
  let content: string;
  try {
    content = readFileSync(path, "utf8");
  } catch (error) {
    throw errorAt(place, `cannot read ${key}: ${messageOf(error)}`);
  }
  if (!content.trim()) throw errorAt(place, `${key} ${path} is empty`);
  return () => {
    try {
      const latest = statSync(path).isFile() ? readFileSync(path, "utf8") : "";
      if (latest.trim()) content = latest;
    } catch {}
    return content;
  };
}

/** From the file that is named under `key`, or else from the base64 under `key-data`. */
export function pem(place: string, fields: object, key: string): LatestContent | undefined {
  const [path, base64] = [stringAt(fields, key), stringAt(fields, `${key}-data`)];
  const inline = base64 ? () => Buffer.from(base64, "base64").toString() : undefined;
  const read = path ? rotatingFile(place, key, path) : inline;
  if (!read || read().includes("-----BEGIN ")) return read;
  throw errorAt(place, path ? `${key} ${path} is not PEM` : `${key}-data is not base64 of PEM`);
}

export function checkedPair(place: string, cert: string, key: string): ClientCertificate {
  try {
    createSecureContext({ cert, key });
    return { cert, key };
  } catch (error) {
    // Bun's TLS library checks this for an elliptic-curve key, and has no option to turn that off.
    if (messageOf(error).includes("KEY_USAGE_BIT_INCORRECT")) {
      const message = "the client certificate's key usage lacks digitalSignature, which kubectl does not check";
      throw errorAt(place, message, "Reissue it with that usage, or connect through `kubectl proxy`.");
    }
    throw errorAt(place, `the client certificate and key are not a pair: ${messageOf(error)}`);
  }
}
