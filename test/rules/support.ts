import { readyGoal } from "../../src/goals/ready.ts";
import { definitionSource, READINESS_LABEL, readinessQueries } from "../../src/rules/definition-source.ts";
import { mergeDefinitions } from "../../src/rules/definitions.ts";
import { readYokeConfigMap } from "../../src/rules/formats/yoke.ts";
import { failingFast, HEALTHY, STRICT, YOKE } from "../../src/rules/policies.ts";
import { SavedObjects } from "../../src/source/saved.ts";
import { configMap, object } from "../e2e/support/objects.ts";

export * from "../e2e/support/objects.ts";

export const NOW = Date.parse("2030-03-04T05:06:07Z");
const CATALOG_MODULES = {
  ...(await import("../../src/rules/catalog/index.ts")),
  ...(await import("../../src/rules/steps/compile.ts")),
};

/** Objects that say no namespace are in `shop`. */
export function viewOf(objects) {
  const session = new SavedObjects(objects, "shop", "saved.yaml").open();
  const view = {
    kinds: (type) => session.kinds(type).snapshot,
    objects: (query) => session.objects(query).snapshot,
    member: (query, key) => ({ state: "known", value: view.objects(query).value.get(key) }),
    history: {},
    time: NOW,
    now: () => NOW,
    hasElapsed: (ms, then) => NOW >= then + ms,
    answer: () => undefined,
    publishedVersion: () => undefined,
    module: () => CATALOG_MODULES,
  };
  return view;
}

/** A view in which one kind cannot be read. */
export function failingFor(kind, reason, view) {
  const unknown = { state: "unknown", problem: { reason, message: `cannot list ${kind}`, lasting: false } };
  return { ...view, objects: (query) => (query.kind.kind === kind ? unknown : view.objects(query)) };
}

/** `fromFiles` are ConfigMaps as `--readiness-file` would give them. */
export function clusterDefinitions({ retriesErrors = false, namespaces = [], fromFiles = [] } = {}) {
  const options = { retriesScriptErrors: retriesErrors };
  const parse = (configMaps, file) =>
    mergeDefinitions(configMaps.map((each) => readYokeConfigMap(each, options, file)));
  return definitionSource(parse(fromFiles, "rules.yaml"), readinessQueries(namespaces, "once"), parse);
}

/** The status of `target`, with `beside` in the same cluster. `filed` is the target as its file has it. */
export function statusOf(target, { beside = [], filed, view = viewOf([target, ...beside]), goal, ...options } = {}) {
  const [kind] = view.kinds(target).value;
  const placed = { ...target, metadata: { namespace: kind.namespaced ? "shop" : undefined, ...target.metadata } };
  const { strict, healthy, graceMs, isSelected, isListed } = options;
  const base = strict ? STRICT : healthy ? HEALTHY : YOKE;
  const policy = graceMs === undefined ? base : failingFast(base, graceMs);
  const judging = goal ?? readyGoal(policy, clusterDefinitions(options));
  return judging.judge(view, { kind, object: placed, manifest: filed, isSelected, isListed });
}

/** As the tables write it: `pending: 1 of 3 replicas ready`. */
export function verdictOn(target, options) {
  const { state, message } = statusOf(target, options);
  return `${state}: ${message}`;
}

export function definitions(language, data, { name = "readiness", namespace = "platform" } = {}) {
  return configMap(name, { metadata: { namespace, labels: { [READINESS_LABEL]: language } }, data });
}

/** `Ready` is True; `Ready=False` and `Ready@1` give another status and an observedGeneration. */
export function conditions(...written) {
  return {
    conditions: written.map((each) => {
      if (typeof each !== "string") return each;
      const [, type, status = "True", generation] = /^(\w+)(?:=(\w+))?(?:@(\d+))?$/.exec(each);
      return { type, status, observedGeneration: generation && Number(generation) };
    }),
  };
}

/** At generation 2. */
export function widget(status, ...more) {
  return object("example.com/v1", "Widget", "w", { metadata: { namespace: "shop", generation: 2 }, status }, ...more);
}

export function ownedBy({ apiVersion, kind, metadata: { name, uid } }) {
  return { metadata: { ownerReferences: [{ apiVersion, kind, name, uid }] } };
}

export function slice(endpoints, more = {}) {
  const metadata = { labels: { "kubernetes.io/service-name": "web" } };
  return object("discovery.k8s.io/v1", "EndpointSlice", "web-1", { metadata, endpoints }, more);
}
