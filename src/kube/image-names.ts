/** Image references, compared by what they stand for and not by how they are spelt. */

interface ImageName {
  readonly repository: string;
  readonly tag?: string;
  readonly digest?: string;
}

function parseImage(reference: string): ImageName {
  const [, name = "", tag, digest] = /^([^@]*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(reference) ?? [];
  // The first part is a registry only if it looks like a host. Docker Hub is the default, and `library` its default user.
  const [, host = "docker.io", path = ""] = /^(?:(localhost|[^/]*[.:][^/]*)\/)?(.*)$/s.exec(name) ?? [];
  const registry = host === "index.docker.io" ? "docker.io" : host;
  const user = registry === "docker.io" && !path.includes("/") ? "library/" : "";
  return { repository: `${registry}/${user}${path}`, tag, digest };
}

/**
 * Whether `live` is the image that was asked for. An admission controller may have added a digest to it. If that took
 * the place of the tag, nothing says which version it is, and it is not the same.
 */
export function isSameImage(wanted: string, live: string): boolean {
  const [asked, found] = [parseImage(wanted), parseImage(live)];
  if (asked.repository !== found.repository) return false;
  return asked.digest ? asked.digest === found.digest : (asked.tag ?? "latest") === (found.tag ?? "latest");
}

/** Whether `live` differs only as admission controllers rewrite images: in its registry and path prefix, or by a digest for the tag. */
export function isRewrittenImage(wanted: string, live: string): boolean {
  const [asked, found] = [parseImage(wanted), parseImage(live)];
  if (asked.repository.split("/").at(-1) !== found.repository.split("/").at(-1)) return false;
  // Within one registry, another owner's image is another image: `bitnami/redis` is no mirror of `bitnamilegacy/redis`.
  const [registry, ...path] = asked.repository.split("/");
  if (found.repository.startsWith(`${registry}/`) && !found.repository.endsWith(`/${path.join("/")}`)) return false;
  if (asked.digest) return asked.digest === found.digest;
  return (found.digest !== undefined && !found.tag) || (asked.tag ?? "latest") === (found.tag ?? "latest");
}
