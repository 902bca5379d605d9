import { groupKindOf } from "../kube/kinds.ts";
import { idOfKind, idOfQuery, keyOf } from "../kube/queries.ts";
import type { Kind, KubeObject, Objects, Query, RunEvidence } from "../model/index.ts";

/** For `--save`: what the checks of a run have read. */
export class KeptReads {
  readonly #kinds = new Map<string, Kind>();
  /** The last answer to each query, oldest first. */
  readonly #answers = new Map<string, { readonly kind: Kind; readonly objects: Objects }>();

  keepKinds(kinds: readonly Kind[] = []): void {
    for (const kind of kinds) this.#kinds.set(groupKindOf(kind), kind);
  }

  keep(query: Query, objects: Objects): void {
    this.#answers.delete(idOfQuery(query));
    this.#answers.set(idOfQuery(query), { kind: query.kind, objects });
  }

  /** Each kind and each object once, as it was last read. */
  get seen(): Pick<RunEvidence, "kinds" | "readKinds" | "objects"> {
    const answers = [...this.#answers.values()];
    const objects = new Map<string, KubeObject>();
    for (const object of answers.flatMap((answer) => [...answer.objects.values()])) {
      const key = `${groupKindOf(object)} ${keyOf(object.metadata)}`;
      const earlier = objects.get(key);
      // A later read may have asked for the metadata alone.
      objects.set(key, earlier?.metadata.uid === object.metadata.uid ? { ...earlier, ...object } : object);
    }
    const readKinds = new Set(answers.map(({ kind }) => idOfKind(kind)));
    return { kinds: [...this.#kinds.values()], readKinds: [...readKinds], objects: [...objects.values()] };
  }
}
