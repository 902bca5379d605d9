import { isSameImage } from "../kube/image-names.ts";
import { keyOf } from "../kube/queries.ts";
import { listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";

/** Each container's image, by the container's name. */
function imagesOf(object: KubeObject): Map<string, string> {
  const spec = valueAt(object, ...(builtInKind(object)?.podSpecPath ?? ["spec", "template", "spec"]));
  const images = new Map<string, string>();
  for (const container of [...listAt(spec, "initContainers"), ...listAt(spec, "containers")]) {
    const [name, image] = [stringAt(container, "name"), stringAt(container, "image")];
    if (name && image) images.set(name, image);
  }
  return images;
}

/** Compares the live images with the manifest's. Under GitOps the old version is healthy too, and may still be all there is. */
export function runsImagesOf(manifest: KubeObject, object: KubeObject, strict: boolean): Status | undefined {
  const running = imagesOf(object);
  for (const [name, image] of imagesOf(manifest)) {
    const live = running.get(name);
    if (live !== undefined && isSameImage(image, live)) continue;
    const message = `wanted image ${image} for container "${name}", saw ${live ?? "no such container"}`;
    const warning = `${object.kind} ${keyOf(object.metadata)} is ready, but not as written: ${message} (--strict waits for it)`;
    return strict ? pending(message) : { ...passed(message), warning };
  }
  return undefined;
}
