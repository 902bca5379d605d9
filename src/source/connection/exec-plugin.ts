/**
 * Runs an exec credential plugin. client-node's `ExecAuth` cannot: it sets no KUBERNETES_EXEC_INFO, hides the plugin's
 * prompts, gives it no stdin, runs it once for each concurrent request and cannot stop it. Its kuberc policy is used.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import {
  checkExecCredentialPluginPolicy,
  type ExecCredentialPluginPolicy,
  lookPath,
  parseKubercExecCredentialPluginPolicy,
} from "@kubernetes/client-node/dist/exec_credential_policy.js";
import { onAbort } from "../../clock.ts";
import { readText } from "../../input/text.ts";
import { parseDocuments } from "../../input/yaml.ts";
import type { Fields } from "../../model/fields.ts";
import { listAt, stringAt } from "../../model/fields.ts";
import { InputError, messageOf } from "../../model/index.ts";
import type { Credential, CredentialSource } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ClusterEntry, checked, type User } from "./entries.ts";
import { bearer } from "./headers.ts";
import { kubeHomeFile } from "./kubeconfig.ts";
import type { ConnectionHost } from "./options.ts";
import { checkedPair } from "./secret-files.ts";

interface Plugin {
  /** For messages. The arguments are left out, since they may hold a secret. */
  readonly title: string;
  readonly apiVersion: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly interactiveMode: string;
  readonly installHint: string | undefined;
}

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
  const plugin = readPlugin(user.exec ?? {}, `${user.place}, exec`);
  const policy = await readPolicy(host.env);
  const interactive = plugin.interactiveMode !== "Never" && host.stdinIsTerminal;
  const spec = { interactive, cluster: user.exec?.provideClusterInfo ? clusterInfo(cluster, endpoint) : undefined };
  const info = JSON.stringify({ kind: "ExecCredential", apiVersion: plugin.apiVersion, spec });
  const env = { ...host.env, ...plugin.env, KUBERNETES_EXEC_INFO: info };

  const load = async (closed: AbortSignal): Promise<Credential> => {
    if (plugin.interactiveMode === "Always" && !interactive) {
      throw new Error(`${plugin.title} needs a terminal (interactiveMode: Always), and stdin is not one`);
    }
    const command = lookPath(plugin.command, host.env);
    if (!command) {
      const hint = plugin.installHint?.trim() || `install it, or correct the command in ${user.place}`;
      throw new Error(`${plugin.title} was not found, or is not executable: ${hint}`);
    }
    checkExecCredentialPluginPolicy(policy, plugin.command, host.env);
    return readCredential(plugin, await run({ ...plugin, command, env }, interactive, host, closed));
  };
  return Object.assign(load, { title: plugin.title });
}

function readPlugin(exec: Fields, place: string): Plugin {
  const { command, args = [], env = [], installHint } = checked({ fields: exec, place }, EXEC);
  if (!command) throw new InputError({ place, message: "has no command" });
  const { apiVersion } = exec;
  if (apiVersion !== V1 && apiVersion !== V1BETA1) {
    throw new InputError({ place, message: `apiVersion must be ${V1} or ${V1BETA1}` });
  }
  const interactiveMode = exec.interactiveMode || (apiVersion === V1BETA1 && "IfAvailable");
  if (interactiveMode !== "Never" && interactiveMode !== "IfAvailable" && interactiveMode !== "Always") {
    throw new InputError({ place, message: "interactiveMode must be Never, IfAvailable or Always" });
  }
  const title = `the credential plugin ${JSON.stringify(command)}`;
  const variables = Object.fromEntries(env.map(({ name, value }) => [name, value ?? ""]));
  return { title, apiVersion, command, args, env: variables, interactiveMode, installHint };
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
    throw new InputError({ place: path, message: messageOf(error) });
  }
}

/** The cluster's own fields, with its certificate authority inline. */
function clusterInfo(cluster: ClusterEntry, { authority }: Endpoint): Fields {
  const data = authority && Buffer.from(authority).toString("base64");
  return { ...cluster, "certificate-authority": undefined, "certificate-authority-data": data };
}

async function run(plugin: Plugin, interactive: boolean, host: ConnectionHost, closed: AbortSignal): Promise<string> {
  const { title, command, args, env } = plugin;
  const child = spawn(command, args, { env, stdio: [interactive ? "inherit" : "ignore", "pipe", "pipe"] });
  const stop = (): void => {
    child.kill("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const stopListening = onAbort(closed, stop);
  process.once("exit", stop);
  child.once("close", () => process.off("exit", stop));
  const pipesClosed = new Promise((resolve) => child.once("close", resolve)).then(stopListening);
  const notice = setTimeout(() => interactive || host.stderr(`waiting for ${title}\n`), SLOW_MS).unref();
  child.once("exit", () => clearTimeout(notice)).once("error", () => clearTimeout(notice));
  let output = "";
  child.stderr.setEncoding("utf8").on("data", host.stderr);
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
function readCredential({ title, apiVersion }: Plugin, output: string): Credential {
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
