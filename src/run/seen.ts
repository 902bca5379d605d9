import type { Answers } from "../engine/context.ts";
import { groupKindOf } from "../kube/kinds.ts";
import { keyOf } from "../kube/queries.ts";
import type { Kind, KubeObject, RunEvidence } from "../model/index.ts";

/** Each kind and each object once, as it was last read. */
export function seenIn(answers: Answers): Pick<RunEvidence, "kinds" | "readKinds" | "objects"> {
  const kinds = new Map([...answers.kinds.values()].flat().map((kind): [string, Kind] => [groupKindOf(kind), kind]));
  const objects = new Map<string, KubeObject>();
  for (const object of [...answers.objects.values()].flatMap((answer) => [...answer.values()])) {
    const key = `${groupKindOf(object)} ${keyOf(object.metadata)}`;
    const earlier = objects.get(key);
    // A later read may have asked for the metadata alone.
    objects.set(key, earlier?.metadata.uid === object.metadata.uid ? { ...earlier, ...object } : object);
  }
  const readKinds = new Set([...answers.objects.keys()].map((id) => id.slice(0, id.indexOf("\n"))));
  return { kinds: [...kinds.values()], readKinds: [...readKinds], objects: [...objects.values()] };
}
