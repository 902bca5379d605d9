import { conventionalKind, groupKindOf, type NamedKind, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { isWildcard, resolveType } from "../../kube/type-names.ts";
import { stringAt } from "../../model/fields.ts";
import { type GroupKind, InputError, type Kind, type Source, uniqueBy, unread, type View } from "../../model/index.ts";
import { sanitize } from "../../output/sanitize.ts";
import { joinLines } from "../../output/style.ts";
import { type CatalogEntry, catalogEntries } from "../../rules/catalog/index.ts";
import { type Definitions, parseGroupKind } from "../../rules/definitions.ts";
import { BUILT_IN_KINDS } from "../../rules/kinds/index.ts";
import { HEALTHY, YOKE } from "../../rules/policies.ts";
import { chooseRule } from "../../rules/policy.ts";
import { readOnce } from "../../run/run.ts";
import { SavedObjects } from "../../source/saved.ts";
import { didYouMean } from "../../text/suggest.ts";
import type { Host } from "../command.ts";
import type { ConnectionValues, DefinitionValues } from "../common-flags.ts";
import { openDefinitions } from "../definitions.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { EXIT_CODES } from "../reporting.ts";

type RulesValues = ConnectionValues & DefinitionValues & { readonly "for-ready"?: boolean };

/** How long the cluster may take to resolve a type, or to list its definitions. */
const READ_MS = 10_000;

function kindOf({ group, kind }: GroupKind): NamedKind {
  return conventionalKind({ apiVersion: `${group}/`, kind });
}

/** Every kind that the name could mean. A `Kind.group` means just that, known or not. */
function candidatesFor(type: string, kinds: readonly NamedKind[]): Kind[] {
  const named = kinds.filter((kind) => resolveType(type, [kind]).length > 0);
  const matches = uniqueBy(named, groupKindOf);
  if (matches[0] && WELL_KNOWN_KINDS.includes(matches[0])) return [matches[0]];
  return matches.length === 0 && /^[A-Z]\w*\..+\./.test(type) ? [kindOf(parseGroupKind(type))] : matches;
}

export async function showRules(type: string | undefined, flags: RulesValues, host: Host): Promise<number> {
  const files = new Files(host);
  const warn = (text: string): unknown => host.stderr.write(`${sanitize(text.trimEnd())}\n`);
  const open = async (): Promise<Source> => (await openSource(flags, host, files, warn)).source;
  const source = await openDefinitions(flags, files);
  // Most questions need no cluster, and must work without a kubeconfig.
  const cluster = flags["load-custom-readiness"] ? await open() : undefined;
  const nothing = new SavedObjects([], "", "");
  const read = <T>(from: Source, reader: (view: View) => T) => readOnce(reader, { ...host, source: from }, READ_MS);
  const definitions = await read(cluster ?? nothing, source);
  if (definitions?.state !== "known") {
    warn(`error: ${definitions ? unread(definitions).message : "the cluster did not list its definitions in time"}`);
    return EXIT_CODES.error;
  }
  for (const warning of definitions.value.warnings) warn(`warning: ${warning}`);
  const print = (lines: readonly string[]): number => {
    host.stdout.write(joinLines(lines.map(sanitize)));
    return EXIT_CODES.passed;
  };
  if (type === undefined) return print(listRules(definitions.value));
  const describe = async (kind: Kind): Promise<number> => {
    const policy = flags["for-ready"] ? YOKE : HEALTHY;
    const words = (view: View): string => chooseRule(policy, { view, kind, definitions: () => definitions }).describe();
    return print((await read(nothing, words))?.split("\n") ?? []);
  };

  // With no cluster to ask, the kinds that can be named are the well-known ones and those with a rule of their own.
  const keys = [...definitions.value.byKey.keys(), ...catalogEntries().keys()];
  const ruled = [
    ...BUILT_IN_KINDS.map(({ kind }) => kind),
    ...keys.map(parseGroupKind).filter((key) => !isWildcard(key)),
  ];
  const known = [...WELL_KNOWN_KINDS, ...ruled.map(kindOf)];
  const candidates = candidatesFor(type, known);
  if (candidates[0] && candidates.length === 1) return describe(candidates[0]);
  // A short name, or one that several groups have, means what it means to the cluster.
  const asked = cluster ?? (await open().catch(() => undefined));
  const served = asked && (await read(asked, (view) => view.kinds(type)));
  if (served?.state === "known" && served.value[0] && served.value.length === 1) return describe(served.value[0]);
  const several = `Give one of ${candidates.map(groupKindOf).join(", ")}.`;
  if (candidates.length > 0) throw new InputError({ message: `"${type}" can mean several kinds`, hint: several });
  const names = known.flatMap(({ singular, plural }) => [singular, plural]);
  const hint = didYouMean(type, names) ?? "Write it as Kind.group, as in Certificate.cert-manager.io.";
  throw new InputError({ message: `no kind is known as "${type}"`, hint });
}

const FORM_NAMES = { steps: "catalog", byConvention: "convention", withoutStatus: "no status" } as const;

function evidenceFor({ key, document: { value } }: CatalogEntry): string {
  const version = stringAt(value, "recordedAt", key);
  return version ? `proven by a recording of ${version}` : `read from source at ${stringAt(value, "readAt")}`;
}

export function listRules({ byKey }: Definitions): string[] {
  const rows = [
    ["KIND", "RULE", "FROM"],
    ...BUILT_IN_KINDS.flatMap(({ kind, status, health }) =>
      status || health ? [[groupKindOf(kind), "builtin", kind.group === "yoke.cd" ? "Yoke" : "Kubernetes"]] : [],
    ),
    ...[...byKey.values()].map(({ key, source }) => [key, "definition", source]),
    ...[...catalogEntries().values()]
      .filter(({ key }) => !byKey.has(key))
      .map((entry) => [entry.key, FORM_NAMES[entry.form], `${entry.project}, ${evidenceFor(entry)}`]),
  ];
  const width = Math.max(...rows.map(([key = ""]) => key.length));
  return rows.map(
    ([key = "", rule = "", from]) => `${key.padEnd(width)}   ${rule.padEnd("convention".length)}   ${from}`,
  );
}
