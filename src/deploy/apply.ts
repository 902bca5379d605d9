import { namespaceName } from "../kube/names.ts";
import { errorAt, InputError, type Mistake, mistakesIn, placeOf, type Status, type TypeMeta } from "../model/index.ts";
import type { Connection } from "../source/connection/connect.ts";
import { TransportError } from "../source/connection/transport.ts";
import type { Manifest } from "../suite/suite.ts";
import { describeApply } from "../suite/suite.ts";
import { type Parent, runChild } from "./child.ts";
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

interface ApplyFlags {
  readonly "apply-with"?: string;
  readonly environment?: string;
  /** The one connection flag that a kubeconfig cannot carry. */
  readonly "request-timeout"?: string;
}

interface ApplyContext {
  readonly connection: Connection;
  readonly signal: AbortSignal;
  log(text: string): void;
  untilServed(types: readonly TypeMeta[], signal: AbortSignal): Promise<void>;
}

async function stepsFor(manifest: Manifest, flags: ApplyFlags, parent: Parent): Promise<Step[]> {
  const { "apply-with": command, "request-timeout": requestTimeout } = flags;
  const { name, type, path, defaultNamespace, location, unappliable } = manifest;
  const place = placeOf(location);
  if (unappliable.length > 0) throw new InputError(unappliable);
  if ([name, type, path].some((text) => text.includes("\0") || text.length > LONGEST_VARIABLE)) {
    const hint = `Keep each under ${LONGEST_VARIABLE} characters, with no NUL.`;
    throw errorAt(place, "the manifest's name, type or path cannot be passed to a program", hint);
  }
  if (defaultNamespace !== undefined) namespaceName(defaultNamespace, place);
  if (type === "kustomize") {
    const built = await renderKustomization(path, place, parent);
    return kubectlSteps(built, requestTimeout ? [`--request-timeout=${requestTimeout}`] : []);
  }
  if (command) return [{ title: "the --apply-with command", command, defines: [] }];
  const hint = "Give a command for it with --apply-with CMD, or leave it out with --tags or --manifest.";
  throw errorAt(place, `--apply cannot apply a manifest of type ${type}`, hint);
}

/** Builds every manifest first, so that none is applied unless all can be. Returns what applies one of them. */
export async function planApplies(
  manifests: readonly Manifest[],
  flags: ApplyFlags,
  parent: Parent,
): Promise<(manifest: Manifest, context: ApplyContext) => Promise<Status>> {
  const plan = new Map<Manifest, Step[]>();
  const mistakes: Mistake[] = [];
  for (const manifest of manifests) {
    try {
      plan.set(manifest, await stepsFor(manifest, flags, parent));
    } catch (error) {
      mistakes.push(...mistakesIn(error, undefined));
    }
    if (parent.signal.aborted) break;
  }
  if (mistakes.length > 0 && !parent.signal.aborted) throw new InputError(mistakes);

  return async (manifest, context) => {
    const steps = plan.get(manifest);
    if (!steps) throw new Error("a manifest is to be applied that was not planned");
    const log = (line: string): void => context.log(`[${manifest.name || manifest.path}] ${line}\n`);
    log(describeApply(manifest));
    // The manifest's fields go into environment variables, so that a shell never interprets them.
    const env = {
      ...parent.env,
      TAZUNA_MANIFEST_NAME: manifest.name,
      TAZUNA_MANIFEST_TYPE: manifest.type,
      TAZUNA_MANIFEST_PATH: manifest.path,
      TAZUNA_ENVIRONMENT: flags.environment ?? "",
    };
    try {
      // Each program gets our cluster and identity as a kubeconfig, so that no credential is on a command line.
      const run = (KUBECONFIG: string) => runSteps(steps, { ...env, KUBECONFIG }, { ...context, log });
      return await context.connection.withKubeconfig(run, manifest.defaultNamespace);
    } catch (error) {
      if (error instanceof TransportError) return { state: "error", message: error.message };
      throw error;
    }
  };
}

async function runSteps(steps: readonly Step[], env: NodeJS.ProcessEnv, context: ApplyContext): Promise<Status> {
  for (const step of steps) {
    const lastLines: string[] = [];
    const said = (raw: string): void => {
      const line = APPLIED_LINE.test(raw) ? raw : redactSecretData(raw, step.secrets);
      context.log(line);
      if (line.trim() && lastLines.push(line.trim()) > LINES_KEPT) lastLines.shift();
    };
    const { failure } = await runChild({ ...step, env, signal: context.signal, said });
    if (failure) {
      const message = [`${step.title} ${failure}`, ...lastLines].join(": ");
      return { state: COULD_NOT_TRY.test(message) ? "error" : "failed", message };
    }
    await context.untilServed(step.defines, context.signal);
  }
  return { state: "passed", message: "applied" };
}
