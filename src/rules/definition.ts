import { isKind, KINDS } from "../kube/kinds.ts";
import type { compileScript } from "../lang/lua/script.ts";
import { givingUpOnRunaways } from "../lang/runaways.ts";
import { isFields } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";
import { allTrue } from "./conditions.ts";

/** One key of a readiness ConfigMap. */
export interface Definition {
  /** `ConfigMap platform/readiness`. */
  readonly source: string;
  judge(object: KubeObject): Status;
}

export interface ScriptOptions {
  readonly compile: typeof compileScript;
  readonly retriesErrors: boolean;
  /** Whether a script that ran away is tried on further objects. */
  readonly forgivesRunaways: boolean;
}

export function conditionsDefinition(source: string, types: readonly string[]): Definition {
  if (types.length > 0) return { source, judge: (object) => allTrue(object, types) };
  return {
    source,
    judge: ({ status }) => (isFields(status) ? passed("has a status") : pending("wanted a status, saw none")),
  };
}

export function scriptDefinition(source: string, key: string, script: string, options: ScriptOptions): Definition {
  const evaluate = givingUpOnRunaways(options.compile(script), options.forgivesRunaways);
  return {
    source,
    judge(object) {
      const answer = evaluate(object);
      // Whatever a script says may be made of what it read.
      const mayQuote = !isKind(object, KINDS.Secret);
      if (answer.state === "answered") {
        const message = mayQuote ? answer.message : undefined;
        return answer.ready
          ? passed(message || "the script returns true")
          : pending(message || "the script does not return true yet");
      }
      const line = answer.state !== "runaway" && answer.line !== undefined ? `, line ${answer.line}` : "";
      const said = mayQuote || answer.state === "runaway" ? answer.message : "(not shown for a Secret)";
      const message = `script error in ${source}, key ${key}${line}: ${said}`;
      if (answer.state !== "raised") return { state: "error", message };
      if (options.retriesErrors) return pending(message);
      return { state: "error", message: `${message}; if the field is yet to appear, use --retry-script-errors` };
    },
  };
}
