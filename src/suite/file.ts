import { Field } from "../input/field.ts";
import type { Findings } from "../input/findings.ts";
import type { Document } from "../input/lines.ts";
import type { TextFile } from "../input/text.ts";
import { parseDocumentsWithLines } from "../input/yaml.ts";
import { InputError, mistakesIn } from "../model/index.ts";
import type { TemplateData } from "./template/evaluate.ts";
import { type Rendered, render } from "./template/render.ts";

const SPEC_KEYS = [
  "manifests",
  "tests",
  "context_matches",
  "context_match_mode",
  "environments",
  // Only Tazuna reads these. They are listed so that they are not reported as typos.
  "minimumSupportedTazunaVersion",
  "providers",
  "tfstates",
] as const;
/** The keys of `spec` are listed here too, to warn when one is written at the top level. */
const ROOT_KEYS = ["apiVersion", "kind", "spec", ...SPEC_KEYS] as const;

export type Spec = Record<(typeof SPEC_KEYS)[number], Field>;

/** Renders and parses one file, the root or an included one. Undefined if it is empty or is no tazuna.yaml. */
export function readSpec(file: TextFile, data: TemplateData, findings: Findings): Spec | undefined {
  const rendered = render(file, data);
  const [document, second] = parseRendered(file.name, rendered);
  if (document === undefined) return undefined;
  if (second) findings.warn({ file: file.name, line: second.line }, "only the first document is read, as in Tazuna.");

  const origin = { file: file.name, findings, fill: rendered.fill };
  const root = new Field("the file", document.value, document, origin).mapping(ROOT_KEYS, "near miss");
  if (root === undefined) return undefined;
  const isTazuna = [isAbsentOr(root.apiVersion, "tazuna.pepabo.com/v1"), isAbsentOr(root.kind, "Tazuna")];
  if (isTazuna.includes(false)) return undefined;

  // A file with no spec may hold its tests at the top.
  const specField = root.spec.absent ? new Field("spec", {}, { line: document.line }, origin) : root.spec;
  const spec = specField.mapping(SPEC_KEYS, "near miss");
  if (spec && root.spec.absent) spec.tests = root.tests;
  for (const key of SPEC_KEYS) {
    if (!root[key].empty && root[key] !== spec?.[key]) root[key].warn(`${key} is outside spec, and is ignored.`);
  }
  return spec;
}

function isAbsentOr(field: Field, wanted: string): boolean {
  const text = field.text();
  if (!text || text === wanted) return true;
  field.refuse(`${field.name} must be ${wanted}`, "Correct it or leave it out. Kubernetes manifests go to `wait -f`.");
  return false;
}

function parseRendered(name: string, { text, lineAt, fill }: Rendered): Document[] {
  try {
    return parseDocumentsWithLines({ name, text }, lineAt);
  } catch (error) {
    // An action at the start of a line stands for keys or entries, and is the likely cause.
    const causes = text.match(/^ *\uE000.*/gm)?.flatMap((line) => fill(line).mistake ?? []) ?? [];
    throw new InputError([...causes, ...mistakesIn(error, name)]);
  }
}
