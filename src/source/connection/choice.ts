/** Chooses the cluster, user and namespace: flags first, then the kubeconfig, then the Pod's service account. */

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Fields } from "../../model/fields.ts";
import { errorAt, InputError } from "../../model/index.ts";
import { didYouMean } from "../../text/suggest.ts";
import { checked } from "./entries.ts";
import type { Kubeconfig, KubeconfigEntry, Section } from "./kubeconfig.ts";

/** kubectl's connection flags. An empty string counts as not given, as it does there. */
export interface ConnectionFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
  readonly server?: string;
  readonly token?: string;
  readonly "certificate-authority"?: string;
  readonly "client-certificate"?: string;
  readonly "client-key"?: string;
  readonly "insecure-skip-tls-verify"?: boolean;
  readonly "tls-server-name"?: string;
  readonly as?: string;
  readonly "as-group"?: readonly string[];
  readonly "as-uid"?: string;
}

/** What a connection takes from the process. */
export interface ConnectionHost {
  readonly env: NodeJS.ProcessEnv;
  /** Receives what a credential plugin writes to its stderr. */
  readonly stderr: (text: string) => void;
  /** Whether a credential plugin may ask questions on stdin. */
  readonly stdinIsTerminal: boolean;
  readonly userAgent: string;
  /** Where a Pod's service account is mounted, if not in the usual place. */
  readonly serviceAccountDirectory?: string;
}

export interface ResolvedContext {
  readonly contextName: string | undefined;
  readonly namespace: string;
  readonly cluster: KubeconfigEntry;
  readonly user: KubeconfigEntry;
}

type PodHost = Pick<ConnectionHost, "env" | "serviceAccountDirectory">;

const SERVICE_ACCOUNT_DIRECTORY = "/var/run/secrets/kubernetes.io/serviceaccount";
const FLAGS_ONLY: KubeconfigEntry = { fields: {}, place: "connection flags" };

export function resolveContext(config: Kubeconfig, flags: ConnectionFlags, host: ConnectionHost): ResolvedContext {
  const contextName = flags.context || config.currentContext;
  const context = lookUp(config, "context", contextName, flags.context ? "--context" : "current-context");
  const named = checked(context, { cluster: "a string", user: "a string", namespace: "a string" });

  /** A context may name an entry that is not there, as long as flags replace it. */
  const entry = (section: "cluster" | "user", override: string | undefined): KubeconfigEntry => {
    if (flags[section]) return lookUp(config, section, flags[section], `--${section}`);
    const name = named[section] ?? "";
    return override && !config[section].has(name) ? FLAGS_ONLY : lookUp(config, section, name, context.place);
  };
  const cluster = entry("cluster", flags.server);
  const user = entry("user", flags.token || flags["client-certificate"]);
  const pod = serviceAccount(host);
  const base = cluster === FLAGS_ONLY && !flags.server ? pod : { cluster, user };
  if (!base) throw noCluster(config);
  return {
    contextName,
    namespace: flags.namespace || named.namespace || pod?.namespace || "default",
    cluster: overlay(base.cluster, clusterFlags(flags)),
    user: overlay(user === FLAGS_ONLY ? base.user : user, userFlags(flags)),
  };
}

function lookUp(config: Kubeconfig, section: Section, name: string | undefined, place: string): KubeconfigEntry {
  const entry = name ? config[section].get(name) : FLAGS_ONLY;
  if (entry) return entry;
  const message = `there is no ${section} ${JSON.stringify(name)} in ${config.paths.join(", ") || "any kubeconfig"}`;
  const hint = didYouMean(name ?? "", config[section].keys()) ?? `\`kubectl config get-${section}s\` lists them.`;
  throw errorAt(place, message, hint);
}

function noCluster({ context, paths }: Kubeconfig): InputError {
  if (context.size > 0) {
    return errorAt(
      paths.join(", "),
      "no current context names a cluster",
      "Pass --context, or run `kubectl config use-context NAME`.",
    );
  }
  return new InputError({
    message: `no cluster is configured${paths.length > 0 ? ` in ${paths.join(", ")}` : ""}`,
    hint: "Set KUBECONFIG, pass --kubeconfig or --server, or judge saved objects with --offline.",
  });
}

function podNamespace({ env, serviceAccountDirectory = SERVICE_ACCOUNT_DIRECTORY }: PodHost): string {
  const file = join(serviceAccountDirectory, "namespace");
  return env.POD_NAMESPACE || (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
}

/** The Pod that this process runs in, if it runs in one. */
export function ownPod(host: PodHost): { readonly namespace: string; readonly name: string } | undefined {
  const { KUBERNETES_SERVICE_HOST: address, HOSTNAME: name } = host.env;
  return address && name ? { namespace: podNamespace(host), name } : undefined;
}

function serviceAccount(host: ConnectionHost): Omit<ResolvedContext, "contextName"> | undefined {
  const { KUBERNETES_SERVICE_HOST: address, KUBERNETES_SERVICE_PORT: port } = host.env;
  const place = host.serviceAccountDirectory ?? SERVICE_ACCOUNT_DIRECTORY;
  const tokenFile = join(place, "token");
  if (!address || !port || !existsSync(tokenFile)) return undefined;
  const server = `https://${address.includes(":") ? `[${address}]` : address}:${port}`;
  return {
    namespace: podNamespace(host),
    cluster: { place, fields: { server, "certificate-authority": join(place, "ca.crt") } },
    user: { place, fields: { tokenFile } },
  };
}

function overlay(entry: KubeconfigEntry, flagFields: Fields): KubeconfigEntry {
  if (Object.keys(flagFields).length === 0) return entry;
  const place = entry === FLAGS_ONLY ? entry.place : `${entry.place} with the flags given`;
  return { ...entry, place, fields: { ...entry.fields, ...flagFields } };
}

/** A flag that names a file, whose path is relative to the working directory. It replaces the inline form too. */
function fileField(key: string, path: string | undefined): Fields {
  return { [key]: path && resolve(path), [`${key}-data`]: undefined };
}

/** A flag also clears the fields that would contradict it. */
function clusterFlags(flags: ConnectionFlags): Fields {
  const { server, "tls-server-name": name, "certificate-authority": authority } = flags;
  const insecure = flags["insecure-skip-tls-verify"];
  return {
    ...(server && { server }),
    ...((server || name) && { "tls-server-name": name }),
    ...((authority || insecure) && {
      ...fileField("certificate-authority", authority),
      "insecure-skip-tls-verify": insecure,
    }),
  };
}

function userFlags(flags: ConnectionFlags): Fields {
  const { token, "client-certificate": certificate, "client-key": key, as, "as-uid": uid, "as-group": groups } = flags;
  return {
    ...(token && { token, tokenFile: undefined, username: undefined, password: undefined }),
    ...(certificate && fileField("client-certificate", certificate)),
    ...(key && fileField("client-key", key)),
    ...(as && { as }),
    ...(uid && { "as-uid": uid }),
    ...(groups?.length && { "as-groups": groups }),
  };
}
