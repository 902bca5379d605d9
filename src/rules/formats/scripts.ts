/** What the formats that hold Lua have in common. */

import { isSecret } from "../../kube/secrets.ts";
import type { ScriptError } from "../../lang/lua/script.ts";
import { type KubeObject, pending, type Status } from "../../model/index.ts";
import type { DefinitionOptions } from "../definitions.ts";

/** A script's words may be built from the object's data, so none are shown for a Secret. */
export function unlessSecret(object: KubeObject, text: string | undefined): string | undefined {
  return isSecret(object) ? undefined : text;
}

export function scriptError(error: ScriptError, object: KubeObject, place: string, options: DefinitionOptions): Status {
  if (error.state === "runaway") return { state: "error", message: `script error in ${place}: ${error.message}` };
  const line = error.line === undefined ? "" : `, line ${error.line}`;
  const message = `script error in ${place}${line}: ${unlessSecret(object, error.message) ?? "(not shown for a Secret)"}`;
  if (error.state === "broken") return { state: "error", message };
  if (options.retriesScriptErrors) return pending(message);
  return { state: "error", message: `${message}; if the field is yet to appear, use --retry-script-errors` };
}
