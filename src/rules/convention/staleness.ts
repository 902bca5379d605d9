/** Whether a status is about the present spec, by the generations and versions that it names. */

import { generationIn } from "../../kube/conditions.ts";
import { type Fields, fieldsAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import type { Evidence } from "./evidence.ts";

const GENERATION_FIELD = /^(last)?(observed|reconciled|applied|synced|processed)?generation$/i;
/** How the names of fields such as `targetVersion` and `currentImage` start. */
const WANTED = ["desired", "target", "lastAttempted"];
const RUNNING = ["current", "running", "deployed", "installed", "observed", "applied", "lastApplied"];

const CURRENT: Evidence = { meaning: "current", message: "the status is current" };

/** The generations in fields such as `lastGeneration`, and those that the entries of a list have observed. */
function otherGenerations(status: Fields): [path: string, seen: unknown][] {
  return Object.entries(status).flatMap(([key, value]): [string, unknown][] => {
    if (GENERATION_FIELD.test(key)) return [[key, value]];
    if (!Array.isArray(value) || key === "conditions") return [];
    return value.map((entry, index) => [`${key}[${index}].observedGeneration`, generationIn(entry)]);
  });
}

export function generationEvidence({ metadata: { generation }, status }: KubeObject): Evidence[] {
  // `unlessStale` compares this one with the spec's.
  if (generationIn(status) !== undefined) return [CURRENT];
  return otherGenerations(fieldsAt(status)).flatMap(([path, seen]): Evidence[] => {
    if (typeof seen !== "number" || generation === undefined) return [];
    if (seen === generation) return [CURRENT];
    // A plain `generation`, or one in a list, may be that of another object, so a difference is only a doubt.
    const isOwn = seen < generation && GENERATION_FIELD.exec(path)?.[2] !== undefined;
    return [
      { meaning: isOwn ? "pending" : "doubt", message: `status.${path} is ${seen}, and the spec is at ${generation}` },
    ];
  });
}

/**
 * The part of a version, an image or a revision that can be compared. A controller may resolve `8.0` or `latest`, and
 * add a prefix or a suffix, so only full versions count, and of an image only the version in its tag.
 */
function comparable(name: string, value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  if (name === "Revision") return value;
  return (name === "Image" ? /:v?(\d+\.\d+(?:\.\d+)?)[^/]*$/ : /^v?(\d+\.\d+\.\d+)/).exec(value)?.[1];
}

/** Compares what runs with what the spec asks for, or with what the status says that it is heading for. */
export function versionEvidence(object: KubeObject): Evidence[] {
  const [spec, status] = [fieldsAt(object, "spec"), fieldsAt(object, "status")];
  return ["Version", "Image", "Revision"].flatMap((name): Evidence[] => {
    const plain = name.toLowerCase();
    const first = (values: unknown[]): string | undefined => values.map((each) => comparable(name, each)).find(Boolean);
    // A revision in a spec may be a branch, which the status gives as a commit.
    const wanted = first([name !== "Revision" && spec[plain], ...WANTED.map((prefix) => status[prefix + name])]);
    const seen = first([...RUNNING.map((prefix) => status[prefix + name]), name !== "Revision" && status[plain]]);
    const differs = wanted && seen && !`${seen}.`.startsWith(`${wanted}.`);
    return differs ? [{ meaning: "pending", message: `wanted ${plain} ${wanted}, saw ${seen}` }] : [];
  });
}
