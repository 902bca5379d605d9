import type { Flags, Values } from "./command.ts";

export const CONNECTION_FLAGS = {
  kubeconfig: { value: "FILE", describe: "The kubeconfig to use" },
  context: { value: "CONTEXT", describe: "The kubeconfig context to use; wait and test check each one that is given" },
  cluster: { value: "CLUSTER", describe: "The kubeconfig cluster to use" },
  user: { value: "USER", describe: "The kubeconfig user to use" },
  namespace: { short: "n", value: "NAMESPACE", describe: "The namespace of whatever does not name its own" },
  server: { short: "s", value: "URL", describe: "The API server's address" },
  token: { value: "TOKEN", describe: "A bearer token" },
  "certificate-authority": { value: "FILE", describe: "The certificate of the server's authority" },
  "client-certificate": { value: "FILE", describe: "A client certificate" },
  "client-key": { value: "FILE", describe: "The client certificate's key" },
  "insecure-skip-tls-verify": { describe: "Accept any certificate from the server" },
  "tls-server-name": { value: "NAME", describe: "The name to check the server's certificate against" },
  as: { value: "NAME", describe: "A user to impersonate" },
  "as-group": { value: "GROUP", repeatable: true, describe: "A group to impersonate" },
  "as-uid": { value: "UID", describe: "A UID to impersonate" },
  "request-timeout": { value: "DURATION", describe: "Give up on one request after this long, and try again" },
  offline: {
    value: "FILE",
    repeatable: true,
    describe: "Judge the objects saved in FILE (- is stdin) once, with no cluster; or replay the DIR of --save",
  },
} as const satisfies Flags;

/** Those that have no effect with `--offline`. `--namespace` has one, since it also places the objects of files. */
export const CLUSTER_ONLY_FLAGS = ["logs", ...Object.keys(CONNECTION_FLAGS)].filter(
  (name) => name !== "namespace" && name !== "offline",
);

export const OUTPUT_FLAGS = {
  output: {
    short: "o",
    value: "FORMAT",
    choices: ["text", "json", "github", "name"],
    default: "text",
    describe: "The result's format",
  },
  junit: { value: "FILE", describe: "Also write JUnit XML to FILE" },
  save: { value: "DIR", describe: "Also write the evidence to DIR, for --offline DIR to replay" },
  logs: { value: "N", bare: "10", describe: "Show N lines of a failing container's log, from its last error" },
  quiet: { short: "q", describe: "Print no progress, and nothing for a pass" },
  v: { short: "v", value: "LEVEL", describe: "From 1, name the cluster; from 6, log each request" },
  "no-color": { describe: "Use no colour, as with NO_COLOR" },
} as const satisfies Flags;

export const OVER_TIME_FLAGS = {
  hold: { value: "DURATION", describe: "Pass only after everything has stayed ready for this long" },
  "fail-fast": {
    value: "DURATION",
    bare: "30s",
    describe: "Fail on a missed progress deadline, or on what stays stuck or degraded for this long",
  },
} as const satisfies Flags;

/** For the parts of a tazuna.yaml. */
export const SUITE_FLAGS = {
  tags: {
    short: "t",
    value: "TAGS",
    repeatable: true,
    describe: "Only the manifests with one of these comma-separated tags",
  },
  manifest: { value: "NAME", repeatable: true, describe: "Only this manifest" },
  environment: {
    short: "e",
    value: "NAME",
    describe: "An entry of spec.environments, and the templates' .Environment",
  },
  var: {
    value: "NAME=VALUE",
    repeatable: true,
    describe: "Text for vars.NAME in CEL, and {{ .Vars.NAME }} in a tazuna.yaml",
  },
} as const satisfies Flags;

export const DEFINITION_FLAGS = {
  "load-custom-readiness": {
    describe: "Read definitions from the cluster's readiness ConfigMaps (the default with --watch)",
  },
  "no-load-custom-readiness": { describe: "Read none from the cluster, even with --watch" },
  "readiness-namespace": { value: "NAMESPACE", repeatable: true, describe: "Read them from this namespace only" },
  "readiness-file": {
    value: "FILE",
    repeatable: true,
    describe: "Read definitions from a file or a directory; they win over the cluster's",
  },
  "retry-script-errors": { describe: "Count a Lua script's run-time error as pending" },
} as const satisfies Flags;

export const HELP_FLAGS = {
  help: { short: "h", describe: "Show this help" },
  version: { describe: "Show the version" },
} as const satisfies Flags;

/** What `wait` and `test` both take after their own flags, by the heading that it goes under in help. */
export const SHARED_FLAG_GROUPS = {
  "Custom readiness": DEFINITION_FLAGS,
  Output: { ...OUTPUT_FLAGS, ...HELP_FLAGS },
  Cluster: CONNECTION_FLAGS,
};
export const SHARED_FLAGS = { ...DEFINITION_FLAGS, ...OUTPUT_FLAGS, ...CONNECTION_FLAGS };

export type ConnectionValues = Values<typeof CONNECTION_FLAGS>;
export type OutputValues = Values<typeof OUTPUT_FLAGS>;
export type DefinitionValues = Values<typeof DEFINITION_FLAGS>;
export type SuiteValues = Values<typeof SUITE_FLAGS>;
