import { expect, test } from "bun:test";
import fc from "fast-check";
import { KINDS } from "../../../src/kube/kinds.ts";
import { parseLabelSelector } from "../../../src/kube/label-selector.ts";
import { byName, byOwner } from "../../../src/kube/queries.ts";
import { narrowLists } from "../../../src/source/cluster/narrow-lists.ts";

const OWNER = { kind: "ReplicaSet", metadata: { name: "web" } };
const selecting = (selector) => ({ query: byOwner(KINDS.Pod, OWNER, selector) });
const selectorsOf = (askers) => narrowLists(askers).map((list) => list.labelSelector ?? list.fieldSelector);

test("labels are joined, and names are not", () => {
  expect(selectorsOf(["app=shop,hash=1", "app=shop,hash=2", "tier=db"].map(selecting))).toEqual([
    "app in (shop),hash in (1,2)",
    "tier=db",
  ]);
  const names = ["a", "b"].map((name) => ({ query: byName(KINDS.Pod, "shop", name) }));
  expect(selectorsOf(names)).toEqual(["metadata.name=a", "metadata.name=b"]);
});

test("a joined selector fits in a URL", () => {
  const long = (index) => String(index).padStart(63, "x");
  const selectors = selectorsOf(
    Array.from({ length: 250 }, (_, index) => selecting(`a=${long(index)},b=${long(index)}`)),
  );
  expect(selectors.map((selector) => encodeURIComponent(selector).length < 7000)).toEqual([true, true, true]);
});

test("each lookup has one list, which matches all that the lookup does", () => {
  const term = fc.constantFrom("a=1", "a=2", "b=1", "b=", "a!=1", "!b", "b", "a in (1,2)", "b notin (1,2)");
  const selectors = fc.array(fc.array(term, { minLength: 1, maxLength: 3 }).map(String), { maxLength: 6 });
  const value = fc.constantFrom("", "1", "2", "3");
  const property = fc.property(selectors, fc.record({ a: value, b: value }, { requiredKeys: [] }), (all, labels) => {
    const lists = narrowLists(all.map(selecting));
    const matches = ({ labelSelector }) => parseLabelSelector(labelSelector, "-l")(labels);
    expect(lists.flatMap(({ askers }) => askers)).toHaveLength(all.length);
    for (const list of lists) {
      if (list.askers.some(({ query }) => matches(query.lookup.alone))) expect(matches(list)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
