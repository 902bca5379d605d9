import { expect, test } from "bun:test";
import { compileCondition } from "../../../src/lang/cel/condition.ts";
import samples from "./fixtures/cel.json";

const read = (source, object = samples.object) => compileCondition(source).valuesRead(object);

const CONDITIONS =
  'object.status.conditions = [{type: "Progressing", status: "True"}, {type: "Available", status: "True"}]';

test.each([
  ["true", []],
  [
    "object.status.x == object.spec.replicas && object.spec.replicas > 0",
    ["object.status.x is absent", "object.spec.replicas = 3"],
  ],
  ["object.nope.a.b == 1", ["object.nope is absent"]],
  ["object.spec.nul.a == 1", ["object.spec.nul = null"]],
  ["has(object.status) && object.status.phase == 'x'", ['object.status.phase = "Running"']],
  ["object.?status.?phase.orValue('') == 'x'", ['object.status.phase = "Running"']],
  [
    "object.metadata.labels['app.kubernetes.io/name'] == ''",
    ['object.metadata.labels["app.kubernetes.io/name"] = "web"'],
  ],
  ["'x' in object.metadata.labels", ['object.metadata.labels = {app: "web", "app.kubernetes.io/name": "web"}']],
  ["size(object.spec.empty) > 0", ["object.spec.empty = []"]],
  ["has(object.status.loadBalancer.ingress[0].ip)", ['object.status.loadBalancer.ingress[0].ip = "10.0.0.1"']],
  ["object.status.conditions[2].type == ''", ["object.status.conditions[2] is absent"]],
  ["object.metadata.constructor == ''", ["object.metadata.constructor is absent"]],
  ["cel.bind(s, object.status, s.replicas == 1)", ["object.status.replicas = 3"]],
  ["[{'kind': 1}].all(object, object.kind == 1)", []],
  ["object.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')", [CONDITIONS]],
  ["object.status.conditions.filter(a, a.type == 'Ready').all(b, b.status == 'True')", [CONDITIONS]],
  ["object.status.conditions.filter(c, c.type == 'Ready')[0].status == 'True'", [CONDITIONS]],
  ["object.?status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')", [CONDITIONS]],
  [
    "object.spec.template.spec.containers.all(c, c.ports.all(p, p.containerPort == object.spec.replicas))",
    [
      "object.spec.template.spec.containers = [{ports: [{containerPort: 80}]}, {ports: (absent)}]",
      "object.spec.replicas = 3",
    ],
  ],
])("%s", (source, lines) => expect(read(source)).toEqual(lines));

test("the lines are few, short and free of line breaks", () => {
  const big = {
    text: "a\n".repeat(1e5),
    list: Array(1e5).fill(7),
    deep: JSON.parse("[".repeat(999) + "]".repeat(999)),
  };
  const others = [...Array(20).keys()].map((n) => `object.f${n}`);
  const lines = read(`[object.text, object.list, object.deep, ${others}] == []`, { ...samples.object, ...big });
  expect(lines).toHaveLength(11);
  expect(lines[1]).toMatch(/^object.list = \[7, 7, .*… 99\d+ more\]$/);
  expect(lines[10]).toBe("and 13 more fields");
  for (const line of lines) expect(line).toMatch(/^.{1,300}$/);
});
