import { describe, expect, test } from "bun:test";
import { resolve } from "node:path";
import { refusal, scratch } from "../input/support.ts";
import { errors, exists, layerNames, load } from "./support.ts";

const write = scratch();
const manifests = (...entries: string[]) =>
  `spec:\n  manifests:\n${entries.map((entry) => `    - {${entry}}\n`).join("")}`;

describe("order", () => {
  test("without dependsOn, each manifest is a layer", async () => {
    expect(layerNames(await load(manifests("name: b", "name: a, dependsOn: []", "")))).toEqual([["b"], ["a"], [""]]);
  });

  test("with it, layers go by the longest chain, each as written", async () => {
    const text = manifests(
      "name: d, dependsOn: [a, c, c]",
      "name: c, dependsOn: [b]",
      "name: e, dependsOn: [a]",
      "name: a",
      "name: b",
    );
    expect(layerNames(await load(text))).toEqual([["a", "b"], ["c", "e"], ["d"]]);
  });

  test("refuses unknown, ambiguous and circular dependencies", async () => {
    const text = manifests(
      "name: after, dependsOn: [a]",
      "name: a, dependsOn: [b]",
      "name: b, dependsOn: [a, aftre]",
      "name: self, dependsOn: [self, twin]",
      "name: twin",
      "name: twin",
    );
    expect(await errors(text)).toEqual([
      "t.yaml:5: dependsOn goes in a circle: b -> a -> b",
      't.yaml:5: dependsOn names no manifest: "aftre"',
      "t.yaml:6: dependsOn goes in a circle: self -> self",
      't.yaml:6: several manifests are named "twin"',
    ]);
  });
});

describe("selection", () => {
  const text = `${manifests("name: db, tags: [data]", "name: api, tags: [web, 1], dependsOn: [db]", "name: cron")}  tests: [${exists("last")}]`;

  test.each([
    [{ tags: ["data", "1"] }, [["db"], ["api"]], 1],
    [{ tags: ["web"] }, [["api"]], 1],
    [{ manifests: ["api", "cron"] }, [["cron"], ["api"]], 0],
    [{ tags: ["web"], manifests: ["db"] }, [], 0],
  ])("%j", async (options, layers, lastTests) => {
    const suite = await load(text, options);
    expect(layerNames(suite)).toEqual(layers);
    expect(suite.tests).toHaveLength(lastTests);
  });

  test("refuses an unknown tag or manifest", async () => {
    expect(await refusal(() => load(text, { tags: ["date"] }))).toBe(
      '--tags: no manifest has the tag "date" [Did you mean data?]',
    );
    expect(await refusal(() => load(text, { manifests: ["x"] }))).toEndWith("[Choose from db, api, cron.]");
  });
});

describe("includes", () => {
  test("are replaced by their manifests, with paths from the root file", async () => {
    const directory = write({
      "sub/a.yaml": `${manifests(`name: "a-{{ .Environment }}", type: kustomize, path: ./k, tests: [${exists("a")}]`)}  tests: [1]`,
      "b.yaml": Buffer.from(`\uFEFF${manifests("name: b, dependsOn: [a-dev]")}`, "utf16le"),
      "off.yaml": "{{ if eq .Environment `prod` }}spec: 1{{ end }}",
    });
    const entry = "name: all, tests: [1], includes: [{path: sub/a.yaml}, {path: off.yaml}, {path: /b.yaml}]";
    const text = `${manifests("name: first", entry)}  environments: {dev: {}}`;
    const suite = await load(text, { name: `${directory}/t.yaml`, environment: "dev" });
    expect(layerNames(suite)).toEqual([["first", "a-dev"], ["b"]]);
    expect(suite.layers[0]?.[1]).toMatchObject({
      path: `${directory}/k`,
      tests: [{ location: { file: `${directory}/sub/a.yaml`, line: 3 } }],
    });
    expect(suite.tests).toEqual([]);
    expect(suite.warnings).toEqual([
      expect.stringContaining("t.yaml:4: tests beside includes do not run"),
      expect.stringContaining("a.yaml:4: an included file's spec.tests do not run"),
    ]);
  });

  test("their mistakes are told together, each in its own file", async () => {
    const directory = write({ "a.yaml": manifests("includes: [{path: a.yaml}]"), "b.yaml": "\na: b: c" });
    const text = manifests("includes: [{path: a.yaml}, {path: b.yaml}]", "includes: [{path: none.yaml}, c.yaml, {}]");
    const said = await errors(text, { name: `${directory}/t.yaml` });
    expect(said.map((line) => line.replaceAll(`${directory}/`, ""))).toEqual([
      "a.yaml:3: an included file cannot have includes",
      "b.yaml:2: not valid YAML or JSON: bad indentation of a mapping entry",
      "t.yaml:4: none.yaml: no such file or directory",
      "t.yaml:4: an entry of includes must be a mapping",
      "t.yaml:4: path is missing",
    ]);
  });

  test("count together toward the size limit", async () => {
    const directory = write({ "a.yaml": `#${"x".repeat(2 ** 22)}` });
    const text = manifests(`includes: [${"{path: a.yaml},".repeat(1000)}]`);
    expect(await refusal(() => load(text, { name: `${directory}/t.yaml` }))).toContain("over the limit of 64 MiB");
  });

  test("one named - is a file, not stdin", async () => {
    expect(await errors(manifests('includes: [{path: "-"}]'))).toEqual(["t.yaml:3: ./-: no such file or directory"]);
  });
});

describe("what only applying reads", () => {
  test("is given", async () => {
    const suite = await load(manifests("name: a, type: kustomize, path: ../k, kustomize: {defaultNamespace: shop}"));
    const location = { file: "t.yaml", line: 3 };
    expect(suite.layers).toEqual([
      [
        {
          location,
          tags: [],
          dependsOn: [],
          name: "a",
          type: "kustomize",
          path: resolve("../k"),
          defaultNamespace: "shop",
          tests: [],
          unappliable: [],
        },
      ],
    ]);
  });

  test("keeps its mistakes for --apply", async () => {
    const suite = await load(manifests('path: {{ tfstate "a" "b" }}, kustomize: {defaultNamespace: {{ .Other }} }'));
    const [manifest] = suite.layers.flat();
    expect(manifest).toMatchObject({ type: "", path: "", defaultNamespace: undefined });
    expect(manifest?.unappliable?.map(({ place, message }) => `${place}: ${message}`)).toEqual([
      "t.yaml:3: type is missing",
      "t.yaml:3: cannot evaluate the template action {{ tfstate … … }}",
      "t.yaml:3: cannot evaluate the template action {{ .Other }}",
    ]);
  });
});
