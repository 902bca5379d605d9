import { join } from "node:path";
import type { RunContext } from "../engine/context.ts";
import { parseDuration } from "../input/duration.ts";
import { type FiledObject, parseObjects } from "../input/objects.ts";
import { holdsData } from "../kube/kinds.ts";
import { namespaceName } from "../kube/names.ts";
import { describeType, misspelt } from "../kube/type-names.ts";
import { errorAt, type Kind, type Result } from "../model/index.ts";
import { isUnpassed, nameSome } from "../output/words.ts";
import { identityOf } from "../run/results.ts";
import { Cluster } from "../source/cluster/cluster.ts";
import { ownPod } from "../source/connection/choice.ts";
import { type Connection, connect } from "../source/connection/connect.ts";
import { SavedObjects } from "../source/saved.ts";
import type { Host } from "./command.ts";
import { VERSION } from "./command.ts";
import type { ConnectionValues } from "./common-flags.ts";
import { evidenceIn } from "./evidence.ts";
import { type Files, someObjects } from "./files.ts";
import { wholeNumber } from "./values.ts";

/** The level from which kubectl logs its requests. */
const REQUEST_LOG_LEVEL = 6;

export interface OpenedSource extends RunContext {
  readonly namespace: string;
  /** Absent with `--offline`. */
  readonly connection?: Connection;
  readonly ownPod?: ReturnType<typeof ownPod>;
  /** The objects of `--offline`. */
  readonly saved: readonly FiledObject[];
}

type Saved = Omit<OpenedSource, "clock" | "signal">;

export async function openSource(
  flags: ConnectionValues & { readonly v?: string; readonly save?: string },
  host: Host,
  files: Files,
  log: (text: string) => void,
  needsWhole?: (kind: Kind) => boolean,
): Promise<OpenedSource> {
  const level = wholeNumber(flags.v ?? "0", "-v", 0);
  const requestTimeoutMs = parseRequestTimeout(flags["request-timeout"] ?? "0");
  if (flags.namespace) namespaceName(flags.namespace, "--namespace");
  const { clock, signal } = host;
  const directory = await evidenceIn(flags.offline);
  if (directory) return { clock, signal, ...(await openEvidence(directory, flags, files, needsWhole)) };
  if (flags.offline.length > 0) return { clock, signal, ...(await openSaved(flags, files)) };
  const userAgent = `kubectl-tazuna/${VERSION}`;
  const connection = await connect(flags, { ...host, stderr: log, userAgent });
  const { transport, namespace, contextName } = connection;
  if (level > 0) log(`context ${contextName ?? "(none)"}, server ${transport.server}, namespace ${namespace}\n`);
  const trace = level >= REQUEST_LOG_LEVEL ? (line: string): void => log(`${line}\n`) : undefined;
  // Evidence has whole objects, since nobody can tell which fields will be studied.
  const readsWhole = (kind: Kind): boolean =>
    (needsWhole?.(kind) ?? true) || (flags.save !== undefined && !holdsData(kind));
  const options = { requestTimeoutMs, trace, needsWhole: readsWhole, env: host.env, userAgent };
  const source = new Cluster(transport, clock, options);
  return { source, clock, signal, namespace, connection, ownPod: ownPod(host), saved: [] };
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

/** There is no kubeconfig to give a default namespace. If the objects are all in one, that is the default. */
function soleNamespace(placed: readonly { readonly namespace?: string }[]): string {
  const [sole, another] = new Set(placed.flatMap(({ namespace }) => namespace ?? []));
  return (another === undefined && sole) || "default";
}

/** With no target given, the saved run's are judged, and not the objects that it only read. */
async function openEvidence(
  directory: string,
  flags: ConnectionValues,
  files: Files,
  needsWhole?: (kind: Kind) => boolean,
): Promise<Saved> {
  const { FILES, historyFrom } = await import("../evidence/format.ts");
  const { clusters, results } = await (await import("../evidence/directory.ts")).readIndex(directory);
  const [cluster, another] = clusters;
  if (!cluster || another) {
    const hint = `Give --offline DIR alone for the saved report, or name one of its ${FILES.objects} files.`;
    throw errorAt(directory, `is the evidence of ${clusters.length} clusters`, hint);
  }
  const texts = await Promise.all([FILES.objects, FILES.events].map((name) => files.text(join(directory, name))));
  const filed = texts.flatMap((text) => parseObjects(text));
  const byIdentity = new Map(filed.map((each) => [identityOf({ ...each.object, ...each.object.metadata }), each]));
  const targets = results.flat().filter(({ state }) => state !== "skipped");
  const location = { file: directory, line: 1 };
  // An object that was not found is still a target. A release or a selection is no object.
  const isObject = ({ apiVersion, name }: Result): boolean => Boolean(apiVersion && name);
  const saved = targets.filter(isObject).flatMap((target) => {
    const { apiVersion, kind, namespace, name } = target;
    const absent = { object: { apiVersion, kind, metadata: { namespace, name } }, location, lines: location };
    return byIdentity.get(identityOf(target)) ?? (isUnpassed(target) ? absent : []);
  });
  const lost = targets.filter((target) => isUnpassed(target) && !isObject(target));
  if (lost.length > 0)
    texts[0]?.warn?.(`the saved run did not pass on ${nameSome(lost, 3)}, with no object to judge again`);
  const namespace = flags.namespace || soleNamespace(targets);
  const savedHistories = new Map(cluster.histories.map(([identity, stored]) => [identity, historyFrom(stored)]));
  const objects = filed.map(({ object }) => object);
  return {
    source: new SavedObjects(objects, namespace, directory, cluster, needsWhole),
    namespace,
    saved,
    savedHistories,
  };
}

async function openSaved(flags: ConnectionValues, files: Files): Promise<Saved> {
  const saved = (await Promise.all(flags.offline.map((path) => files.text(path).then(someObjects)))).flat();
  saved.forEach(checkKind);
  const objects = saved.map(({ object }) => object);
  const namespace = flags.namespace || soleNamespace(objects.map(({ metadata }) => metadata));
  const origin = [...new Set(saved.map(({ location }) => location.file))].join(" + ");
  return { source: new SavedObjects(objects, namespace, origin), namespace, saved };
}
