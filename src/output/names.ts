import { groupOf } from "../kube/kinds.ts";
import { groupBy, type Result } from "../model/index.ts";
import { sanitize } from "./sanitize.ts";
import { joinLines } from "./style.ts";

function kubectlName({ context, apiVersion, kind, name }: Result): string {
  const group = groupOf(apiVersion);
  return `${context ? `--context=${context} ` : ""}${kind.toLowerCase()}${group && `.${group}`}/${name}`;
}

/** `-o name`: each object that passed, as `deployment.apps/web`. One that several tests are about must pass them all. */
export function formatNames(results: readonly Result[]): string {
  const ofObjects = results.filter(({ name, step, state }) => name !== "" && step !== "apply" && state !== "skipped");
  const passed = groupBy(ofObjects, (result) => `${result.namespace} ${kubectlName(result)}`).filter((group) =>
    group.every(({ state }) => state === "passed"),
  );
  return joinLines(passed.map(([first]) => sanitize(kubectlName(first))));
}
