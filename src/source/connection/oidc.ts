/**
 * The `oidc` auth-provider. client-node's cannot renew a token: it hands openid-client a string where a URL is
 * required, sends no client secret, and does not save a refresh token that the issuer has replaced.
 */

import { accessSync, constants, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { type Fields, fieldsAt, numberAt, parseJson, stringAt } from "../../model/fields.ts";
import { errorAt, messageOf } from "../../model/index.ts";
import { writeWhole } from "../../write-whole.ts";
import type { ConnectionHost } from "./choice.ts";
import type { CredentialSource } from "./credential-cache.ts";
import type { User } from "./entries.ts";
import { basic, bearer, type Headers } from "./headers.ts";
import { sendAlone } from "./http1-channel.ts";
import { proxyFromEnvironment } from "./proxy.ts";
import { pem } from "./secret-files.ts";

type Tokens = Readonly<Record<"id-token" | "refresh-token", string>>;
type IssuerRequest = (address: string, form?: URLSearchParams, headers?: Headers) => Promise<unknown>;

/** As in client-go: a token this close to its expiry could expire before the server sees it. */
const EXPIRY_MARGIN_MS = 10_000;

export function oidcProvider(
  { "auth-provider": authProvider, place, file }: User,
  host: ConnectionHost,
): CredentialSource {
  const name = stringAt(authProvider, "name") ?? "";
  if (name !== "oidc") {
    const message = `auth-provider ${JSON.stringify(name)} is not supported, here or by kubectl`;
    const hint = "Use an exec credential plugin, such as gke-gcloud-auth-plugin for gcp or kubelogin for azure.";
    throw errorAt(place, message, hint);
  }
  const config = fieldsAt(authProvider, "config");
  const setting = (key: string): string => stringAt(config, key) ?? "";
  const missing = ["idp-issuer-url", "client-id"].find((key) => !setting(key));
  if (missing) throw errorAt(place, `the oidc auth-provider needs ${missing}`);
  const authority = pem(place, config, "idp-certificate-authority")?.();
  let tokens: Tokens = { "id-token": setting("id-token"), "refresh-token": setting("refresh-token") };

  return async (closed) => {
    if (expiryOf(tokens["id-token"]) <= Date.now()) {
      const old = tokens;
      tokens = await renew(config, old, issuerClient(authority, host, closed)).catch((error: unknown) => {
        throw new Error(`${place}: cannot renew the OIDC id-token: ${messageOf(error)}`);
      });
      if (file) save(file, old, tokens, host);
    }
    return { authorization: bearer(place, tokens["id-token"]), expiresAt: expiryOf(tokens["id-token"]) };
  };
}

function expiryOf(idToken: string): number {
  const claims = parseJson(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString());
  return (numberAt(claims, "exp") ?? 0) * 1000 - EXPIRY_MARGIN_MS;
}

async function renew(
  config: Fields,
  { "refresh-token": refreshToken }: Tokens,
  request: IssuerRequest,
): Promise<Tokens> {
  if (!refreshToken) throw new Error("there is no refresh-token; log in again");
  const issuer = stringAt(config, "idp-issuer-url")?.replace(/\/$/, "");
  const address = stringAt(await request(`${issuer}/.well-known/openid-configuration`), "token_endpoint");
  if (!address) throw new Error("the issuer names no token_endpoint");
  const [id = "", secret] = [stringAt(config, "client-id"), stringAt(config, "client-secret")];
  const grant = { grant_type: "refresh_token", refresh_token: refreshToken, client_id: id };
  const post = (form: Record<string, string>, headers?: Headers) =>
    request(address, new URLSearchParams(form), { "content-type": "application/x-www-form-urlencoded", ...headers });
  // Issuers differ on where they want the secret. Like kubectl, try Basic authentication and then the form.
  const answer = await (secret
    ? post(grant, { authorization: basic(encodeURIComponent(id), encodeURIComponent(secret)) }).catch(() =>
        post({ ...grant, client_secret: secret }),
      )
    : post(grant));
  const idToken = stringAt(answer, "id_token");
  if (!idToken) throw new Error("the issuer's answer has no id_token");
  return { "id-token": idToken, "refresh-token": stringAt(answer, "refresh_token") || refreshToken };
}

function issuerClient(authority: string | undefined, host: ConnectionHost, closed: AbortSignal): IssuerRequest {
  return async (address, form, headers) => {
    const url = new URL(address);
    const endpoint = { url, authority, proxy: proxyFromEnvironment(url, host.env) };
    const path = url.pathname + url.search;
    const request = { path, headers: { "user-agent": host.userAgent, ...headers }, signal: closed };
    const { status, body } = await sendAlone(endpoint, request, form && { method: "POST", body: `${form}` });
    const answer = parseJson(await text(body));
    if (status === 200) return answer;
    throw new Error(`${url.origin} answered ${status} ${stringAt(answer, "error") ?? ""}`.trim());
  };
}

/** An issuer may honour a refresh token only once, so kubectl would be logged out if the new one were not saved. */
function save(file: string, old: Tokens, renewed: Tokens, host: ConnectionHost): void {
  try {
    // Only the two values change; every other byte, comments included, stays.
    const content = readFileSync(file, "latin1").replace(
      /((id-token|refresh-token)["']?\s*:\s*)["']?([^\s"',}]+)["']?/g,
      (whole, lead: string, key: keyof Tokens, value: string) =>
        value === old[key] ? lead + JSON.stringify(renewed[key]) : whole,
    );
    replaceFile(file, Buffer.from(content, "latin1"));
  } catch (error) {
    host.stderr(`cannot save the renewed OIDC tokens: ${messageOf(error)}\n`);
  }
}

function replaceFile(file: string, content: Buffer): void {
  // A rename would replace even a read-only file.
  accessSync(file, constants.W_OK);
  try {
    writeWhole(file, content);
  } catch (error) {
    // A file that is a mount point, is in a read-only directory or is another user's can only be written in place.
    if (!["EBUSY", "EACCES", "EPERM", "EROFS"].includes(stringAt(error, "code") ?? "")) throw error;
    writeFileSync(file, content);
  }
}
