/** Picks the authentication method from a kubeconfig's user. */

import { existsSync } from "node:fs";
import { errorAt } from "../../model/index.ts";
import type { ConnectionHost } from "./choice.ts";
import type { ClientCertificate, CredentialSource } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import type { ClusterEntry, User } from "./entries.ts";
import { basic, bearer } from "./headers.ts";
import { checkedPair, pem, rotatingFile } from "./secret-files.ts";

/** As in client-go. The kubelet replaces a token minutes before it expires. */
const REREAD_FILES_MS = 60_000;

export async function credentialSource(
  user: User,
  cluster: ClusterEntry,
  endpoint: Endpoint,
  host: ConnectionHost,
): Promise<CredentialSource> {
  // Like kubectl, never send a credential in the clear.
  if (endpoint.url.protocol === "http:") return async () => ({});
  const authorization = authorizationOf(user);
  const certificate = certificateOf(user);
  if (user.exec && !authorization && !certificate) {
    const { execPlugin } = await import("./exec-plugin.ts");
    return execPlugin(user, cluster, endpoint, host);
  }
  if (user["auth-provider"] && !authorization) {
    const provider = (await import("./oidc.ts")).oidcProvider(user, host);
    const load: CredentialSource = async (closed) => ({ ...(await provider(closed)), certificate: certificate?.() });
    return Object.assign(load, { title: "the OIDC issuer" });
  }
  return async () => ({
    authorization: authorization?.(),
    certificate: certificate?.(),
    expiresAt: Date.now() + REREAD_FILES_MS,
  });
}

function authorizationOf({ place, token, tokenFile, username, password }: User): (() => string) | undefined {
  if (tokenFile && (!token || existsSync(tokenFile))) {
    const read = rotatingFile(place, "tokenFile", tokenFile);
    // A bad token is a mistake in the input, and is better found now than by the first request.
    bearer(place, read());
    return () => bearer(place, read());
  }
  const header = token ? bearer(place, token) : username && basic(username, password ?? "");
  return header ? () => header : undefined;
}

function certificateOf(user: User): (() => ClientCertificate) | undefined {
  const { place } = user;
  const cert = pem(place, user, "client-certificate");
  if (!cert) return undefined;
  const key = pem(place, user, "client-key");
  if (!key) throw errorAt(place, "client-certificate needs a client-key");
  let pair = checkedPair(place, cert(), key());
  return () => {
    const latest = cert();
    if (latest !== pair.cert) pair = checkedPair(place, latest, key());
    return pair;
  };
}
