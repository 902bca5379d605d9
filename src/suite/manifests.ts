import { dirname, join, resolve } from "node:path";
import type { Field } from "../input/field.ts";
import type { Findings } from "../input/findings.ts";
import { readText } from "../input/text.ts";
import { InputError, LIMITS, SIZE_LIMIT } from "../model/index.ts";
import { suggest } from "../text/suggest.ts";
import { readSpec, type Spec } from "./file.ts";
import type { Manifest, Test } from "./suite.ts";
import type { TemplateData } from "./template/evaluate.ts";

const MANIFEST_KEYS = [
  "name",
  "includes",
  "type",
  "path",
  "kustomize",
  "tags",
  "dependsOn",
  "tests",
  // Only Tazuna reads these. They are listed so that they are not reported as typos.
  "description",
  "genesisSecret",
  "helmfile",
  "oras",
] as const;

type ManifestFields = Record<(typeof MANIFEST_KEYS)[number], Field>;

interface ManifestContext {
  readonly rootFile: string;
  readonly data: TemplateData;
  readonly findings: Findings;
  readTests(list: Field, manifest?: string): Test[];
}

/** `spec.manifests`, with each entry that has `includes` replaced by the manifests of those files. */
export async function readManifests(list: Field, context: ManifestContext): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  const budget = { characters: LIMITS.inputBytes };
  for (const [entry, fields] of manifestsOf(list)) {
    if (fields.includes.empty) {
      manifests.push(readManifest(entry, fields, context));
      continue;
    }
    if (!fields.tests.empty) fields.tests.warn("tests beside includes do not run. Move them to an included manifest.");
    for (const include of fields.includes.list()) {
      const spec = await readIncluded(include, context, budget);
      if (spec === undefined) continue;
      if (!spec.tests.empty) spec.tests.warn("an included file's spec.tests do not run. Move them to the root file.");
      for (const [inner, innerFields] of manifestsOf(spec.manifests)) {
        if (innerFields.includes.empty) manifests.push(readManifest(inner, innerFields, context));
        else innerFields.includes.refuse("an included file cannot have includes", "Include both from the root file.");
      }
    }
  }
  return manifests;
}

function* manifestsOf(list: Field): Generator<[Field, ManifestFields]> {
  for (const entry of list.list()) {
    const fields = entry.mapping(MANIFEST_KEYS, "near miss");
    if (fields) yield [entry, fields];
  }
}

async function readIncluded(
  include: Field,
  context: ManifestContext,
  budget: { characters: number },
): Promise<Spec | undefined> {
  const hint = "Write `- path: FILE`.";
  const path = include.required(hint)?.mapping(["path"], "near miss")?.path.required(hint)?.text();
  if (path === undefined || budget.characters < 0) return undefined;
  // The name `-` would be stdin.
  const name = join(dirname(context.rootFile), path).replace(/^-$/, "./-");
  try {
    const { text } = await readText(name);
    budget.characters -= text.length;
    if (budget.characters >= 0) return readSpec({ name, text }, context.data, context.findings);
    return include.refuse(`the included files are over the limit of ${SIZE_LIMIT}`, "Split the suite.");
  } catch (error) {
    const unread = error instanceof InputError && error.mistakes.find(({ place }) => place === name);
    if (!unread) return context.findings.absorb(error, include.location);
    return include.refuse(`${name}: ${unread.message}`, "An include names a file, relative to the root file.");
  }
}

function readManifest(entry: Field, fields: ManifestFields, context: ManifestContext): Manifest {
  // Tests run without the fields that say how to apply it, so their mistakes are reported only under `--apply`.
  const forApply = context.findings.aside();
  const type = fields.type.reportingTo(forApply).required("Write it like `type: kustomize`.")?.text() ?? "";
  const path = fields.path.reportingTo(forApply).required("Give it relative to the root file.")?.text();
  const kustomize = fields.kustomize.reportingTo(forApply).mapping(["defaultNamespace"], "near miss");
  const name = fields.name.text() ?? "";
  return {
    location: entry.location,
    name,
    type,
    path: path === undefined ? "" : resolve(join(dirname(context.rootFile), path)),
    defaultNamespace: kustomize?.defaultNamespace.text() || undefined,
    unappliable: forApply.mistakes,
    tests: context.readTests(fields.tests, name || undefined),
    tags: fields.tags.list().flatMap((tag) => tag.text() ?? []),
    dependsOn: fields.dependsOn.list().flatMap((dependency) => {
      const name = dependency.required("Name a manifest.")?.text();
      return name === undefined ? [] : { name, location: dependency.location };
    }),
  };
}

export interface ManifestFilter {
  readonly tags: readonly string[];
  readonly manifests: readonly string[];
}

/** The manifests that `--tags` and `--manifest` leave. A word that matches none is a mistake. */
export function selectManifests(
  all: readonly Manifest[],
  { tags, manifests }: ManifestFilter,
  findings: Findings,
): Manifest[] {
  const refuseUnknown = (flag: string, what: string, wanted: readonly string[], known: readonly string[]): void => {
    for (const word of wanted.filter((candidate) => !known.includes(candidate))) {
      const hint = suggest(word, [...new Set(known)]);
      findings.add({ place: flag, message: `no manifest has the ${what} ${JSON.stringify(word)}`, hint });
    }
  };
  const [knownTags, knownNames] = [all.flatMap((each) => each.tags), all.flatMap(({ name }) => name || [])];
  refuseUnknown("--tags", "tag", tags, knownTags);
  refuseUnknown("--manifest", "name", manifests, knownNames);
  return all
    .filter((each) => tags.length === 0 || each.tags.some((tag) => tags.includes(tag)))
    .filter(({ name }) => manifests.length === 0 || manifests.includes(name));
}
