/** Most roles may not read a CRD. But every user may read its schema from `/openapi/v3`, and its columns come with a table. */

import { sleep } from "../../clock.ts";
import { type Fields, fieldsAt, listAt, stringAt } from "../../model/fields.ts";
import type { Kind, KubeObject } from "../../model/index.ts";
import { asApiError } from "./api-error.ts";
import type { Call, Http } from "./http.ts";
import { callFor, groupVersionPath } from "./objects-api.ts";

const TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1";
/** The server describes a column by its path, unless the CRD gives it a description. */
const COLUMN_PATH = /\(in JSONPath format\): (.+)$/;
/** A new CRD's schema is published a moment after its kind is served. */
const TRIES = 3;
const RETRY_MS = 500;

/** The table is asked for with one object of the kind. What could not be read is left out. */
export async function readPublishedVersion(http: Http, kind: Kind, { metadata }: KubeObject): Promise<Fields> {
  const { signal } = new AbortController();
  const call = { ...callFor("get", { kind, namespace: metadata.namespace }, {}, metadata.name), signal };
  const read = (how: Partial<Call>): Promise<unknown> =>
    http.json({ ...call, ...how }).catch((error: unknown) => (asApiError(error).reason === "denied" ? {} : undefined));
  const readSchema = async (tries: number): Promise<Fields> => {
    const document = await read({ path: `/openapi/v3${groupVersionPath(kind.apiVersion)}` });
    const components = fieldsAt(document, "components", "schemas");
    const schema = Object.values(components).find((each) =>
      listAt(each, "x-kubernetes-group-version-kind").some(
        (type) => stringAt(type, "kind") === kind.kind && stringAt(type, "group") === kind.group,
      ),
    );
    const isDenied = document !== undefined && !stringAt(document, "openapi");
    if (schema || isDenied || tries === 1) return { openAPIV3Schema: schema, components };
    await sleep(http.clock, RETRY_MS, signal);
    return readSchema(tries - 1);
  };
  const [schema, table] = await Promise.all([readSchema(TRIES), read({ accept: TABLE })]);
  const additionalPrinterColumns = listAt(table, "columnDefinitions").map((column) => ({
    ...fieldsAt(column),
    jsonPath: COLUMN_PATH.exec(stringAt(column, "description") ?? "")?.[1],
  }));
  return { schema, additionalPrinterColumns };
}
