/** Yoke's readiness ConfigMaps. Each key holds a list of condition types or a Lua script, as the label says. */

import { isKind, KINDS } from "../../kube/kinds.ts";
import { compileScript } from "../../lang/lua/script.ts";
import { givingUpOnRunaways } from "../../lang/runaways.ts";
import { fieldsAt, isFields, stringAt } from "../../model/fields.ts";
import { errorAt, type KubeObject, passed, pending } from "../../model/index.ts";
import { READINESS_LABEL } from "../definition-source.ts";
import type { Definition, DefinitionFormat, DefinitionGroup, DefinitionOptions } from "../definitions.ts";
import { allTrue } from "../status.ts";
import { scriptError, unlessSecret } from "./scripts.ts";

function conditionsRule(text: string): Definition["judge"] {
  const types = text.split(/\s+/).filter(Boolean);
  if (types.length > 0) return (object) => allTrue(object, types);
  return ({ status }) => (isFields(status) ? passed("has a status") : pending("wanted a status, saw none"));
}

function scriptRule(script: string, place: string, options: DefinitionOptions): Definition["judge"] {
  const evaluate = givingUpOnRunaways(compileScript(script));
  return (object) => {
    const answer = evaluate(object);
    if (answer.state !== "answered") return scriptError(answer, object, place, options);
    const message = unlessSecret(object, answer.message);
    return answer.ready
      ? passed(message || "the script returns true")
      : pending(message || "the script does not return true yet");
  };
}

/** `file` is absent for a ConfigMap in the cluster. */
export function readYokeConfigMap(configMap: KubeObject, options: DefinitionOptions, file?: string): DefinitionGroup {
  const { namespace = "", name, labels } = configMap.metadata;
  const source = `ConfigMap ${namespace && `${namespace}/`}${name}${file ? ` in ${file}` : ""}`;
  // A space sorts before every character of a name, so `a/z` comes before `a-b/c`.
  const order = `${namespace} ${name}`;
  const language = stringAt(labels, READINESS_LABEL);
  if (language !== "lua" && language !== "conditions") {
    const warning = `${source} is passed over: its label ${READINESS_LABEL} is "${language}", not "conditions" or "lua"`;
    return { order, definitions: [], warnings: [warning] };
  }
  const warnings: string[] = [];
  const definitions = Object.keys(fieldsAt(configMap, "data")).map((key) => {
    const text = stringAt(configMap, "data", key) ?? "";
    if (/^[a-z]/.test(key)) {
      const form = "a key is Kind.group, as in Certificate.cert-manager.io";
      warnings.push(`${source}: the key ${key} looks like a plural or a resource name; ${form}`);
    }
    if (language === "lua") return { key, source, text, judge: scriptRule(text, `${source}, key ${key}`, options) };
    if (!text.trim())
      warnings.push(`${source}: the key ${key} lists no conditions, so anything with a status is ready`);
    return { key, source, text, judge: conditionsRule(text) };
  });
  return { order, definitions, warnings };
}

export const YOKE_FORMAT: DefinitionFormat = {
  description: `a ConfigMap with data, labelled ${READINESS_LABEL}: conditions (or lua), in lower case`,
  read(object, { location }, options) {
    if (!isKind(object, KINDS.ConfigMap) || object.metadata.labels?.[READINESS_LABEL] === undefined) return undefined;
    for (const [key, value] of Object.entries(fieldsAt(object, "data"))) {
      if (value === null || typeof value === "string") continue;
      const hint = "Write condition types on one line with spaces between them, and a script after a `|`.";
      throw errorAt(location, `the value of ${key} is not text`, hint);
    }
    return readYokeConfigMap(object, options, location.file);
  },
};
