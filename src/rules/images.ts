import { isRewrittenImage, isSameImage } from "../kube/image-names.ts";
import { keyOf } from "../kube/queries.ts";
import { listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";
import { andAlso, excused, pending } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";
import type { Judged, Requirement } from "./policy.ts";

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

/** Under GitOps the old version is healthy too, and may still be all there is. So live images are compared with written ones. */
function otherImages({ manifest, object }: Judged): { readonly message: string; readonly isRewritten: boolean }[] {
  if (!manifest) return [];
  const running = imagesOf(object);
  return [...imagesOf(manifest)].flatMap(([name, image]) => {
    const live = running.get(name);
    if (live !== undefined && isSameImage(image, live)) return [];
    const message = `wanted image ${image} for container "${name}", saw ${live ?? "no such container"}`;
    return { message, isRewritten: live !== undefined && isRewrittenImage(image, live) };
  });
}

export const runsWrittenImages: Requirement = (status, target) =>
  andAlso(status, () => {
    const others = otherImages(target);
    const wrong = others.find(({ isRewritten }) => !isRewritten);
    return wrong ? pending(wrong.message) : others[0] && excused(others[0].message, "admission may have rewritten it");
  });

export const warnsOfOtherImage: Requirement = (status, target) =>
  andAlso(status, () => {
    const [other] = otherImages(target);
    const who = `${target.object.kind} ${keyOf(target.object.metadata)}`;
    return (
      other && { ...status, warning: `${who} is ready, but not as written: ${other.message} (--strict waits for it)` }
    );
  });
