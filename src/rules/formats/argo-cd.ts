/** Argo CD's health scripts: those in its `argocd-cm`, and a directory tree of `GROUP/KIND/health.lua`. */

import { basename, dirname, resolve } from "node:path";
import type { Field } from "../../input/field.ts";
import type { TextFile } from "../../input/text.ts";
import { parseDocuments } from "../../input/yaml.ts";
import { groupKindOf, isKind, KINDS } from "../../kube/kinds.ts";
import { compileChunk } from "../../lang/lua/script.ts";
import { givingUpOnRunaways } from "../../lang/runaways.ts";
import { fieldsAt, stringAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { degraded, InputError, passed, pending, placeOf, placingMistakes } from "../../model/index.ts";
import type { Definition, DefinitionFormat, DefinitionGroup, DefinitionOptions } from "../definitions.ts";
import { unlessStale } from "../status.ts";
import { scriptError, unlessSecret } from "./scripts.ts";

const SCRIPT_KEY = "resource.customizations.health.";
/** An older form, which alone allows wildcards: a YAML map from `GROUP/KIND` to its `health.lua`. */
const MAP_KEY = "resource.customizations";

function keyFor(group: string, kind: string): string {
  return groupKindOf({ group, kind: kind === "*" ? "_" : kind });
}

/** Throws an `InputError` with no place if the script does not compile. */
function healthScript(key: string, text: string, source: string, options: DefinitionOptions): Definition {
  const chunk = compileChunk(text, ["status", "message"]);
  if ("state" in chunk) {
    const line = chunk.state !== "runaway" && chunk.line ? ` at its line ${chunk.line}` : "";
    const hint = "It is Lua 5.1 that reads `obj` and returns a table with `status` and `message`.";
    throw new InputError({ message: `the health script for ${key} does not compile${line}: ${chunk.message}`, hint });
  }
  const evaluate = givingUpOnRunaways((obj, view: View) => chunk({ obj, actionParams: {} }, view.now));
  const judge = (object: KubeObject, view: View): Status => {
    const answer = evaluate(object, view);
    if (answer.state !== "answered") return scriptError(answer, object, `${source}, for ${key}`, options);
    const { status, message } = answer.fields;
    const words = unlessSecret(object, [status || "no health status", message].filter(Boolean).join(": "));
    if (status === "Healthy") return unlessStale(object, passed(words ?? "Healthy"));
    return unlessStale(object, (status === "Degraded" ? degraded : pending)(words ?? "not Healthy"));
  };
  return { key, source, text, allowsGlob: true, judge };
}

/** In a directory's name, `_` stands for `*`. */
export async function readHealthLua({ name, text }: TextFile, options: DefinitionOptions): Promise<DefinitionGroup> {
  const directory = dirname(resolve(name));
  const [group = "", kind = ""] = [dirname(directory), directory].map((path) => basename(path).replaceAll("_", "*"));
  const compile = (): Definition[] => (text.trim() ? [healthScript(keyFor(group, kind), text, name, options)] : []);
  return { order: name, definitions: await placingMistakes(placeOf({ file: name, line: 1 }), compile), warnings: [] };
}

function scriptsInMap(field: Field, define: (key: string, script: string) => Definition): Definition[] {
  const parse = (text: string): Definition[] => {
    const [document] = parseDocuments({ name: `${placeOf(field.location)}, in ${MAP_KEY} at line`, text });
    return Object.entries(fieldsAt(document?.value)).flatMap(([name, customization]) => {
      const [kind = "", group = ""] = name.split("/").reverse();
      const script = stringAt(customization, "health.lua");
      return script ? define(keyFor(group, kind), script) : [];
    });
  };
  return field.parsed(parse) ?? [];
}

function keyInName(field: Field): string | undefined {
  const name = field.name.slice(SCRIPT_KEY.length);
  if (name === "all") return keyFor("*", "*");
  const [kind = "", group = "", extra] = name.split("_").reverse();
  if (extra === undefined) return keyFor(group, kind);
  return field.refuse(`${field.name} has more than one _`, `Write ${SCRIPT_KEY}GROUP_KIND.`);
}

export const ARGO_CD_FORMAT: DefinitionFormat = {
  description: `Argo CD's argocd-cm, with a key ${SCRIPT_KEY}GROUP_KIND`,
  read(object, root, options) {
    if (!isKind(object, KINDS.ConfigMap)) return undefined;
    const block = root.entries()?.find(({ name }) => name === "data");
    const data = block?.entries() ?? [];
    const source = `ConfigMap ${object.metadata.name} in ${root.location.file}`;
    const define = (key: string, script: string): Definition => healthScript(key, script, source, options);
    const inMap = data.filter(({ name }) => name === MAP_KEY).flatMap((field) => scriptsInMap(field, define));
    const inKeys = data
      .filter(({ name, empty }) => name.startsWith(SCRIPT_KEY) && !empty)
      .flatMap((field) => {
        const key = keyInName(field);
        return (key && field.parsed((script) => define(key, script))) || [];
      });
    // As in Argo CD, a key of its own replaces an entry of the map.
    const definitions = [...new Map([...inMap, ...inKeys].map((each) => [each.key, each])).values()];
    return definitions.length > 0 ? { order: root.location.file, definitions, warnings: [] } : undefined;
  },
};
