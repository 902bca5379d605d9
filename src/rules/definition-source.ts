/** The definitions that are in force: those of files, and below them those of the cluster's ConfigMaps. */

import { KINDS } from "../kube/kinds.ts";
import { objectsOrNone } from "../kube/look-up.ts";
import type { Check, Known, KubeObject, NotServed, Objects, Query, Snapshot, Unknown, View } from "../model/index.ts";
import { unread } from "../model/index.ts";
import type { Definitions } from "./definitions.ts";

export const READINESS_LABEL = "resource.yoke.cd/readiness";

export type DefinitionSource = (view: View) => Snapshot<Definitions>;

const NONE: Known<Definitions> = { state: "known", value: { byKey: new Map(), warnings: [] } };

export const NO_DEFINITIONS: DefinitionSource = () => NONE;

/** One query for each namespace, or with none given, one for all of them. */
export function readinessQueries(namespaces: readonly string[], freshness: Query["freshness"]): Query[] {
  const scopes = namespaces.length > 0 ? [...new Set(namespaces)] : [undefined];
  return scopes.map((namespace) => ({
    kind: KINDS.ConfigMap,
    namespace,
    labelSelector: READINESS_LABEL,
    freshness,
    needs: "everything",
  }));
}

/** `parse` runs again only when the answer to one of the queries has changed. */
export function definitionSource(
  fromFiles: Definitions,
  queries: readonly Query[],
  parse: (configMaps: readonly KubeObject[]) => Definitions,
): DefinitionSource {
  let latest: { readonly from: readonly Known<Objects>[]; readonly definitions: Known<Definitions> } | undefined;
  return (view) => {
    const from: Known<Objects>[] = [];
    for (const snapshot of queries.map((query) => view.objects(query))) {
      if (snapshot.state !== "known") return withAdvice(snapshot);
      from.push(snapshot);
    }
    if (!latest?.from.every((snapshot, index) => snapshot === from[index])) {
      const fromCluster = parse(from.flatMap(objectsOrNone));
      const byKey = new Map([...fromCluster.byKey, ...fromFiles.byKey]);
      // A misspelt namespace lists as empty, and would leave its kinds assumed ready.
      const empty = queries.flatMap(({ namespace }, index) =>
        namespace && from[index]?.value.size === 0 ? `the namespace ${namespace} has no readiness ConfigMap` : [],
      );
      const warnings = [...fromFiles.warnings, ...empty, ...fromCluster.warnings];
      latest = { from, definitions: { state: "known", value: { byKey, warnings } } };
    }
    return latest.definitions;
  };
}

function withAdvice(snapshot: NotServed | Unknown): NotServed | Unknown {
  if (snapshot.state !== "unknown" || snapshot.problem.reason !== "denied") return snapshot;
  const advice = "name the namespaces that may be read with --readiness-namespace, or use --readiness-file";
  return { ...snapshot, problem: { ...snapshot.problem, message: `${snapshot.problem.message}; ${advice}` } };
}

/** Prints the definitions' warnings, and keeps the wait from passing while they cannot be read. */
export function definitionsCheck(source: DefinitionSource): Check {
  return {
    id: "definitions",
    evaluate(view) {
      const definitions = source(view);
      if (definitions.state === "known") return { warnings: definitions.value.warnings };
      const subject = { apiVersion: "v1", kind: "ConfigMap", name: "", selection: `-l ${READINESS_LABEL}` };
      return { value: { subject, rule: "definition", ...unread(definitions) } };
    },
  };
}
