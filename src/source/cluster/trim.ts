/** Most of an object's size is in a few fields that only a user's condition or script could read. */

import { createHash } from "node:crypto";
import { isCustom } from "../../kube/kinds.ts";
import { fieldsAt, isFields, listAt, valueAt } from "../../model/fields.ts";
import type { Kind, KubeObject } from "../../model/index.ts";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Changes an object that has just been parsed, and that nothing else holds yet. */
export function trim(object: KubeObject, kind: Kind): void {
  const { metadata } = object;
  Object.assign(metadata, { managedFields: undefined });
  // A catalog's rule may read any part of a custom resource.
  if (isCustom(kind)) return;
  if (metadata.annotations?.[LAST_APPLIED]) Object.assign(metadata.annotations, { [LAST_APPLIED]: "" });
  const podSpec = valueAt(object, "spec", "template", "spec") ?? fieldsAt(object, "spec");
  for (const container of listAt(podSpec, "containers")) {
    if (!isFields(container) || container.env === undefined) continue;
    // The digest keeps two templates different if only their variables differ, which is how a new rollout is noticed.
    Object.assign(container, { env: createHash("sha256").update(JSON.stringify(container.env)).digest("base64") });
  }
}
