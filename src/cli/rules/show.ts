import type { NamedKind } from "../../kube/kinds.ts";
import { conventionalKind, groupKindOf, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { isWildcard, resolveType } from "../../kube/type-names.ts";
import type { CheckOutput, GroupKind, Kind, Source, View } from "../../model/index.ts";
import { groupBy, InputError, unread } from "../../model/index.ts";
import { sanitize } from "../../output/sanitize.ts";
import { joinLines } from "../../output/style.ts";
import { catalogEntries } from "../../rules/catalog/index.ts";
import { parseGroupKind } from "../../rules/definitions.ts";
import { BUILT_IN_KINDS } from "../../rules/kinds/index.ts";
import { HEALTHY, YOKE } from "../../rules/policies.ts";
import { chooseRule } from "../../rules/policy.ts";
import { evaluateOnce } from "../../run/run.ts";
import { SavedObjects } from "../../source/saved.ts";
import { nearest } from "../../text/nearest.ts";
import type { Host } from "../command.ts";
import type { ConnectionValues, DefinitionValues } from "../common-flags.ts";
import { openDefinitions } from "../definitions.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { EXIT_CODES } from "../reporting.ts";
import { listRules } from "./list.ts";

type RulesValues = ConnectionValues & DefinitionValues & { readonly "for-ready"?: boolean };

/** How long the cluster may take to resolve a type, or to list its definitions. */
const READ_MS = 10_000;

function kindOf({ group, kind }: GroupKind): NamedKind {
  return conventionalKind({ apiVersion: `${group}/`, kind });
}

/** The kinds that can be named with no cluster to ask: the well-known ones, and those that have a rule of their own. */
function knownKinds(keys: Iterable<string>): NamedKind[] {
  const exact = [...keys].map(parseGroupKind).filter((type) => !isWildcard(type));
  return [...WELL_KNOWN_KINDS, ...exact.map(kindOf)];
}

/** Every kind that the name could mean. A `Kind.group` means just that, known or not. */
function candidatesFor(type: string, kinds: readonly NamedKind[]): Kind[] {
  const matches = groupBy(
    kinds.filter((kind) => resolveType(type, [kind]).length > 0),
    groupKindOf,
  ).map(([kind]) => kind);
  if (matches[0] && WELL_KNOWN_KINDS.includes(matches[0])) return [matches[0]];
  return matches.length === 0 && /^[A-Z]\w*\..+\./.test(type) ? [kindOf(parseGroupKind(type))] : matches;
}

/** Reads once through a view. Undefined if there is no answer in time. */
async function readOnce<T>(read: (view: View) => T, source: Source, { clock, signal }: Host): Promise<T | undefined> {
  let answer: T | undefined;
  const evaluate = (view: View): CheckOutput => {
    answer = read(view);
    return {};
  };
  const { isPartial } = await evaluateOnce([{ id: "rules", evaluate }], clock.now() + READ_MS, {
    source,
    clock,
    signal,
  });
  return isPartial ? undefined : answer;
}

export async function showRules(type: string | undefined, flags: RulesValues, host: Host): Promise<number> {
  const files = new Files(host);
  const warn = (text: string): unknown => host.stderr.write(`${sanitize(text.trimEnd())}\n`);
  const open = async (): Promise<Source> =>
    (await openSource({ ...flags, v: undefined }, host, files, warn, () => false)).source;
  const source = await openDefinitions(flags, files);
  // Most questions need no cluster, and must work without a kubeconfig.
  const cluster = flags["load-custom-readiness"] ? await open() : undefined;
  const nothing = new SavedObjects([], "", "");
  const definitions = await readOnce(source, cluster ?? nothing, host);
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
    return print((await readOnce(words, nothing, host))?.split("\n") ?? []);
  };

  const known = knownKinds([
    ...BUILT_IN_KINDS.map(({ kind }) => groupKindOf(kind)),
    ...definitions.value.byKey.keys(),
    ...catalogEntries().keys(),
  ]);
  const candidates = candidatesFor(type, known);
  if (candidates[0] && candidates.length === 1) return describe(candidates[0]);
  // A short name, or one that several groups have, means what it means to the cluster.
  const asked = cluster ?? (await open().catch(() => undefined));
  const served = asked && (await readOnce((view) => view.kinds(type), asked, host));
  if (served?.state === "known" && served.value[0] && served.value.length === 1) return describe(served.value[0]);
  if (candidates.length > 0) {
    throw new InputError({
      message: `"${type}" can mean several kinds`,
      hint: `Give one of ${candidates.map(groupKindOf).join(", ")}.`,
    });
  }
  const near = nearest(
    type,
    known.flatMap(({ singular, plural }) => [singular, plural]),
  );
  const hint = near ? `Did you mean ${near}?` : "Write it as Kind.group, as in Certificate.cert-manager.io.";
  throw new InputError({ message: `no kind is known as "${type}"`, hint });
}
