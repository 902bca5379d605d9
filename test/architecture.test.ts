import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const SRC = join(import.meta.dir, "../src");

/** Each part may import those before it, as far as they are listed. */
const MAY_USE = {
  model: [],
  text: [],
  "clock.ts": [],
  "write-whole.ts": [],
  input: ["model", "text"],
  kube: ["model", "text"],
  lang: ["model", "text", "input", "kube"],
  output: ["model", "text", "clock.ts", "kube"],
  source: ["model", "text", "clock.ts", "write-whole.ts", "input", "kube"],
  rules: ["model", "text", "input", "kube", "lang"],
  goals: ["model", "text", "kube", "lang", "rules"],
  targets: ["model", "text", "input", "kube", "rules", "goals"],
  engine: ["model", "text", "clock.ts", "kube"],
  diagnose: ["model", "text", "clock.ts", "kube", "rules", "engine"],
  run: ["model", "text", "clock.ts", "kube", "engine", "diagnose"],
  suite: ["model", "text", "clock.ts", "input", "kube", "rules", "goals", "targets", "engine", "run"],
  evidence: ["model", "text", "write-whole.ts", "input", "kube", "output"],
  deploy: ["model", "text", "clock.ts", "input", "kube", "suite", "source"],
};

/** Each library, and the one place that may import it. */
const HOMES = {
  "@kubernetes/client-node": "source/connection",
  "@marcbachmann/cel-js": "lang/cel",
  fengari: "lang/lua",
  "js-yaml": "input",
  "@exodus/bytes": "input",
  ws: "source/connection",
  chalk: "output",
  "wrap-ansi": "output",
};

const imports = [...new Bun.Glob("**/*.ts").scanSync(SRC)].flatMap((file) =>
  [...readFileSync(join(SRC, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, what]) => ({
    file,
    what,
  })),
);
const partOf = (file) => file.split("/")[0];

test.each(Object.entries(MAY_USE))("%s imports only what lies below it", (part, allowed) => {
  const strays = imports.filter(({ file, what }) => {
    if (partOf(file) !== part || !what.startsWith(".")) return false;
    return ![part, ...allowed].includes(partOf(relative(SRC, join(SRC, dirname(file), what))));
  });
  expect(strays).toEqual([]);
});

test.each(Object.entries(HOMES))("%s has one home", (library, home) => {
  const users = imports.filter(({ what }) => what === library || what.startsWith(`${library}/`));
  expect(users.length).toBeGreaterThan(0);
  expect(users.filter(({ file }) => !file.startsWith(`${home}/`))).toEqual([]);
});

test("every folder is in the table, and no exported name is defined twice", () => {
  const files = [...new Bun.Glob("**/*.ts").scanSync(SRC)].filter((file) => !file.endsWith(".d.ts"));
  expect(new Set(files.map(partOf))).toEqual(new Set([...Object.keys(MAY_USE), "cli", "main.ts"]));
  const definition = /^export (?:async )?(?:interface|type|class|function\*?|const) (\w+)/gm;
  const names = files.flatMap((file) =>
    [...readFileSync(join(SRC, file), "utf8").matchAll(definition)].map(([, name]) => name),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("what is slow to load is reached only by import()", () => {
  const loaded = new Set(["main.ts", "cli/test/prepare.ts"]);
  for (const file of loaded) {
    const text = file.endsWith(".ts") ? readFileSync(join(SRC, file), "utf8") : "";
    for (const [, what] of text.matchAll(/^(?:import|export) (?!type )[^;]*? from "(\.[^"]+)"/gm))
      loaded.add(join(dirname(file), what));
  }
  expect(loaded).toContain("goals/index.ts");
  expect(
    [...loaded].filter((file) =>
      /^(lang\/(cel|lua)|rules\/(formats|catalog|steps)|output\/live|evidence|goals\/http\/goal|source\/connection\/(websocket|exchange))/.test(
        file,
      ),
    ),
  ).toEqual([]);
});

test("no file imports itself by way of others, even for a type", () => {
  const importsOf = Map.groupBy(
    imports.filter(({ what }) => what.startsWith(".") && what.endsWith(".ts")),
    ({ file }) => file,
  );
  const [circles, done] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const { what } of importsOf.get(file) ?? []) visit(join(dirname(file), what), [...path, file]);
      done.add(file);
    }
  };
  for (const file of importsOf.keys()) visit(file, []);
  expect(circles).toEqual([]);
});
