/** Runs the cases that stand beside each file of the catalog. docs/catalog.md describes them. */
import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocuments } from "../../src/input/yaml.ts";
import { catalogEntries, describeEntry, findInCatalog } from "../../src/rules/catalog/index.ts";
import { mergeDefinitions, parseGroupKind } from "../../src/rules/definitions.ts";
import { readDefinitionFile } from "../../src/rules/formats/index.ts";
import { builtInKind } from "../../src/rules/kinds/index.ts";
import { statusOf, viewOf } from "./support.ts";

const DIRECTORY = join(import.meta.dir, "../../src/rules/catalog");
const NAMES = readdirSync(DIRECTORY).filter((name) => /(?<!\.cases)\.yaml$/.test(name));
const fileOf = (name) => ({ name, text: readFileSync(join(DIRECTORY, name), "utf8") });
const load = (file) => mergeDefinitions(readDefinitionFile(file, {}), {});
const answerIn = ({ state, reason, missing }) =>
  reason === "Degraded" ? "degraded" : state.replace("passed", missing ? "excused" : "ready");

test("every file is in the binary, and no key is in two", () => {
  expect(new Set([...catalogEntries().values()].map(({ text }) => text))).toEqual(
    new Set(NAMES.map((name) => fileOf(name).text)),
  );
  const keys = NAMES.flatMap((name) => [...load(fileOf(name)).byKey.keys()]);
  expect(keys.toSorted()).toEqual([...catalogEntries().keys()].sort());
  expect(keys.filter((key) => builtInKind(parseGroupKind(key))?.readyWhen)).toEqual([]);
});

test("every exact key is found without parsing the other files", () => {
  const exact = [...catalogEntries().keys()].filter((key) => !/^_|\*/.test(key));
  expect(exact.filter((key) => findInCatalog(parseGroupKind(key))?.key !== key)).toEqual([]);
});

test("the docs list every project", () => {
  const page = readFileSync(join(DIRECTORY, "../../../docs/catalog.md"), "utf8");
  expect(NAMES.filter((name) => !page.includes(`catalog/${name})`))).toEqual([]);
});

describe.each(NAMES)("%s", (name) => {
  const file = fileOf(name);
  const casesName = name.replace(".yaml", ".cases.yaml");
  const groups = existsSync(join(DIRECTORY, casesName)) ? parseDocuments(fileOf(casesName))[0].value : [];
  const cases = groups.flatMap(({ kinds, cases }) => kinds.flatMap((key) => cases.map((each) => ({ key, ...each }))));
  const objectOf = ({ key, metadata, spec, status }) => {
    const { group, kind } = parseGroupKind(key);
    return {
      apiVersion: group ? `${group}/v1` : "v1",
      kind,
      metadata: { name: "x", namespace: "shop", generation: 2, ...metadata },
      spec,
      status,
    };
  };

  test("loads with no warning, and names its sources", () => {
    expect(load(file).warnings).toEqual([]);
    expect(parseDocuments(file)[0].value.sources.length).toBeGreaterThan(0);
  });

  test("has the four cases for each kind that has a status", () => {
    const covered = groups.flatMap(({ kinds, cases, reportsGeneration = true }) =>
      kinds.flatMap((key) =>
        [...cases.map((each) => each.name), ...(reportsGeneration ? [] : ["stale"])].map(
          (each) => `${findInCatalog(parseGroupKind(key))?.key}: ${each}`,
        ),
      ),
    );
    const wanted = [...load(file).byKey.keys()]
      .filter((key) => catalogEntries().get(key).form !== "withoutStatus")
      .flatMap((key) => ["healthy", "no status yet", "stale", "broken"].map((each) => `${key}: ${each}`));
    expect(wanted.filter((each) => !covered.includes(each))).toEqual([]);
  });

  test("gives each case its answer", () => {
    const wrong = cases.flatMap((each) => {
      const status = statusOf(objectOf(each), { healthy: true, beside: each.beside });
      const isRight =
        answerIn(status) === each.is &&
        status.message.includes(each.says ?? "") &&
        !status.message.includes("cannot be evaluated");
      return isRight && status.rule === "catalog"
        ? []
        : `${each.key}, ${each.name}: ${answerIn(status)}: ${status.message}`;
    });
    expect(wrong).toEqual([]);
  });

  test("gives the same answers once its rules are printed and loaded", () => {
    for (const {
      kinds: [key],
    } of groups) {
      const text = describeEntry(findInCatalog(parseGroupKind(key)), key);
      const [{ judge }] = [...load({ name: "printed.yaml", text }).byKey.values()];
      const own = cases.filter((each) => each.key === key);
      expect(own.map((each) => answerIn(judge(objectOf(each), viewOf(each.beside ?? []))))).toEqual(
        own.map((each) => each.is),
      );
    }
  });
});
