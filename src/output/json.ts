import type { Report, Result } from "../model/index.ts";
import { sanitizedJson } from "./sanitize.ts";

/** Field by field, so that the order is fixed and nothing else that a result carries gets out. */
function published(result: Result): Result {
  const { location, elapsedMs } = result;
  return {
    apiVersion: result.apiVersion,
    kind: result.kind,
    namespace: result.namespace,
    name: result.name,
    selection: result.selection,
    state: result.state,
    rule: result.rule,
    message: result.message,
    causes: result.causes.map(({ message, objects, logs }) => ({ message, objects, logs })),
    ruleSource: result.ruleSource,
    release: result.release,
    location: location && { file: location.file, line: location.line },
    manifest: result.manifest,
    elapsedMs: elapsedMs && Math.round(elapsedMs),
  };
}

export function formatJson({ command, outcome, elapsedMs, warnings, results }: Report): string {
  const document = { command, outcome, elapsedMs: Math.round(elapsedMs), warnings, results: results.map(published) };
  return `${sanitizedJson(document, 2)}\n`;
}

export function formatJsonLine(result: Result): string {
  return sanitizedJson(published(result));
}
