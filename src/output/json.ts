import type { Report, Result } from "../model/index.ts";
import { mergeCauses } from "./causes.ts";
import { sanitizedJson } from "./sanitize.ts";

/** Lists the fields one by one, so that their order is fixed and no internal field is printed. */
function published(result: Result): object {
  const { location, elapsedMs } = result;
  return {
    context: result.context,
    title: result.title,
    apiVersion: result.apiVersion,
    kind: result.kind,
    namespace: result.namespace,
    name: result.name,
    selection: result.selection,
    state: result.state,
    degraded: result.reason === "Degraded" || undefined,
    rule: result.rule,
    message: result.message,
    causes: mergeCauses(result.causes),
    ruleSource: result.ruleSource,
    release: result.release,
    revision: result.revision,
    location: location && { file: location.file, line: location.line },
    manifest: result.manifest,
    elapsedMs: elapsedMs && Math.round(elapsedMs),
    timeline: result.timeline,
  };
}

export function formatJson({ command, outcome, elapsedMs, warnings, unchecked, results }: Report): string {
  const document = {
    command,
    outcome,
    elapsedMs: Math.round(elapsedMs),
    warnings,
    unchecked: unchecked?.length ? unchecked : undefined,
    results: results.map(published),
  };
  return `${sanitizedJson(document, 2)}\n`;
}

export function formatJsonLine(result: Result): string {
  return sanitizedJson(published(result));
}
