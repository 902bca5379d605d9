import { oncePerObject } from "../model/index.ts";
import { isCustom, isKind, KINDS } from "./kinds.ts";

/**
 * Changes when the object is replaced or its spec is edited. A custom resource's generation will not do: with no status
 * subresource, as for Argo CD's Applications and Argo's Workflows, each write of the status raises it too. An autoscaler
 * has no generation.
 */
export const specIdentity = oncePerObject((object): string => {
  const { metadata, spec } = object;
  const comparesSpec = spec !== undefined && (isKind(object, KINDS.HorizontalPodAutoscaler) || isCustom(object));
  return JSON.stringify([metadata.uid, comparesSpec ? spec : metadata.generation]);
});
