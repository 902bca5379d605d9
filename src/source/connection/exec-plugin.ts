/**
 * Runs an exec credential plugin. client-node's `ExecAuth` cannot: it sets no KUBERNETES_EXEC_INFO, hides the plugin's
 * prompts, gives it no stdin, runs it once for each concurrent request and cannot stop it. Its kuberc policy is used.
 */

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Readable } from "node:stream";
import {
  checkExecCredentialPluginPolicy,
  type ExecCredentialPluginPolicy,
  lookPath,
  parseKubercExecCredentialPluginPolicy,
} from "@kubernetes/client-node/dist/exec_credential_policy.js";
import { onAbort } from "../../clock.ts";
import { readText } from "../../input/text.ts";
import { parseDocuments } from "../../input/yaml.ts";
import { type Fields, listAt, stringAt } from "../../model/fields.ts";
import { errorAt, messageOf } from "../../model/index.ts";
import type { ConnectionHost } from "./choice.ts";
import type { Credential, CredentialSource } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ClusterEntry, checked, type User } from "./entries.ts";
import { bearer } from "./headers.ts";
import { kubeHomeFile } from "./kubeconfig.ts";
import { checkedPair } from "./secret-files.ts";

type Child = ChildProcessByStdio<null, Readable, Readable>;

const V1 = "client.authentication.k8s.io/v1";
const V1BETA1 = "client.authentication.k8s.io/v1beta1";
/** Far more than any token or certificate chain. */
const OUTPUT_LIMIT = 1024 * 1024;
/** A plugin that takes this long is named on stderr, so that the wait does not look like the server's fault. */
const SLOW_MS = 3000;

const EXEC = {
  command: "a string",
  args: "a list of strings",
  env: "a list of names and values, both strings",
  provideClusterInfo: "true or false",
  installHint: "a string",
} as const;

export async function execPlugin(
  user: User,
  cluster: ClusterEntry,
  endpoint: Endpoint,
  host: ConnectionHost,
): Promise<CredentialSource> {
  const { exec = {} } = user;
  const place = `${user.place}, exec`;
  const { command, args = [], env: variables = [], installHint } = checked({ fields: exec, place }, EXEC);
  if (!command) throw errorAt(place, "has no command");
  const { apiVersion } = exec;
  if (apiVersion !== V1 && apiVersion !== V1BETA1) throw errorAt(place, `apiVersion must be ${V1} or ${V1BETA1}`);
  const mode = exec.interactiveMode || (apiVersion === V1BETA1 && "IfAvailable");
  if (mode !== "Never" && mode !== "IfAvailable" && mode !== "Always")
    throw errorAt(place, "interactiveMode must be Never, IfAvailable or Always");
  const policy = await readPolicy(host.env);

  // The arguments are left out of messages, since they may hold a secret.
  const title = `the credential plugin ${JSON.stringify(command)}`;
  const interactive = mode !== "Never" && host.stdinIsTerminal;
  const spec = { interactive, cluster: exec.provideClusterInfo ? clusterInfo(cluster, endpoint) : undefined };
  const env = {
    ...host.env,
    ...Object.fromEntries(variables.map(({ name, value }) => [name, value ?? ""])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ kind: "ExecCredential", apiVersion, spec }),
  };

  const load = async (closed: AbortSignal): Promise<Credential> => {
    if (mode === "Always" && !interactive)
      throw new Error(`${title} needs a terminal (interactiveMode: Always), and stdin is not one`);
    const path = lookPath(command, host.env);
    if (!path) {
      const hint = installHint?.trim() || `install it, or correct the command in ${user.place}`;
      throw new Error(`${title} was not found, or is not executable: ${hint}`);
    }
    checkExecCredentialPluginPolicy(policy, command, host.env);
    const child = spawn(path, args, { env, stdio: [interactive ? "inherit" : "ignore", "pipe", "pipe"] });
    const notice = setTimeout(() => interactive || host.stderr(`waiting for ${title}\n`), SLOW_MS).unref();
    child.stderr.setEncoding("utf8").on("data", host.stderr);
    const output = await outputOf(child, title, closed).finally(() => clearTimeout(notice));
    return readCredential(output, title, apiVersion);
  };
  return Object.assign(load, { title });
}

async function readPolicy(env: NodeJS.ProcessEnv): Promise<ExecCredentialPluginPolicy | undefined> {
  if (env.KUBERC === "off" || env.KUBECTL_KUBERC === "false") return undefined;
  const path = env.KUBERC || kubeHomeFile("kuberc", env);
  if (!path || (!env.KUBERC && !existsSync(path))) return undefined;
  // A kuberc that holds only aliases and defaults is not validated, since only kubectl uses those.
  const preferences = parseDocuments(await readText(path)).find(
    ({ value }) => stringAt(value, "credentialPluginPolicy") || listAt(value, "credentialPluginAllowlist").length > 0,
  );
  try {
    return preferences && parseKubercExecCredentialPluginPolicy(JSON.stringify(preferences.value));
  } catch (error) {
    throw errorAt(path, messageOf(error));
  }
}

/** The cluster's own fields, with its certificate authority inline. */
function clusterInfo(cluster: ClusterEntry, { authority }: Endpoint): Fields {
  const data = authority && Buffer.from(authority).toString("base64");
  return { ...cluster, "certificate-authority": undefined, "certificate-authority-data": data };
}

async function outputOf(child: Child, title: string, closed: AbortSignal): Promise<string> {
  const stop = (): void => {
    child.kill("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const stopListening = onAbort(closed, stop);
  process.once("exit", stop);
  child.once("close", () => process.off("exit", stop));
  const pipesClosed = new Promise((resolve) => child.once("close", resolve)).then(stopListening);
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output += text;
    if (output.length > OUTPUT_LIMIT) stop();
  });
  // Success does not wait for stderr to close: a browser that the plugin opened may hold it for hours.
  await Promise.all([once(child, "exit"), once(child.stdout, "close")]).catch((error: unknown) => {
    throw new Error(`${title} could not be started: ${messageOf(error)}`);
  });
  if (output.length > OUTPUT_LIMIT) throw new Error(`${title} printed more than 1 MiB`);
  if (child.exitCode === 0) return output;
  await pipesClosed;
  throw new Error(`${title} failed with ${child.signalCode ?? `exit code ${child.exitCode}`}`);
}

/** No message quotes the output, which may hold a token. */
function readCredential(output: string, title: string, apiVersion: string): Credential {
  const answer = tryParse(output);
  if (stringAt(answer, "kind") !== "ExecCredential" || stringAt(answer, "apiVersion") !== apiVersion) {
    throw new Error(`${title} did not print an ExecCredential of ${apiVersion}`);
  }
  const status = (key: string) => stringAt(answer, "status", key);
  const [token, cert, key] = [status("token"), status("clientCertificateData"), status("clientKeyData")];
  if (!cert !== !key || (!token && !cert)) throw new Error(`${title} gave neither a token nor a certificate and key`);
  const expiry = status("expirationTimestamp");
  const expiresAt = expiry ? Date.parse(expiry) : undefined;
  if (Number.isNaN(expiresAt)) throw new Error(`${title} gave an expirationTimestamp that is not a time`);
  return {
    authorization: token ? bearer(title, token) : undefined,
    certificate: cert && key ? checkedPair(title, cert, key) : undefined,
    expiresAt,
  };
}

/** Like kubectl, take YAML as well as JSON. */
function tryParse(text: string): unknown {
  try {
    return parseDocuments({ name: "stdout", text })[0]?.value;
  } catch {
    return undefined;
  }
}
