import { valueAt } from "../model/fields.ts";
import { errorAt, type KubeObject } from "../model/index.ts";

/** A comma after a backslash does not end a term. */
const TERMS = /(?:\\.?|[^\\,])+/gs;
const TERM = /^(?<field>[^=]*?)(?<operator>!=|==|=)(?<value>.*)$/s;
const ESCAPE = /\\([\\,=])/g;

/** The fields that the API server does not simply read from their path, by apiVersion, kind and field. */
const DERIVED = new Map<string, (object: KubeObject) => unknown>([
  ["v1 Pod spec.hostNetwork", (pod) => valueAt(pod, "spec", "hostNetwork") ?? false],
  ["v1 Node spec.unschedulable", (node) => valueAt(node, "spec", "unschedulable") ?? false],
  ["v1 Event source", (event) => valueAt(event, "source", "component") || event.reportingComponent],
  ["batch/v1 Job status.successful", (job) => valueAt(job, "status", "succeeded") ?? 0],
]);

/**
 * A field selector as the API server reads it. An empty one matches everything. Only a server knows which fields a
 * kind can be selected by, so here any path is read.
 */
export function parseFieldSelector(text: string, flag: string): (object: KubeObject) => boolean {
  const terms = (text.match(TERMS) ?? []).map((term) => {
    const { field = "", operator, value = "" } = TERM.exec(term)?.groups ?? {};
    const refuse = (hint: string) => errorAt(flag, `${JSON.stringify(term)} is not a field selector`, hint);
    // Kubernetes passes over an operator that stands alone.
    if (term === operator) return () => true;
    if (!/^[\w.-]+$/.test(field))
      throw refuse("Write it like status.phase=Running,metadata.name!=web, with no spaces.");
    if (/[\\=]/.test(value.replace(ESCAPE, ""))) throw refuse("In a value, a backslash goes before \\ , and = only.");
    const wanted = value.replace(ESCAPE, "$1");
    return (object: KubeObject) => (fieldOf(object, field) === wanted) !== (operator === "!=");
  });
  return (object) => terms.every((matches) => matches(object));
}

/** Finds a field that may be misspelt. Only saved objects need this, since a server refuses an unknown field. */
export function fieldThatNoneHas(selector: string, objects: readonly KubeObject[]): string | undefined {
  const fields = (selector.match(TERMS) ?? []).flatMap((term) => TERM.exec(term)?.groups?.field || []);
  return fields.find(
    (field) => field !== "metadata.namespace" && objects.every((object) => fieldOf(object, field) === ""),
  );
}

function fieldOf(object: KubeObject, field: string): string {
  const derive = DERIVED.get(`${object.apiVersion} ${object.kind} ${field}`);
  const value = derive ? derive(object) : valueAt(object, ...field.split("."));
  return typeof value === "object" ? "" : String(value ?? "");
}
