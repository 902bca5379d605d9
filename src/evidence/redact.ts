/** Evidence is uploaded where many can read it, so it leaves out the places in which secrets are kept. */

import { CREDENTIAL_NAME, HIDDEN_TEXT, isSecret, withoutCredentials, withoutSecrets } from "../kube/secrets.ts";
import { onlyWriteTimes } from "../kube/write-times.ts";
import { isFields, parseJson, stringAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

/** These go by the field's name alone, since custom resources embed containers, manifests and Helm's values. */
const SETTINGS =
  "data|stringData|binaryData|\\w*env(?:s|Vars|Variables|ironment)?|command|\\w*args|\\w*credentials|\\w*headers|values(?:Object)?|parameters|substitute|input";
const CREDENTIAL_FIELD = `\\w*(?:${CREDENTIAL_NAME})`;
const HOLDS_SETTINGS = new RegExp(`^(${SETTINGS})$`, "i");
const IS_CREDENTIAL = new RegExp(`(${CREDENTIAL_NAME})s?$`, "i");
/** A path to such a field, or its name in JSON or CEL, and then all from the next quotation on. */
const QUOTES_SETTINGS = new RegExp(
  `((?:(?:\\.|\\[["'])(?:${SETTINGS}|${CREDENTIAL_FIELD}|value|annotations)\\b|\\b(?:${SETTINGS}|${CREDENTIAL_FIELD})(?=\\.\\w|\\[|\\\\*":|: (?:wanted|[[{"])))[^"'{…]*)(["'{…].*)?`,
  "is",
);
/** These stay as they are, since objects are found and judged by them. A label may well be called `env`. */
const IDENTIFIES = /^(apiVersion|kind|name|namespace|uid|image|type|state|reason|phase|rule)$/;
const SELECTS = /^(labels|matchLabels|matchExpressions|selector|openAPIV3Schema)$/;
/** Tools keep copies of the object in annotations, as JSON or compressed, and checksums of its Secrets. */
const MAY_BE_COPY = /\{|.{60}/s;
/** A shorter value of `--var`, such as `3` or `true`, would be found in all sorts of text. */
const SHORTEST_VARIABLE = 6;

export class Redactor {
  readonly #variables: readonly string[];

  /** `variables` are the values of `--var`. */
  constructor(variables: readonly string[]) {
    this.#variables = variables
      .filter((value) => value.length >= SHORTEST_VARIABLE)
      .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
      .sort((a, b) => b.length - a.length);
  }

  object(object: KubeObject): KubeObject {
    const { apiVersion, kind, metadata: _, ...rest } = object;
    const metadata = { ...object.metadata, managedFields: onlyWriteTimes(object) };
    return this.value({ apiVersion, kind, metadata, ...(isSecret(object) ? {} : rest) });
  }

  /** A copy of plain data, of the same shape. `key` is the name of the field that holds it. */
  value<T>(value: T, key = ""): T {
    return this.#copy(value, key, false) as T;
  }

  text(text: string): string {
    return this.#variables.reduce((rest, variable) => rest.replaceAll(variable, HIDDEN_TEXT), withoutCredentials(text));
  }

  #copy(value: unknown, key: string, isSetting: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#item(item, key, isSetting));
    if (isFields(value)) {
      const fields = Object.entries(value).map(([name, field]) => {
        if (key === "annotations" && MAY_BE_COPY.test(String(field))) return [name, HIDDEN_TEXT];
        // The result of an HTTP test may have a URL for its name.
        const stays = typeof field === "string" ? IDENTIFIES.test(name) && !field.includes("://") : SELECTS.test(name);
        if (stays && !isSetting) return [name, field];
        // In a list of names and values, the name says what the value is.
        const isCredential = name === "value" && IS_CREDENTIAL.test(stringAt(value, "name") ?? "");
        return [name, this.#copy(field, name, isSetting || isCredential || HOLDS_SETTINGS.test(name))];
      });
      return Object.fromEntries(fields);
    }
    if (typeof value !== "string" && typeof value !== "number") return value;
    if (isSetting || IS_CREDENTIAL.test(key)) return HIDDEN_TEXT;
    return typeof value === "string" ? this.#string(value, key) : value;
  }

  /** A variable keeps its name, and where its value comes from. */
  #item(item: unknown, key: string, isSetting: boolean): unknown {
    const copy = this.#copy(item, key, isSetting);
    const isVariable = isSetting && /env/i.test(key) && isFields(item) && isFields(copy);
    return isVariable ? { ...copy, name: item.name, valueFrom: item.valueFrom } : copy;
  }

  #message(text: string): string {
    const hide = (_: string, lead: string, quotation?: string): string => (quotation ? lead + HIDDEN_TEXT : lead);
    return this.text(withoutSecrets(text)).replace(QUOTES_SETTINGS, hide);
  }

  #string(text: string, key: string): string {
    if (key === "logs") return this.text(text);
    if (key === "message") return this.#message(text);
    if (/(message|error)$/i.test(key)) return this.#message(text.replace(/\n.*/s, ""));
    // A history holds specs and statuses as JSON, to compare with the object's.
    const embedded = /^[[{]/.test(text) ? parseJson(text) : undefined;
    if (embedded) return JSON.stringify(this.value(embedded));
    // Text of several lines is a file or a script.
    return text.trim().includes("\n") ? HIDDEN_TEXT : this.text(text);
  }
}
