/** Most of an object's size is in a few fields that only a user's condition or script could read. */

import { isCustom } from "../../kube/kinds.ts";
import { LAST_APPLIED } from "../../kube/secrets.ts";
import { onlyWriteTimes } from "../../kube/write-times.ts";
import type { Fields } from "../../model/fields.ts";
import { fieldsAt, isFields, listAt, stringAt } from "../../model/fields.ts";
import type { Kind, KubeObject } from "../../model/index.ts";

/** Of a Pod template, the rules read only the labels, the subdomain and the images. */
function trimmedTemplate(template: Fields): Fields {
  const images = (key: string): Fields[] =>
    listAt(template, "spec", key).map((each) => ({ name: stringAt(each, "name"), image: stringAt(each, "image") }));
  const subdomain = stringAt(template, "spec", "subdomain");
  return {
    metadata: { labels: fieldsAt(template, "metadata", "labels") },
    spec: { subdomain, containers: images("containers"), initContainers: images("initContainers") },
  };
}

/** Changes an object that has just been parsed, and that nothing else holds yet. */
export function trim(object: KubeObject, kind: Kind): void {
  const { metadata } = object;
  Object.assign(metadata, {
    managedFields: isCustom(kind) || !metadata.ownerReferences ? onlyWriteTimes(object) : undefined,
  });
  // A catalog's rule may read any part of a custom resource.
  if (isCustom(kind)) return;
  if (metadata.annotations?.[LAST_APPLIED]) Object.assign(metadata.annotations, { [LAST_APPLIED]: "" });
  const spec = fieldsAt(object, "spec");
  if (isFields(spec.template)) Object.assign(spec, { template: trimmedTemplate(spec.template) });
  for (const container of listAt(spec, "containers"))
    if (isFields(container)) Object.assign(container, { env: undefined });
}
