import { resolve } from "node:path";
import { decodeText, type TextFile } from "../input/text.ts";
import { InputError } from "../model/index.ts";
import { runChild } from "./child.ts";
import { redactSecretData } from "./secret-data.ts";

/** Runs `kubectl kustomize`. `place` is where the directory was named. */
export async function renderKustomization(
  directory: string,
  place: string,
  host: { readonly env: NodeJS.ProcessEnv; readonly signal: AbortSignal },
): Promise<TextFile> {
  const errors: string[] = [];
  const said = (line: string): void => void errors.push(line);
  // An absolute path cannot be taken for a flag or for a repository's URL.
  const { failure, stdout } = await runChild({
    command: "kubectl",
    args: ["kustomize", resolve(directory)],
    ...host,
    said,
    capture: true,
  });
  if (!failure) return decodeText(stdout, `kustomization ${directory}`);
  const why = redactSecretData(errors.filter((line) => !line.startsWith("#")).join(" "));
  throw new InputError({
    place,
    message: `cannot build the kustomization in ${directory}: kubectl ${failure}${why && `: ${why}`}`,
    hint: "It has to build with `kubectl kustomize`.",
  });
}
