/**
 * Flux's and Argo CD's objects. `make test` runs neither's controllers, so the statuses are written as the controllers'
 * source writes them. The CRDs have the real names, versions, subresources and defaults, and take any other field.
 */
import type { Manifest } from "./api.ts";
import { type Cluster, privateCluster } from "./cluster.ts";
import { eventually } from "./eventually.ts";
import type { Namespace } from "./namespace.ts";
import { object } from "./objects.ts";
import type { Json } from "./process.ts";

export const KUSTOMIZATION = { apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization" };
export const HELM_RELEASE = { apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease" };
export const GIT_REPOSITORY = { apiVersion: "source.toolkit.fluxcd.io/v1", kind: "GitRepository" };
export const OCI_REPOSITORY = { ...GIT_REPOSITORY, kind: "OCIRepository" };
export const HELM_CHART = { ...GIT_REPOSITORY, kind: "HelmChart" };
export const RESOURCE_SET = { apiVersion: "fluxcd.controlplane.io/v1", kind: "ResourceSet" };
export const APPLICATION = { apiVersion: "argoproj.io/v1alpha1", kind: "Application" };
export const APPLICATION_SET = { apiVersion: "argoproj.io/v1alpha1", kind: "ApplicationSet" };
export const APP_PROJECT = { apiVersion: "argoproj.io/v1alpha1", kind: "AppProject" };

export const [OLD, NEW, NEWER] = ["a1", "b2", "c3"].map((digits) => digits.repeat(20));

function crd({ apiVersion, kind }): Manifest {
  const [group, name] = apiVersion.split("/");
  const plural = `${kind.toLowerCase().replace(/y$/, "ie")}s`;
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const status = group.endsWith("fluxcd.io") ? { ...open, default: { observedGeneration: -1 } } : open;
  const version = {
    name,
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { ...open, properties: { status } } },
    subresources: [APPLICATION.kind, APP_PROJECT.kind].includes(kind) ? {} : { status: {} },
  };
  return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `${plural}.${group}`, {
    spec: { group, scope: "Namespaced", names: { kind, plural }, versions: [version] },
  });
}

/** A cluster of its own, since these groups cannot have unique names, and other tests define some of them too. */
export async function gitOpsCluster(): Promise<Cluster> {
  const cluster = await privateCluster();
  const ns = await cluster.freshNamespace();
  const sources = [GIT_REPOSITORY, OCI_REPOSITORY, HELM_CHART];
  const types = [KUSTOMIZATION, HELM_RELEASE, RESOURCE_SET, ...sources, APPLICATION, APPLICATION_SET, APP_PROJECT];
  await ns.createAll(types.map(crd));
  await Promise.all(types.map((type) => ns.collection(type)));
  await eventually(async () => {
    const groups = await cluster.send("GET", "/apis");
    return types.every(({ apiVersion }) => groups.includes(`"${apiVersion}"`));
  });
  return cluster;
}

export function condition(type: string, status: string, reason: string, message = reason): object {
  return { type, status, reason, message, observedGeneration: 1, lastTransitionTime: "2026-01-01T00:00:00Z" };
}

function inventory(ns: Namespace, listed: readonly Manifest[]): object {
  const entries = listed.map(({ apiVersion, kind, metadata }) => {
    const [v, group = ""] = apiVersion.split("/").reverse();
    const namespace = kind.startsWith("Cluster") ? "" : ns.name;
    return { id: [namespace, metadata.name.replaceAll(":", "__"), group, kind].join("_"), v };
  });
  return { entries };
}

/** Creates an object, and then gives it a status through its subresource. */
export async function createWithStatus(ns: Namespace, manifest: Manifest, status: object): Promise<void> {
  await ns.create(manifest);
  await ns.patchStatus(manifest, status);
}

export function kustomization(name: string, spec: object = {}): Manifest {
  const sourceRef = { kind: "GitRepository", name: "fleet" };
  return { ...KUSTOMIZATION, metadata: { name }, spec: { interval: "10m", prune: true, sourceRef, ...spec } };
}

export function applied(ns: Namespace, commit: string, listed: readonly Manifest[]): Json {
  const revision = `main@sha1:${commit}`;
  return {
    observedGeneration: 1,
    lastAttemptedRevision: revision,
    lastAppliedRevision: revision,
    inventory: inventory(ns, listed),
    conditions: [condition("Ready", "True", "ReconciliationSucceeded", `Applied revision: ${revision}`)],
  };
}

export function retrying(commit: string, reason: string, message: string): object {
  return {
    lastAttemptedRevision: `main@sha1:${commit}`,
    conditions: [
      condition("Reconciling", "True", "ProgressingWithRetry"),
      condition("Ready", "False", reason, message),
    ],
  };
}

export function fetching(commit: string): object {
  const message = `Fetching manifests for revision main@sha1:${commit} with a timeout of 9m30s`;
  return {
    conditions: [
      condition("Reconciling", "True", "Progressing", message),
      condition("Ready", "Unknown", "Progressing", "Reconciliation in progress"),
    ],
  };
}

export function helmRelease(name: string, spec: object = {}): Manifest {
  const chart = { spec: { chart: "shop", sourceRef: { kind: "GitRepository", name: "fleet" } } };
  return { ...HELM_RELEASE, metadata: { name }, spec: { interval: "10m", chart, ...spec } };
}

export function snapshot(ns: Namespace, version: number, chartVersion: string, status = "deployed"): object {
  return {
    name: "shop",
    namespace: ns.name,
    version,
    status,
    chartName: "shop",
    chartVersion,
    configDigest: "sha256:1",
  };
}

export function released(ns: Namespace, chartVersion: string, listed?: readonly Manifest[]): Json {
  return {
    observedGeneration: 1,
    lastAttemptedRevision: chartVersion,
    lastAttemptedConfigDigest: "sha256:1",
    storageNamespace: ns.name,
    history: [snapshot(ns, 1, chartVersion)],
    inventory: listed && inventory(ns, listed),
    conditions: ["Ready", "Released"].map((type) => condition(type, "True", "InstallSucceeded")),
  };
}

export const SOURCE = { repoURL: "https://git.example.com/shop.git", path: "deploy", targetRevision: "main" };

export function resource(ns: Namespace, { apiVersion, kind, metadata }: Manifest, more: object = {}): object {
  const [version, group] = apiVersion.split("/").reverse();
  return { group, version, kind, namespace: ns.name, name: metadata.name, status: "Synced", ...more };
}

/** Synced and Healthy at the commit, unless `status` says otherwise. */
export function application(name: string, commit: string, status: Json = {}, spec: object = {}): Manifest {
  const whole = {
    project: "default",
    source: SOURCE,
    destination: { server: "https://kubernetes.default.svc" },
    ...spec,
  };
  const { project, ...comparedTo } = whole;
  return {
    ...APPLICATION,
    metadata: { name },
    spec: whole,
    status: {
      health: { status: "Healthy" },
      reconciledAt: "2026-01-01T00:02:00Z",
      resourceHealthSource: "appTree",
      ...status,
      sync: { status: "Synced", revision: commit, comparedTo, ...status.sync },
    },
  };
}

export function syncOperation(commit: string, phase: string, resources: readonly object[] = []): object {
  return {
    phase,
    message: "one or more synchronization tasks completed unsuccessfully",
    startedAt: "2026-01-01T00:00:00Z",
    finishedAt: "2026-01-01T00:01:00Z",
    operation: { sync: { revision: commit } },
    syncResult: { revision: commit, source: SOURCE, resources },
  };
}
