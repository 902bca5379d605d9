import { checkedPath, checkedPort, type HttpSpec } from "../../goals/http/spec.ts";
import type { Field } from "../../input/field.ts";
import { KINDS } from "../../kube/kinds.ts";
import { placeOf } from "../../model/index.ts";
import type { Test } from "../suite.ts";
import { readName, type TestType } from "./target.ts";
import { readCondition } from "./wait-until.ts";

const SERVICE_KEYS = ["service", "namespace", "port", "scheme", "path"] as const;
const KEYS = [
  ...SERVICE_KEYS,
  "url",
  "method",
  "headers",
  "body",
  "insecureSkipVerify",
  "status",
  "condition",
] as const;
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
/** Their values are no secret, and hiding words such as "json" would garble messages. */
const PUBLIC_HEADERS = /^(accept.*|content-type|host|user-agent)$/i;

type HttpFields = Record<(typeof KEYS)[number], Field>;

export const HTTP_TEST: TestType = {
  key: "http",
  read(block) {
    // A warning would not do, since a test with a misspelt `condition` would pass without it.
    const fields = block.mapping(KEYS, "refuse");
    if (!fields) return { goals: [] };
    const { condition, body } = fields;
    const headers = fields.headers.entries() ?? [];
    const url = fields.url.absent ? undefined : readUrl(fields);
    const http: HttpSpec = {
      url: url?.href,
      scheme: fields.scheme.choice(["http", "https"]),
      port: fields.port.text() === undefined ? undefined : fields.port.parsed(checkedPort),
      path: fields.path.parsed(checkedPath),
      method: fields.method.choice(METHODS),
      headers: Object.fromEntries(headers.map(readHeader)),
      body: body.text(),
      insecure: fields.insecureSkipVerify.boolean(),
      statuses: readStatuses(fields.status),
      condition: condition.absent ? undefined : readCondition(condition, "response.json.version == '2'"),
      secrets: [
        ...[body, ...headers].flatMap(({ inserted }) => inserted),
        ...headers.flatMap((header) => (PUBLIC_HEADERS.test(header.name) ? [] : (header.text() ?? []))),
      ],
    };
    const target = fields.url.absent
      ? readService(fields)
      : url && ({ form: "url", name: url.origin + url.pathname } as const);
    return { target, goals: [{ type: "http", http, place: placeOf(condition.location) }] };
  },
};

function readService(fields: HttpFields): Test["target"] | undefined {
  const name = readName(fields.service.required("Give a Service's name, or a url."), KINDS.Service);
  const namespace = fields.namespace.empty ? undefined : readName(fields.namespace, KINDS.Namespace);
  return name ? { form: "object", type: { apiVersion: "v1", kind: "Service" }, namespace, name } : undefined;
}

/** No message quotes it, since it may hold a password. */
function readUrl(fields: HttpFields): URL | undefined {
  for (const key of SERVICE_KEYS)
    if (!fields[key].absent) fields[key].refuse(`${key} does not go with url`, "The url says where the request goes.");
  const text = fields.url.text();
  if (text === undefined) return undefined;
  if (!/^https?:\/\/[^\s/]\S*$/i.test(text) || !URL.canParse(text))
    return fields.url.refuse("url is not an http(s) URL", "Write it like https://shop.example.com/version.");
  const url = new URL(text);
  if (!url.username && !url.password) return url;
  return fields.url.refuse("url holds a user name or a password", "Send them in an Authorization header.");
}

function readHeader(field: Field): [name: string, value: string] {
  const name = field.name.toLowerCase();
  const value =
    field.required("Give the header a value. If it comes from --var, that may be empty.")?.text()?.trim() ?? "";
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name))
    field.refuse(`${JSON.stringify(field.name)} is not a header's name`, "Write it like X-Request-Id.");
  else if (/[^\t -~]/.test(value))
    field.refuse(`the value of ${field.name} has a line break, or is not ASCII`, "Write it on one line, or encode it.");
  else if (name === "host" && value && !URL.canParse(`http://${value}`))
    field.refuse(`the value of ${field.name} is not a host`, "Write it like shop.example.com.");
  return [name, value];
}

function readStatuses(field: Field): number[] {
  const hint = "Give a code from 200 to 599, or a list of them.";
  if (field.empty && !field.absent) field.refuse("status is empty", hint);
  return (field.isList ? field.list() : [field]).flatMap((each) => {
    const code = (field.isList ? each.required(hint) : each)?.count();
    if (code !== undefined && (code < 200 || code > 599)) return each.refuse(`status cannot be ${code}`, hint) ?? [];
    return code ?? [];
  });
}
