import { isNamespaceName } from "../kube/names.ts";
import { InputError, type Mistake, placeOf, type Status, type TypeMeta } from "../model/index.ts";
import type { Connection } from "../source/connection/connect.ts";
import { TransportError } from "../source/connection/transport.ts";
import type { Manifest } from "../suite/suite.ts";
import { runChild } from "./child.ts";
import { renderKustomization } from "./kustomize.ts";
import { redactSecretData } from "./secret-data.ts";
import { kubectlSteps, type Step } from "./steps.ts";

/** The end of a program's output is where it says why it failed. */
const LINES_KEPT = 3;
/** No path is longer, and every system lets a variable be as long. */
const LONGEST_VARIABLE = 4096;
/** kubectl exits with 1 for everything, so only its words tell credentials, roles and the network from a refused object. */
const COULD_NOT_TRY =
  /Unauthorized|provide credentials|getting credentials|cannot \w+ resource|x509:|Unable to connect|dial tcp|connection to the server/;

interface Applying {
  /** `--apply-with`. */
  readonly command?: string;
  readonly environment: string;
  /** The one connection flag that a kubeconfig cannot carry. */
  readonly requestTimeout?: string;
  readonly env: NodeJS.ProcessEnv;
}

/** All that it takes to apply one manifest. */
interface Recipe {
  readonly steps: readonly Step[];
  readonly env: NodeJS.ProcessEnv;
  readonly namespace?: string;
}

export type Plan = ReadonlyMap<Manifest, Recipe>;

interface Deployer {
  readonly connection: Connection;
  readonly signal: AbortSignal;
  log(line: string): void;
  untilServed(types: readonly TypeMeta[]): Promise<void>;
}

function checkFields({ name, type, path, defaultNamespace, location, unappliable }: Manifest): void {
  const place = placeOf(location);
  if (unappliable) throw new InputError(unappliable);
  if ([name, type, path].some((text) => text.includes("\0") || text.length > LONGEST_VARIABLE)) {
    const hint = `Keep each under ${LONGEST_VARIABLE} characters, with no NUL.`;
    throw new InputError({ place, message: "the manifest's name, type or path cannot be passed to a program", hint });
  }
  if (defaultNamespace !== undefined && !isNamespaceName(defaultNamespace)) {
    const hint = "A namespace's name has lower-case letters, digits and hyphens.";
    throw new InputError({ place, message: `the defaultNamespace "${defaultNamespace}" cannot be a namespace`, hint });
  }
}

async function stepsFor(manifest: Manifest, applying: Applying, signal: AbortSignal): Promise<Step[]> {
  const { command, requestTimeout, env } = applying;
  const place = placeOf(manifest.location);
  if (manifest.type === "kustomize") {
    const built = await renderKustomization(manifest.path, place, { env, signal });
    return kubectlSteps(built, requestTimeout ? [`--request-timeout=${requestTimeout}`] : []);
  }
  if (command) return [{ title: "the --apply-with command", command, defines: [] }];
  const hint = "Give a command for it with --apply-with CMD, or leave it out with --tags or --manifest.";
  throw new InputError({ place, message: `--apply cannot apply a manifest of type ${manifest.type}`, hint });
}

/** The manifest goes into variables, and never onto a command line. */
async function recipeFor(manifest: Manifest, applying: Applying, signal: AbortSignal): Promise<Recipe> {
  checkFields(manifest);
  const env = {
    ...applying.env,
    TAZUNA_MANIFEST_NAME: manifest.name,
    TAZUNA_MANIFEST_TYPE: manifest.type,
    TAZUNA_MANIFEST_PATH: manifest.path,
    TAZUNA_ENVIRONMENT: applying.environment,
  };
  return { steps: await stepsFor(manifest, applying, signal), env, namespace: manifest.defaultNamespace };
}

/** Builds every manifest and throws all their mistakes, so that none is applied unless all can be. The signal empties it. */
export async function planApplies(
  manifests: readonly Manifest[],
  applying: Applying,
  signal: AbortSignal,
): Promise<Plan> {
  const plan = new Map<Manifest, Recipe>();
  const mistakes: Mistake[] = [];
  for (const manifest of manifests) {
    try {
      plan.set(manifest, await recipeFor(manifest, applying, signal));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.push(...error.mistakes);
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
export async function applyRecipe({ steps, env, namespace }: Recipe, deployer: Deployer): Promise<Status> {
  const runSteps = async (KUBECONFIG: string): Promise<Status> => {
    for (const step of steps) {
      const failure = await runStep(step, { ...env, KUBECONFIG }, deployer);
      if (failure) return { state: COULD_NOT_TRY.test(failure) ? "error" : "failed", message: failure };
      await deployer.untilServed(step.defines);
    }
    return { state: "passed", message: "applied" };
  };
  try {
    return await deployer.connection.withKubeconfig(runSteps, namespace);
  } catch (error) {
    if (error instanceof TransportError) return { state: "error", message: error.message };
    throw error;
  }
}

/** Returns how it failed. */
async function runStep(step: Step, env: NodeJS.ProcessEnv, { signal, log }: Deployer): Promise<string | undefined> {
  const lastLines: string[] = [];
  const said = (raw: string): void => {
    const line = redactSecretData(raw);
    log(line);
    if (line.trim() && lastLines.push(line.trim()) > LINES_KEPT) lastLines.shift();
  };
  const { failure } = await runChild({ ...step, env, signal, said });
  return failure && [`${step.title} ${failure}`, ...lastLines].join(": ");
}
