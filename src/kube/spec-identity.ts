import { type KubeObject, oncePerObject } from "../model/index.ts";
import { groupOf, isCustom, isKind, KINDS } from "./kinds.ts";

/**
 * Changes when the object is replaced or its spec is edited. A custom resource's generation will not do: with no status
 * subresource, as for Argo CD's Applications and Argo's Workflows, each write of the status raises it too. An autoscaler
 * has no generation.
 */
export const specIdentity = oncePerObject(({ apiVersion, kind, metadata, spec }: KubeObject): string => {
  const isAutoscaler = isKind({ apiVersion, kind }, KINDS.HorizontalPodAutoscaler);
  const comparesSpec = spec !== undefined && (isAutoscaler || isCustom({ group: groupOf(apiVersion), kind }));
  return JSON.stringify([metadata.uid, comparesSpec ? spec : metadata.generation]);
});
