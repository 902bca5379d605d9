import { gunzipSync } from "node:zlib";
import { stringAt } from "../../model/fields.ts";
import {
  type Check,
  type KubeObject,
  LIMITS,
  pending,
  type Query,
  SIZE_LIMIT,
  type Status,
  type TypeMeta,
  unread,
} from "../../model/index.ts";
import { type Target, type TargetOptions, targetCheck } from "../target.ts";

/** What a release's records say at the moment. */
export interface Contents {
  /** `revision 3`. */
  readonly revision?: string;
  readonly targets: readonly Target[];
  /** What stands in the way besides the targets. */
  readonly obstacle?: Status;
  readonly warning?: string;
}

export const NOT_FOUND: Contents = { targets: [], obstacle: pending("not found") };

/** Where one deployer keeps the list of what it deployed, and how to read it. */
export interface Release {
  /** `Helm release`. */
  readonly sort: string;
  readonly namespace: string;
  readonly name: string;
  readonly records: Query;
  /** Throws a `CorruptRecord`. */
  read(records: readonly [KubeObject, ...KubeObject[]]): Contents;
}

/** Its message never quotes the record, which may hold Secrets. */
export class CorruptRecord extends Error {
  constructor({ kind, metadata }: KubeObject, flaw: string) {
    super(`its record, ${kind} ${metadata.namespace}/${metadata.name}, is corrupt: ${flaw}`);
  }
}

export function bytesAt(secret: KubeObject, key: string): Buffer {
  const data = stringAt(secret, "data", key);
  if (data === undefined) throw new CorruptRecord(secret, `it has no key "${key}"`);
  return Buffer.from(data, "base64");
}

/** JSON that may be gzipped. */
export function decodeJson(record: KubeObject, bytes: Buffer): unknown {
  try {
    const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return JSON.parse((isGzipped ? gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }) : bytes).toString());
  } catch (error) {
    if (error instanceof SyntaxError) throw new CorruptRecord(record, "it is not JSON");
    throw new CorruptRecord(
      record,
      error instanceof RangeError ? `it unpacks to over the limit of ${SIZE_LIMIT}` : "it cannot be unpacked",
    );
  }
}

function contentsOf(release: Release, [first, ...others]: readonly KubeObject[]): Contents {
  if (!first) return NOT_FOUND;
  try {
    const contents = release.read([first, ...others]);
    if (contents.obstacle || contents.targets.length > 0) return contents;
    return { ...contents, obstacle: { state: "skipped", message: "it lists no resources" } };
  } catch (error) {
    if (error instanceof CorruptRecord) return { targets: [], obstacle: { state: "error", message: error.message } };
    throw error;
  }
}

/** Stands for everything that the release's record lists, and follows the record. */
export function releaseCheck(id: string, release: Release, wish: TargetOptions): Check {
  const { sort, namespace, name } = release;
  const type: TypeMeta = { apiVersion: "", kind: sort };
  const about = { subject: { ...type, namespace, name }, rule: "builtin" } as const;
  return {
    id,
    evaluate(view) {
      const records = view.objects(release.records);
      if (records.state !== "known") return { value: { ...about, ...unread(records) } };
      const { revision, targets, obstacle, warning } = contentsOf(release, [...records.value.values()]);
      const title = revision && `${sort} ${namespace}/${name}, ${revision}`;
      return {
        value: obstacle && { ...about, ...obstacle, release: title },
        children: targets.map((target) =>
          targetCheck(
            JSON.stringify([target.type, target.namespace, target.name]),
            { ...target, release: title },
            wish,
          ),
        ),
        revision: title,
        warnings: warning ? [warning] : [],
      };
    },
  };
}
