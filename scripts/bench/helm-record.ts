import { gzipSync } from "node:zlib";
import { type Manifest, object } from "../../test/e2e/support/index.ts";

/** The Secret in which Helm keeps one revision of a release. */
export function helmRecord(name: string, version: number, contents: object, status = "deployed"): Manifest {
  const record = gzipSync(JSON.stringify({ name, version, info: { status }, ...contents }), { level: 1 });
  return object("v1", "Secret", `sh.helm.release.v1.${name}.v${version}`, {
    metadata: { labels: { owner: "helm", name, status, version: String(version) } },
    type: "helm.sh/release.v1",
    data: { release: btoa(record.toString("base64")) },
  });
}
