import type { GroupKind, Kind, TypeMeta } from "../model/index.ts";

/** A kind with the other names that it answers to. */
export interface NamedKind extends Kind {
  readonly singular: string;
  readonly shortNames: readonly string[];
  readonly categories: readonly string[];
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
}

/** A manifest may have a field of its own named `group`, so its `apiVersion` comes first. */
function groupOfType(type: TypeMeta | GroupKind): string {
  return "apiVersion" in type ? groupOf(type.apiVersion) : type.group;
}

/** Kubernetes' own spelling: `Deployment.apps`, and `Pod` in the core group. */
export function groupKindOf(type: TypeMeta | GroupKind): string {
  const group = groupOfType(type);
  return group === "" ? type.kind : `${type.kind}.${group}`;
}

/** As RBAC and kubectl spell it: `deployments.apps`. */
export function resourceOf(kind: Kind): string {
  return groupKindOf({ group: kind.group, kind: kind.plural });
}

function pluralOf(singular: string): string {
  if (/[^aeiou]y$/.test(singular)) return `${singular.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(singular) ? `${singular}es` : `${singular}s`;
}

/** A kind named by the usual conventions, for when there is no discovery to ask. */
export function conventionalKind({ apiVersion, kind }: TypeMeta, known: Partial<NamedKind> = {}): NamedKind {
  const singular = kind.toLowerCase();
  const names = { singular, plural: pluralOf(singular), shortNames: [], categories: [] };
  return {
    apiVersion,
    kind,
    group: groupOf(apiVersion),
    namespaced: true,
    hasStatusSubresource: true,
    ...names,
    ...known,
  };
}

const WITHOUT_STATUS =
  /^(ConfigMap|Event|Secret|ServiceAccount|NetworkPolicy|EndpointSlice|StorageClass|.*Role.*|.*Webhook.*)$/;

function namespaced(apiVersion: string, kind: string, ...shortNames: string[]): NamedKind {
  return conventionalKind({ apiVersion, kind }, { shortNames, hasStatusSubresource: !WITHOUT_STATUS.test(kind) });
}

function clusterScoped(apiVersion: string, kind: string, ...shortNames: string[]): NamedKind {
  return { ...namespaced(apiVersion, kind, ...shortNames), namespaced: false };
}

/** Kinds that every supported cluster serves under these names, so that asking for one costs no discovery. */
export const KINDS = {
  ConfigMap: namespaced("v1", "ConfigMap", "cm"),
  Event: namespaced("v1", "Event", "ev"),
  Namespace: clusterScoped("v1", "Namespace", "ns"),
  Node: clusterScoped("v1", "Node", "no"),
  PersistentVolume: clusterScoped("v1", "PersistentVolume", "pv"),
  PersistentVolumeClaim: namespaced("v1", "PersistentVolumeClaim", "pvc"),
  Pod: namespaced("v1", "Pod", "po"),
  Secret: namespaced("v1", "Secret"),
  Service: namespaced("v1", "Service", "svc"),
  ServiceAccount: namespaced("v1", "ServiceAccount", "sa"),
  DaemonSet: namespaced("apps/v1", "DaemonSet", "ds"),
  Deployment: namespaced("apps/v1", "Deployment", "deploy"),
  ReplicaSet: namespaced("apps/v1", "ReplicaSet", "rs"),
  StatefulSet: namespaced("apps/v1", "StatefulSet", "sts"),
  CronJob: namespaced("batch/v1", "CronJob", "cj"),
  Job: namespaced("batch/v1", "Job"),
  HorizontalPodAutoscaler: namespaced("autoscaling/v2", "HorizontalPodAutoscaler", "hpa"),
  PodDisruptionBudget: namespaced("policy/v1", "PodDisruptionBudget", "pdb"),
  Ingress: namespaced("networking.k8s.io/v1", "Ingress", "ing"),
  NetworkPolicy: namespaced("networking.k8s.io/v1", "NetworkPolicy", "netpol"),
  EndpointSlice: namespaced("discovery.k8s.io/v1", "EndpointSlice"),
  StorageClass: clusterScoped("storage.k8s.io/v1", "StorageClass", "sc"),
  Role: namespaced("rbac.authorization.k8s.io/v1", "Role"),
  RoleBinding: namespaced("rbac.authorization.k8s.io/v1", "RoleBinding"),
  ClusterRole: clusterScoped("rbac.authorization.k8s.io/v1", "ClusterRole"),
  ClusterRoleBinding: clusterScoped("rbac.authorization.k8s.io/v1", "ClusterRoleBinding"),
  MutatingWebhookConfiguration: clusterScoped("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration"),
  ValidatingWebhookConfiguration: clusterScoped("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"),
  APIService: clusterScoped("apiregistration.k8s.io/v1", "APIService"),
  CustomResourceDefinition: clusterScoped("apiextensions.k8s.io/v1", "CustomResourceDefinition", "crd", "crds"),
} as const;

export const WELL_KNOWN_KINDS: readonly NamedKind[] = Object.values(KINDS);

export function isKind(type: TypeMeta | GroupKind, kind: Kind): boolean {
  return type.kind === kind.kind && groupOfType(type) === kind.group;
}

/** Other groups end in `.k8s.io` too (Gateway API, volume snapshots), but come from CRDs. */
const BUILT_IN_GROUP =
  /^(|apps|batch|autoscaling|policy|(admissionregistration|apiextensions|apiregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage)\.k8s\.io)$/;

export function isCustom(type: TypeMeta | GroupKind): boolean {
  return !BUILT_IN_GROUP.test(groupOfType(type));
}

/** Whether its objects are there only for their data, which is often secret. */
export function holdsData(kind: Kind): boolean {
  return isKind(kind, KINDS.Secret) || isKind(kind, KINDS.ConfigMap);
}
