/** Hands our cluster and identity to a child process without putting a credential on its command line. */
import { rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Fields, stringAt } from "../../model/fields.ts";
import { messageOf } from "../../model/index.ts";
import type { ResolvedContext } from "./choice.ts";
import type { CredentialCache } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import { printable } from "./endpoint.ts";
import { TransportError } from "./transport.ts";

function unwritable(error: unknown): never {
  const reason = stringAt(error, "code") ?? messageOf(error);
  const message = `cannot write a temporary kubeconfig in ${tmpdir()} (${reason}); set TMPDIR to a writable directory`;
  throw new TransportError("unavailable", message);
}

export async function withPrivateKubeconfig<T>(
  context: ResolvedContext,
  endpoint: Endpoint,
  credentials: CredentialCache,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const content = JSON.stringify(kubeconfigFor(context, endpoint, await userFor(context.user.fields, credentials)));
  const directory = await mkdtemp(join(tmpdir(), "kubectl-tazuna-")).catch(unwritable);
  const remove = (): void => rmSync(directory, { recursive: true, force: true });
  // The process may exit while `use` still runs.
  process.once("exit", remove);
  try {
    const path = join(directory, "kubeconfig");
    await writeFile(path, content, { mode: 0o600 }).catch(unwritable);
    return await use(path);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

function kubeconfigFor(context: ResolvedContext, endpoint: Endpoint, user: Fields): Fields {
  const { contextName: name = "default", namespace } = context;
  const cluster = {
    ...context.cluster.fields,
    server: printable(endpoint.url),
    ...inline("certificate-authority", endpoint.authority),
  };
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  };
}

/** A plugin and a token file stay as they are, so that a child that runs for long can renew its token. */
async function userFor(fields: Fields, credentials: CredentialCache): Promise<Fields> {
  if (!fields["client-certificate"] && !fields["client-key"] && !fields["auth-provider"]) return fields;
  const { authorization, certificate } = await credentials.current();
  return {
    ...fields,
    ...inline("client-certificate", certificate?.cert),
    ...inline("client-key", certificate?.key),
    // A child would use up the OIDC refresh token, and save the next one in this temporary file.
    ...(fields["auth-provider"] ? { "auth-provider": undefined, token: authorization?.split("Bearer ")[1] } : {}),
  };
}

function inline(key: string, content: string | undefined): Fields {
  return content ? { [key]: undefined, [`${key}-data`]: Buffer.from(content).toString("base64") } : {};
}
