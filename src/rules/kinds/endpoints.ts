/** Reading a Service's EndpointSlices. */

import { KINDS } from "../../kube/kinds.ts";
import { byLabel } from "../../kube/queries.ts";
import { listAt, valueAt } from "../../model/fields.ts";
import type { KubeObject, ObjectMeta, Snapshot, View } from "../../model/index.ts";

export function slicesOf(view: View, { namespace, name, uid }: ObjectMeta): Snapshot<KubeObject[]> {
  const snapshot = view.objects(byLabel(KINDS.EndpointSlice, namespace, "kubernetes.io/service-name", name));
  if (snapshot.state !== "known") return snapshot;
  // The slices of a deleted Service of the same name stay until they are garbage collected.
  const isOfEarlierService = (slice: KubeObject): boolean => {
    const owner = slice.metadata.ownerReferences?.find(({ kind }) => kind === "Service");
    return Boolean(owner?.uid && uid && owner.uid !== uid);
  };
  return { ...snapshot, value: [...snapshot.value.values()].filter((slice) => !isOfEarlierService(slice)) };
}

export function endpointsIn(slice: KubeObject): readonly unknown[] {
  return listAt(slice, "endpoints");
}

/**
 * Under `publishNotReadyAddresses` every endpoint is `ready`, and only `serving` tells how its Pod is doing. The API
 * says that an absent condition is to be taken as true.
 */
export function readyEndpointsIn(slice: KubeObject): unknown[] {
  return endpointsIn(slice).filter((endpoint) =>
    ["ready", "serving"].every((condition) => valueAt(endpoint, "conditions", condition) !== false),
  );
}
