import { parseDuration } from "../input/duration.ts";
import type { FiledObject } from "../input/objects.ts";
import { namespaceName } from "../kube/names.ts";
import { describeType, misspelt } from "../kube/type-names.ts";
import { errorAt, type Kind, type Source } from "../model/index.ts";
import { Cluster } from "../source/cluster/cluster.ts";
import { ownPod } from "../source/connection/choice.ts";
import { type Connection, connect } from "../source/connection/connect.ts";
import { SavedObjects } from "../source/saved.ts";
import type { Host } from "./command.ts";
import type { ConnectionValues } from "./common-flags.ts";
import { type Files, someObjects } from "./files.ts";
import { wholeNumber } from "./values.ts";
import { VERSION } from "./version.ts";

/** The level from which kubectl logs its requests. */
const REQUEST_LOG_LEVEL = 6;

export interface OpenedSource {
  readonly source: Source;
  readonly namespace: string;
  /** Absent with `--offline`. */
  readonly connection?: Connection;
  readonly ownPod?: ReturnType<typeof ownPod>;
  /** The objects of `--offline`. */
  readonly saved: readonly FiledObject[];
}

export async function openSource(
  flags: ConnectionValues & { readonly v?: string },
  host: Host,
  files: Files,
  log: (text: string) => void,
  needsWhole?: (kind: Kind) => boolean,
): Promise<OpenedSource> {
  const level = wholeNumber(flags.v ?? "0", "-v", 0);
  const requestTimeoutMs = parseRequestTimeout(flags["request-timeout"] ?? "0");
  if (flags.namespace) namespaceName(flags.namespace, "--namespace");
  if (flags.offline.length > 0) return openSaved(flags, files);
  const userAgent = `kubectl-tazuna/${VERSION}`;
  const connection = await connect(flags, { ...host, stderr: log, userAgent });
  const { transport, namespace, contextName } = connection;
  if (level > 0) log(`context ${contextName ?? "(none)"}, server ${transport.server}, namespace ${namespace}\n`);
  const trace = level >= REQUEST_LOG_LEVEL ? (line: string): void => log(`${line}\n`) : undefined;
  const source = new Cluster(transport, host.clock, { requestTimeoutMs, trace, needsWhole, env: host.env, userAgent });
  return { source, namespace, connection, ownPod: ownPod(host), saved: [] };
}

/** kubectl reads a bare number as seconds in this one flag, and 0 as no limit. */
function parseRequestTimeout(text: string): number {
  return parseDuration(/^\d+$/.test(text) ? `${text}s` : text, "--request-timeout") || Infinity;
}

/** Refuses a misspelt built-in kind. With no server to refuse it, `kind: deployment` would have no rule, and pass. */
function checkKind({ object, location }: FiledObject): void {
  const meant = misspelt(object);
  if (!meant) return;
  const hint = `Did you mean ${meant.apiVersion === object.apiVersion ? meant.kind : describeType(meant)}?`;
  throw errorAt(location, `${object.apiVersion} has no kind "${object.kind}"`, hint);
}

async function openSaved(flags: ConnectionValues, files: Files): Promise<OpenedSource> {
  const saved = (await Promise.all(flags.offline.map((path) => files.text(path).then(someObjects)))).flat();
  saved.forEach(checkKind);
  const objects = saved.map(({ object }) => object);
  // There is no kubeconfig to give a default namespace. If the objects are all in one, that is the default.
  const [sole, another] = new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
  const namespace = flags.namespace || (another === undefined && sole) || "default";
  const origin = [...new Set(saved.map(({ location }) => location.file))].join(" + ");
  return { source: new SavedObjects(objects, namespace, origin), namespace, saved };
}
