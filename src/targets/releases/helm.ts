import { parseObjects } from "../../input/objects.ts";
import { KINDS } from "../../kube/kinds.ts";
import { isLabelValue } from "../../kube/names.ts";
import { stringAt } from "../../model/fields.ts";
import { failed, InputError, type KubeObject, pending } from "../../model/index.ts";
import { type ObjectSpec, specFor } from "../target.ts";
import type { ReleaseSpec } from "./index.ts";
import { bytesAt, decodeJson } from "./record.ts";
import { badReleaseName, CorruptRecord, type Release, type ReleaseContents } from "./release.ts";

function versionOf(secret: KubeObject): number {
  const version = stringAt(secret.metadata.labels, "version") ?? "";
  if (!/^\d+$/.test(version)) throw new CorruptRecord(secret, "its label `version` is not a number");
  return Number(version);
}

/** Helm keeps hooks apart from the manifest. */
function targetsIn(secret: KubeObject, manifest: string, namespace: string): ObjectSpec[] {
  try {
    return parseObjects({ name: "manifest", text: manifest }).map(({ object }) => specFor(object, namespace));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The parser's own words could quote a Secret.
    throw new CorruptRecord(secret, `it holds something other than Kubernetes objects at ${error.mistakes[0]?.place}`);
  }
}

/** When a Secret could not be written, Helm's description quotes the patch. */
function reasonIn(description: string | undefined): string {
  if (!description) return "";
  return /\bSecret\b/.test(description) ? " (see `helm status`: its reason involves a Secret)" : `: ${description}`;
}

export function helmRelease(spec: ReleaseSpec): Release {
  const { name, namespace } = spec;
  if (!isLabelValue(name)) throw badReleaseName(spec, "helm list");
  return {
    title: "Helm release",
    namespace,
    name,
    records: { kind: KINDS.Secret, namespace, labelSelector: `owner=helm,name=${name}` },
    read(secrets): ReleaseContents {
      const secret = secrets.reduce((highest, each) => (versionOf(each) > versionOf(highest) ? each : highest));
      const revision = `revision ${versionOf(secret)}`;
      // Helm encodes its record in base64, and the Secret's data is base64 again.
      const record = decodeJson(secret, Buffer.from(bytesAt(secret, "release").toString(), "base64"));
      const status = stringAt(record, "info", "status");
      if (status === undefined || !/^[a-z-]+$/.test(status)) throw new CorruptRecord(secret, "it has no status");
      if (status !== "deployed" && status !== "failed") {
        return { revision, targets: [], status: pending(`wanted status deployed, saw ${status}`) };
      }
      const targets = targetsIn(secret, stringAt(record, "manifest") ?? "", namespace);
      if (status === "deployed") return { revision, targets };
      return {
        revision,
        targets,
        status: failed(`${revision} failed${reasonIn(stringAt(record, "info", "description"))}`),
      };
    },
  };
}
