import { isKind, KINDS } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import { fieldsAt, listAt, stringAt } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";

/** ForEachCheck container's image, by the container's name. */
export type Images = ReadonlyMap<string, string>;

export function imagesOf(object: KubeObject): Images {
  const holder = isKind(object, KINDS.CronJob) ? fieldsAt(object, "spec", "jobTemplate") : object;
  const spec = isKind(object, KINDS.Pod) ? object.spec : fieldsAt(holder, "spec", "template", "spec");
  const images = new Map<string, string>();
  for (const container of [...listAt(spec, "initContainers"), ...listAt(spec, "containers")]) {
    const [name, image] = [stringAt(container, "name"), stringAt(container, "image")];
    if (name && image) images.set(name, image);
  }
  return images;
}

/** Under GitOps the old version is healthy too, and may be all that there is so far. */
export function runsImages(object: KubeObject, wanted: Images, strict: boolean): Status | undefined {
  const running = imagesOf(object);
  for (const [name, image] of wanted) {
    if (running.get(name) === image) continue;
    const message = `wanted image ${image} for container "${name}", saw ${running.get(name) ?? "no such container"}`;
    const warning = `${object.kind} ${keyOf(object.metadata)} is ready, but not as in the file: ${message} (--strict waits for it)`;
    return strict ? pending(message) : { ...passed(message), warning };
  }
  return undefined;
}
