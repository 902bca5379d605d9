import { namespaceName } from "../kube/names.ts";
import { InputError, type Mistake, mistakesIn, placeOf, type Status, type TypeMeta } from "../model/index.ts";
import type { Connection } from "../source/connection/connect.ts";
import { TransportError } from "../source/connection/transport.ts";
import type { Manifest } from "../suite/suite.ts";
import { runChild } from "./child.ts";
import { kubectlSteps, renderKustomization, type Step } from "./kustomize.ts";
import { redactSecretData } from "./secret-data.ts";

/** How many of a failed program's last lines go into the result. */
const LINES_KEPT = 3;
/** PATH_MAX on Linux, and within every system's limit on an environment variable. */
const LONGEST_VARIABLE = 4096;
/** kubectl exits with 1 for every error, so only its message tells an access or network failure from a rejected object. */
const COULD_NOT_TRY =
  /Unauthorized|provide credentials|getting credentials|cannot \w+ resource|x509:|Unable to connect|dial tcp|connection to the server/;
/** It holds only an object's name. Hiding a name that equals a Secret's value would give the value away. */
const APPLIED_LINE = /^\S+ serverside-applied$/;

interface ApplyOptions {
  /** `--apply-with`. */
  readonly command?: string;
  readonly environment: string;
  /** The one connection flag that a kubeconfig cannot carry. */
  readonly requestTimeout?: string;
  readonly env: NodeJS.ProcessEnv;
}

/** For each manifest, what applies it. */
export type Plan = ReadonlyMap<Manifest, (context: ApplyContext) => Promise<Status>>;

interface ApplyContext {
  readonly connection: Connection;
  readonly signal: AbortSignal;
  log(line: string): void;
  untilServed(types: readonly TypeMeta[]): Promise<void>;
}

async function stepsFor(manifest: Manifest, options: ApplyOptions, signal: AbortSignal): Promise<Step[]> {
  const { command, requestTimeout, env } = options;
  const { name, type, path, defaultNamespace, location, unappliable } = manifest;
  const place = placeOf(location);
  if (unappliable.length > 0) throw new InputError(unappliable);
  if ([name, type, path].some((text) => text.includes("\0") || text.length > LONGEST_VARIABLE)) {
    const hint = `Keep each under ${LONGEST_VARIABLE} characters, with no NUL.`;
    throw new InputError({ place, message: "the manifest's name, type or path cannot be passed to a program", hint });
  }
  if (defaultNamespace !== undefined) namespaceName(defaultNamespace, place);
  if (type === "kustomize") {
    const built = await renderKustomization(path, place, { env, signal });
    return kubectlSteps(built, requestTimeout ? [`--request-timeout=${requestTimeout}`] : []);
  }
  if (command) return [{ title: "the --apply-with command", command, defines: [] }];
  const hint = "Give a command for it with --apply-with CMD, or leave it out with --tags or --manifest.";
  throw new InputError({ place, message: `--apply cannot apply a manifest of type ${type}`, hint });
}

/** Builds every manifest first, so that none is applied unless all can be. After a signal the plan is empty. */
export async function planApplies(
  manifests: readonly Manifest[],
  options: ApplyOptions,
  signal: AbortSignal,
): Promise<Plan> {
  const plan = new Map<Manifest, (context: ApplyContext) => Promise<Status>>();
  const mistakes: Mistake[] = [];
  for (const manifest of manifests) {
    try {
      const steps = await stepsFor(manifest, options, signal);
      plan.set(manifest, (context) => applyManifest(manifest, steps, { ...options, ...context }));
    } catch (error) {
      mistakes.push(...mistakesIn(error, undefined));
    }
    if (signal.aborted) return new Map();
  }
  if (mistakes.length > 0) throw new InputError(mistakes);
  return plan;
}

export function describeApply({ type, path }: Manifest): string {
  return `apply ${type} ${path} with ${type === "kustomize" ? "kubectl" : "the --apply-with command"}`;
}

/** Each program gets our cluster and identity as a kubeconfig, so that no credential is on a command line. */
async function applyManifest(manifest: Manifest, steps: Step[], context: ApplyOptions & ApplyContext): Promise<Status> {
  // The manifest's fields go into environment variables, so that a shell never interprets them.
  const env = {
    ...context.env,
    TAZUNA_MANIFEST_NAME: manifest.name,
    TAZUNA_MANIFEST_TYPE: manifest.type,
    TAZUNA_MANIFEST_PATH: manifest.path,
    TAZUNA_ENVIRONMENT: context.environment,
  };
  const runSteps = async (KUBECONFIG: string): Promise<Status> => {
    for (const step of steps) {
      const failure = await runStep(step, { ...env, KUBECONFIG }, context);
      if (failure) return { state: COULD_NOT_TRY.test(failure) ? "error" : "failed", message: failure };
      await context.untilServed(step.defines);
    }
    return { state: "passed", message: "applied" };
  };
  try {
    return await context.connection.withKubeconfig(runSteps, manifest.defaultNamespace);
  } catch (error) {
    if (error instanceof TransportError) return { state: "error", message: error.message };
    throw error;
  }
}

/** Returns a message if the step failed. */
async function runStep(step: Step, env: NodeJS.ProcessEnv, { signal, log }: ApplyContext): Promise<string | undefined> {
  const lastLines: string[] = [];
  const said = (raw: string): void => {
    const line = APPLIED_LINE.test(raw) ? raw : redactSecretData(raw, step.secrets);
    log(line);
    if (line.trim() && lastLines.push(line.trim()) > LINES_KEPT) lastLines.shift();
  };
  const { failure } = await runChild({ ...step, env, signal, said });
  return failure && [`${step.title} ${failure}`, ...lastLines].join(": ");
}
