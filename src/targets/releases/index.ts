import type { Check } from "../../model/index.ts";
import { InputError } from "../../model/index.ts";
import type { TargetOptions } from "../target.ts";
import type { Release } from "./release.ts";
import { releaseCheck } from "./release.ts";

interface Deployer {
  /** The flag of `wait` that names its releases. */
  readonly flag?: { readonly name: string; readonly value: string; readonly describe: string };
  /** Whether its records hold the objects themselves, which `--for-applied` compares with. */
  readonly recordsObjects?: boolean;
  /** Throws an `InputError` for a name that none of its releases can have. */
  open(spec: ReleaseSpec): Promise<Release>;
}

/** Each is imported only when it is used, since zlib and crypto are slow to load. */
export const DEPLOYERS = {
  helm: {
    flag: { name: "helm-release", value: "NAME", describe: "The objects of a Helm release" },
    recordsObjects: true,
    open: async (spec) => (await import("./helm.ts")).helmRelease(spec),
  },
  yoke: {
    flag: { name: "yoke-release", value: "NAME", describe: "The objects of a Yoke release" },
    recordsObjects: true,
    open: async (spec) => (await import("./yoke.ts")).yokeRelease(spec),
  },
  tazuna: { open: async (spec) => (await import("./tazuna.ts")).tazunaState(spec) },
} satisfies Record<string, Deployer>;

/** Everything that a deployer's record lists. */
export interface ReleaseSpec {
  readonly form: "release";
  readonly deployer: string;
  readonly name: string;
  /** Where the record is looked for, and where its objects are unless they say otherwise. */
  readonly namespace: string;
  /** The text of `--revision`. */
  readonly revision?: string;
  /** For the variables that the deployer's own command goes by. */
  readonly env?: NodeJS.ProcessEnv;
}

export async function openRelease(id: string, spec: ReleaseSpec, options: TargetOptions): Promise<Check> {
  if (options.goal.wantsAbsence) {
    const hint =
      "Its record goes before its objects do. Save the list first, as with `helm get manifest`, and give that to -f.";
    throw new InputError({ message: "--for-delete cannot be used with a release", hint });
  }
  const deployers: Readonly<Record<string, Deployer>> = DEPLOYERS;
  const release = await deployers[spec.deployer]?.open(spec);
  if (!release) throw new Error(`there is no deployer ${spec.deployer}`);
  return releaseCheck(id, release, options);
}
