/** The flags that come from the tables of goals and deployers, so that a new row needs no edit in `cli/`. */

import { type Fields, stringsAt, valueAt } from "../model/fields.ts";
import type { Flag } from "./command.ts";
import { isGiven } from "./values.ts";

type Table<Key extends string> = Readonly<Record<Key, Fields & { readonly flag?: Flag & { readonly name: string } }>>;

function rowsOf<Key extends string>(table: Table<Key>): { key: Key; flag: Flag & { readonly name: string } }[] {
  return (Object.keys(table) as Key[]).flatMap((key) => (table[key].flag ? { key, flag: table[key].flag } : []));
}

/** Any of them that takes a value can be repeated. */
export function flagsFrom<Key extends string>(table: Table<Key>): object {
  return Object.fromEntries(
    rowsOf(table).map(({ flag }) => [flag.name, flag.value ? { ...flag, repeatable: true } : flag]),
  );
}

/** The rows whose flags were given, with their values. */
export function flaggedRows<Key extends string>(
  table: Table<Key>,
  given: object,
): { key: Key; flag: string; values: string[] }[] {
  return rowsOf(table)
    .filter(({ flag }) => isGiven(valueAt(given, flag.name)))
    .map(({ key, flag }) => ({ key, flag: `--${flag.name}`, values: stringsAt(given, flag.name) }));
}
