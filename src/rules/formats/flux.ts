/** The `healthCheckExprs` of a Flux Kustomization or HelmRelease. */

import { Field } from "../../input/field.ts";
import { Findings } from "../../input/findings.ts";
import { conditionsOf, describeCondition } from "../../kube/conditions.ts";
import { groupKindOf, groupOf } from "../../kube/kinds.ts";
import { isSecret } from "../../kube/secrets.ts";
import { createEnvironment } from "../../lang/cel/environment.ts";
import { describeFailure } from "../../lang/cel/messages.ts";
import { type CelProgram, compilePredicate } from "../../lang/cel/program.ts";
import { fromJson } from "../../lang/cel/values.ts";
import { withoutCelLiterals } from "../../lang/secret-literals.ts";
import { listAt, numberAt, stringAt, valueAt } from "../../model/fields.ts";
import { degraded, type KubeObject, passed, pending, type Status } from "../../model/index.ts";
import type { Definition, DefinitionFormat } from "../definitions.ts";
import { unobserved } from "../status.ts";
import { withinLimits } from "../steps/limits.ts";

/** Flux's variables are the object's top-level keys, whatever they are. */
const FLUX_LANGUAGE = createEnvironment("any");

/** In the order of evaluation. The first that is true decides, and with none the object is pending. */
const EXPRESSIONS = [
  { name: "inProgress", answer: pending },
  // It ends only one of Flux's checks. The next may pass.
  { name: "failed", answer: degraded },
  { name: "current", answer: passed },
] as const;

type Expression = (typeof EXPRESSIONS)[number] & { readonly program: CelProgram; readonly source: string };

/** The expressions say only yes or no, so the controller's own words come from its conditions. */
function controllerWords(object: KubeObject): string {
  const telling = conditionsOf(object).filter(({ message, staleAt }) => message && staleAt === undefined);
  const condition = telling.find(({ status }) => status !== "True") ?? telling.at(-1);
  return condition ? `; ${describeCondition(condition)}` : "";
}

function evaluate(expressions: readonly Expression[], object: KubeObject): Status {
  const stale = numberAt(object, "status", "observedGeneration") === undefined ? undefined : unobserved(object);
  if (stale && object.metadata.generation !== undefined) return stale;
  const variables = Object.fromEntries(Object.entries(object).map(([name, value]) => [name, fromJson(value)]));
  const shown = (source = ""): string => (isSecret(object) ? withoutCelLiterals(source) : source);
  for (const { name, answer, program, source } of expressions) {
    try {
      const result = program.run(variables);
      if (typeof result !== "boolean") return pending(`${name} gives neither true nor false: ${shown(source)}`);
      if (result) return answer(`${name} is true: ${shown(source)}${answer === passed ? "" : controllerWords(object)}`);
    } catch (error) {
      return pending(`${name} cannot be evaluated: ${describeFailure(error, isSecret(object))}`);
    }
  }
  return pending(`wanted ${shown(expressions.at(-1)?.source)}${controllerWords(object)}`);
}

function readEntry(entry: Field, source: string): Definition | undefined {
  const fields = entry.mapping(["apiVersion", "kind", "current", "inProgress", "failed"], "unknown");
  if (!fields) return undefined;
  const apiVersion = fields.apiVersion.required("Write it like cert-manager.io/v1.")?.text();
  fields.current.required("Give the CEL expression that is true when the object is ready.");
  const expressions = EXPRESSIONS.flatMap((each) => {
    const compile = (text: string): Expression => ({
      ...each,
      program: compilePredicate(FLUX_LANGUAGE, text),
      source: text.trim().replace(/\s+/g, " "),
    });
    return (!fields[each.name].empty && fields[each.name].parsed(compile)) || [];
  });
  if (apiVersion === undefined) return undefined;
  return {
    key: groupKindOf({ apiVersion, kind: fields.kind.text() || "_" }),
    source,
    text: expressions.map(({ name, source: text }) => `${name}: ${text}`).join("\n"),
    judge: withinLimits((object) => evaluate(expressions, object), source),
  };
}

/** The definitions of a Flux object in the cluster. An entry with a mistake is an error only for the kind that it is for. */
export function healthCheckDefinitions(owner: KubeObject): Map<string, Definition> {
  const source = `${owner.kind} ${owner.metadata.namespace}/${owner.metadata.name}`;
  const definitions = listAt(owner, "spec", "healthCheckExprs").map((entry): Definition => {
    const findings = new Findings();
    const definition = readEntry(new Field("the entry", entry, { line: 1 }, { file: source, findings }), source);
    const [mistake] = findings.mistakes;
    if (definition && !mistake) return definition;
    const key = groupKindOf({ apiVersion: stringAt(entry, "apiVersion") ?? "", kind: stringAt(entry, "kind") || "_" });
    const message = `error in the healthCheckExprs of ${source}: ${mistake?.message}`;
    return { key, source, text: "", judge: () => ({ state: "error", message }) };
  });
  return new Map(definitions.map((definition) => [definition.key, definition]));
}

export const FLUX_FORMAT: DefinitionFormat = {
  description: "a Flux Kustomization or HelmRelease with healthCheckExprs",
  read(object, root) {
    const isFlux = /^(kustomize|helm)\.toolkit\.fluxcd\.io$/.test(groupOf(object.apiVersion));
    if (!isFlux || valueAt(object, "spec", "healthCheckExprs") === undefined) return undefined;
    const list = root.mapping(["spec"], "near miss")?.spec.mapping(["healthCheckExprs"], "near miss")?.healthCheckExprs;
    const source = `${object.kind} ${object.metadata.name} in ${root.location.file}`;
    const definitions = (list?.list() ?? []).flatMap((entry) => readEntry(entry, source) ?? []);
    return { order: root.location.file, definitions, warnings: [] };
  },
};
