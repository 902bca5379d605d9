import { KINDS } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import type { Check, Known, Objects, Query, Snapshot, View } from "../model/index.ts";
import { unread } from "../model/index.ts";
import { type DefinitionOptions, type Definitions, READINESS_LABEL, readDefinitions } from "./definitions.ts";

/** Gives the custom definitions that are in force. */
export type Rulebook = (view: View) => Snapshot<Definitions>;

const NONE: Known<Definitions> = { state: "known", value: { byKey: new Map(), warnings: [] } };

export const emptyRulebook: Rulebook = () => NONE;

/** One query for each namespace, or one for all of them. */
export function readinessQueries(namespaces: readonly string[], freshness: Query["freshness"]): Query[] {
  const scopes = namespaces.length > 0 ? [...new Set(namespaces)] : [undefined];
  return scopes.map((namespace) => ({ kind: KINDS.ConfigMap, namespace, labelSelector: READINESS_LABEL, freshness }));
}

/** The definitions in the cluster, overlaid with those from files. They are read again only when a snapshot changes. */
export function rulebookOf(fromFiles: Definitions, queries: readonly Query[], options: DefinitionOptions): Rulebook {
  let latest: { readonly from: readonly Known<Objects>[]; readonly definitions: Known<Definitions> } | undefined;
  return (view) => {
    const from: Known<Objects>[] = [];
    for (const snapshot of queries.map((query) => view.objects(query))) {
      if (snapshot.state !== "known") return withAdvice(snapshot);
      from.push(snapshot);
    }
    if (!latest?.from.every((snapshot, index) => snapshot === from[index])) {
      const origins = from
        .flatMap(({ value }) => [...value.values()])
        .map((configMap) => ({ configMap, source: `ConfigMap ${keyOf(configMap.metadata)}` }));
      const fromCluster = readDefinitions(origins, options);
      const byKey = new Map([...fromCluster.byKey, ...fromFiles.byKey]);
      // A misspelt namespace lists as empty, and would leave its kinds assumed ready.
      const barren = queries.flatMap(({ namespace }, index) =>
        namespace && from[index]?.value.size === 0 ? `the namespace ${namespace} has no readiness ConfigMap` : [],
      );
      const warnings = [...fromFiles.warnings, ...barren, ...fromCluster.warnings];
      latest = { from, definitions: { state: "known", value: { byKey, warnings } } };
    }
    return latest.definitions;
  };
}

function withAdvice(snapshot: Exclude<Snapshot<Objects>, Known<Objects>>): Snapshot<Definitions> {
  if (snapshot.state !== "unknown" || snapshot.problem.reason !== "denied") return snapshot;
  const advice = "name the namespaces that may be read with --readiness-namespace, or use --readiness-file";
  return { ...snapshot, problem: { ...snapshot.problem, message: `${snapshot.problem.message}; ${advice}` } };
}

/** Says what is doubtful about the definitions, and keeps the wait from passing while they cannot be read. */
export function rulebookCheck(rulebook: Rulebook): Check {
  return {
    id: "definitions",
    evaluate(view) {
      const definitions = rulebook(view);
      if (definitions.state === "known") return { warnings: definitions.value.warnings };
      const subject = { apiVersion: "v1", kind: "ConfigMap", name: "", selection: `-l ${READINESS_LABEL}` };
      return { value: { subject, rule: "definition", ...unread(definitions) } };
    },
  };
}
