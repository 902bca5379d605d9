import { KINDS } from "../../kube/kinds.ts";
import { byName } from "../../kube/queries.ts";
import { fieldsAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import type { ObjectSpec } from "../target.ts";
import { corruptRecord, type Release, type ReleaseSpec } from "./release.ts";

const STATE_NAMESPACE = "tazuna";

/** `__` is a slash, and `_x3a` a byte that a ConfigMap's key cannot hold. Any other underscore is itself. */
function decodeKey(key: string): string {
  const bytes = key.replace(/__|_x([0-9a-fA-F]{2})/g, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : "/",
  );
  return Buffer.from(bytes, "latin1").toString();
}

function targetIn(state: KubeObject, key: string, defaultNamespace: string): ObjectSpec {
  const [, group, version, kind, ...path] = decodeKey(key).split("/");
  const name = path.at(-1);
  if (!version || !kind || !name || path.length > 2) {
    throw corruptRecord(state, `the key ${key} is not manifest/group/version/kind/[namespace/]name`);
  }
  const apiVersion = group ? `${group}/${version}` : version;
  return { form: "object", type: { apiVersion, kind }, namespace: path.at(-2) || defaultNamespace, name };
}

/** What `tazuna apply` recorded for one manifest. */
export function tazunaState({ name: manifest, namespace }: ReleaseSpec): Release {
  return {
    title: "Tazuna state",
    namespace: STATE_NAMESPACE,
    name: manifest,
    records: byName(KINDS.ConfigMap, STATE_NAMESPACE, `tazuna-state-${manifest}`),
    read: ([state]) => ({
      revision: `resourceVersion ${state.metadata.resourceVersion ?? "unknown"}`,
      targets: Object.keys(fieldsAt(state, "data"))
        .filter((key) => key !== "_metadata")
        .map((key) => targetIn(state, key, namespace)),
    }),
  };
}
