/** What the catalog and its page claim about each rule has to match the recordings that there are. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listRules } from "../../src/cli/rules/show.ts";
import { groupKindOf } from "../../src/kube/kinds.ts";
import { catalogEntries, findInCatalog } from "../../src/rules/catalog/index.ts";
import { parseGroupKind } from "../../src/rules/definitions.ts";
import { RECORDINGS } from "./recordings.ts";

const PROJECTS = [...new Set([...catalogEntries().values()].map(({ document }) => document.value))];

test("`rules` calls a kind proven exactly when there is a recording of it, and gives that version", () => {
  const recorded = RECORDINGS.flatMap(({ target, version }) => {
    const entry = findInCatalog(parseGroupKind(groupKindOf(target)));
    return entry ? `${entry.key} ${version}` : [];
  });
  const proven = listRules({ byKey: new Map() }).flatMap(
    (row) => /^(\S+) .*, proven by a recording of (.*)/.exec(row)?.slice(1).join(" ") ?? [],
  );
  expect(new Set(proven)).toEqual(new Set(recorded));
});

test("`rules` gives the version that was read for any other kind", () => {
  expect(listRules({ byKey: new Map() })).toContainEqual(
    expect.stringMatching(/^Issuer.cert-manager.io +catalog +cert-manager, read from source at \w/),
  );
  expect(PROJECTS.filter(({ readAt }) => typeof readAt !== "string").map(({ project }) => project)).toEqual([]);
});

test("the catalog's page has the same versions", () => {
  const page = readFileSync(join(import.meta.dir, "../../docs/catalog.md"), "utf8");
  const rows = page.replaceAll(/\]\(.*?\)/g, "]").split("\n");
  const wanted = PROJECTS.map(({ project, readAt, recordedAt = {} }) => {
    const proven = Object.entries(recordedAt).map(([key, version]) => `${parseGroupKind(key).kind}, at ${version} `);
    return `| [${project}] | ${readAt} | ${proven.join("and ")}|`;
  });
  expect(wanted.filter((row) => !rows.includes(row))).toEqual([]);
});
