/** The files of `--save`, which docs/evidence.md describes. A change that an earlier reader would misread needs a new version. */

import { createHash } from "node:crypto";
import type { TextFile } from "../input/text.ts";
import { toYaml } from "../input/yaml.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { numberAt, parseJson, stringAt, valueAt } from "../model/fields.ts";
import type { Cause, ContainerHistory, History, Report, Result, RunEvidence } from "../model/index.ts";
import { errorAt, uniqueBy } from "../model/index.ts";
import { groupByTest } from "../output/groups.ts";
import { formatJson } from "../output/json.ts";
import { sanitize, sanitizedJson } from "../output/sanitize.ts";
import { joinLines } from "../output/style.ts";
import { describeChange, formatDuration, labelOf } from "../output/words.ts";
import type { Redactor } from "./redact.ts";

const FORMAT_VERSION = 1;
export const INDEX_FILE = "evidence.json";
export const FILES = {
  report: "report.json",
  timeline: "timeline.txt",
  objects: "objects.yaml",
  events: "events.yaml",
};

interface StoredHistory extends Omit<History, "containers"> {
  readonly containers: readonly [key: string, Omit<ContainerHistory, "key">][];
}

/** What `evidence.json` holds. */
export interface EvidenceIndex {
  /** The checksum of each other file. */
  readonly files: Readonly<Record<string, string>>;
  readonly report: Omit<Report, "results">;
  /** Those of one test are together. */
  readonly results: readonly [Result, ...Result[]][];
  readonly clusters: readonly (Omit<RunEvidence, "objects" | "histories"> & { histories: [string, StoredHistory][] })[];
}

export function checksumOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Names come from the cluster and the kubeconfig. The number keeps apart two that differ only in what is replaced. */
function fileName(index: number, words: readonly (string | undefined)[], ending: string): string {
  const name = words.filter(Boolean).join("-");
  return `${index + 1}-${name.replace(/[^a-z\d-]/gi, "_").slice(0, 150)}${ending}`;
}

/** The results have the causes and the timeline already. */
function storedHistory(history: History, redactor: Redactor): StoredHistory {
  const { last, containers = [], causes: _causes, pods: _pods, timeline: _timeline, ...rest } = history;
  return redactor.value({
    ...rest,
    last: last && { ...last, object: redactor.object(last.object) },
    containers: containers.map(({ key, ...each }) => [key, { ...each, pod: redactor.object(each.pod) }]),
  });
}

export function historyFrom({ containers, ...rest }: StoredHistory): History {
  return { ...rest, containers: containers.map(([key, each]) => ({ key, ...each })) };
}

/** A report needs only the name of the object that a cause is about. */
function storedCause({ about, wholeLog: _, ...cause }: Cause): Cause {
  if (!about) return cause;
  const { apiVersion, kind, metadata } = about;
  return { ...cause, about: { apiVersion, kind, metadata: { namespace: metadata.namespace, name: metadata.name } } };
}

export function reportFrom({ report, results }: Pick<EvidenceIndex, "report" | "results">): Report {
  // The results of one test are known by their one `location` object.
  return { ...report, results: results.flatMap((all) => all.map((each) => ({ ...each, location: all[0].location }))) };
}

function formatTimeline({ results }: Report, began: number | undefined): string {
  const changes = results.flatMap((result) => result.timeline?.map((change) => ({ ...change, result })) ?? []);
  const timeOf = (ms: number): string => (began ? new Date(began + ms).toISOString() : formatDuration(ms));
  const lines = changes
    .sort((a, b) => a.elapsedMs - b.elapsedMs)
    .map((each) => `${timeOf(each.elapsedMs)}  ${labelOf(each.result)}  ${describeChange(each)}`);
  return joinLines(lines.map(sanitize));
}

/** The text of each file by its name, the index first. */
export function evidenceFiles({ evidence = [], results, ...rest }: Report, redactor: Redactor): Map<string, string> {
  const stored = {
    report: { ...rest, goal: rest.goal ?? "passed", warnings: redactor.value(rest.warnings, "message") },
    results: redactor.value(groupByTest(results.map((each) => ({ ...each, causes: each.causes.map(storedCause) })))),
  };
  const report = reportFrom(stored);
  const files = new Map([
    [FILES.report, formatJson(report)],
    [FILES.timeline, formatTimeline(report, evidence[0]?.times?.began)],
  ]);
  for (const [index, { context, objects }] of evidence.entries()) {
    for (const name of [FILES.objects, FILES.events]) {
      const own = objects.filter((object) => isKind(object, KINDS.Event) === (name === FILES.events));
      const text = own.map((object) => `---\n${toYaml(redactor.object(object))}`).join("");
      files.set(context === undefined ? name : fileName(index, [context], `-${name}`), text);
    }
  }
  const logged = results.flatMap(({ context, causes }) =>
    causes.flatMap(({ logsFrom: from, wholeLog }) => (from && wholeLog ? { context, from, wholeLog } : [])),
  );
  // A Service and its Deployment have the same Pods.
  const logs = uniqueBy(logged, ({ context, from }) => JSON.stringify([context, from]));
  for (const [index, { context, from, wholeLog }] of logs.entries()) {
    const lines = wholeLog.map((line) => redactor.text(line).split("\t").map(sanitize).join("\t"));
    files.set(fileName(index, [context, from.namespace, from.pod, from.name], ".log"), joinLines(lines));
  }
  const index: EvidenceIndex = {
    files: Object.fromEntries([...files].map(([name, text]) => [name, checksumOf(text)])),
    ...stored,
    clusters: evidence.map(({ objects: _, histories, ...cluster }) => ({
      ...cluster,
      histories: [...histories].map(([name, history]) => [
        redactor.value({ name }).name,
        storedHistory(history, redactor),
      ]),
    })),
  };
  const run = parseJson(sanitizedJson(index));
  const document = { version: FORMAT_VERSION, checksum: checksumOf(JSON.stringify(run)), run };
  return new Map([[INDEX_FILE, `${sanitizedJson(document)}\n`], ...files]);
}

/** Only the plugin writes the index, so its checksum stands in for a check of every field. White space does not count. */
export function parseIndex({ name: place, text }: TextFile): EvidenceIndex {
  const document = parseJson(text);
  const [version = 0, run = null] = [numberAt(document, "version"), valueAt(document, "run")];
  if (version > FORMAT_VERSION) {
    const message = `is evidence of version ${version}, and this kubectl-tazuna reads only version ${FORMAT_VERSION}`;
    throw errorAt(place, message, "Upgrade kubectl-tazuna.");
  }
  if (version === FORMAT_VERSION && stringAt(document, "checksum") === checksumOf(JSON.stringify(run)))
    return run as EvidenceIndex;
  const hint = `Use the directory as --save wrote it, or judge its objects alone with --offline DIR/${FILES.objects}.`;
  throw errorAt(place, "is not what --save wrote: it has been edited or cut short", hint);
}
