import type { Cause, ContainerRef, KubeObject } from "../model/index.ts";
import { counted } from "../text/counted.ts";

/** One fact about one object that may be why a target has not passed. */
export interface Clue {
  readonly text: string;
  /** The same for clues that differ only in what is particular to their object. The default is the text. */
  readonly gist?: string;
  /** Absent when it is about the target itself. */
  readonly about?: KubeObject;
  /** Whose logs would say more. */
  readonly container?: ContainerRef;
}

/** Names, addresses and counts differ from one Pod to the next in what is otherwise the same message. */
export function gistOf(text: string, about: KubeObject): string {
  return text.replaceAll(about.metadata.name, "").replace(/\b[0-9a-f]*\d[0-9a-f]*/g, "");
}

/** Like clues become one cause, which the first of them speaks for. */
export function mergeClues(clues: readonly Clue[]): { readonly cause: Cause; readonly container?: ContainerRef }[] {
  const alike = new Map<string, { readonly first: Clue; readonly objects: Set<string> }>();
  for (const clue of clues) {
    const id = `${clue.about?.kind}\n${clue.gist ?? clue.text}`;
    const group = alike.get(id) ?? { first: clue, objects: new Set() };
    alike.set(id, group);
    if (clue.about) group.objects.add(`${clue.about.kind}/${clue.about.metadata.name}`);
  }
  return [...alike.values()].map(({ first: { text, about, container }, objects }) => {
    const who =
      about &&
      (objects.size === 1 ? `${about.kind} ${about.metadata.name}` : counted(objects.size, about.kind.toLowerCase()));
    return { cause: { message: who ? `${who}: ${text}` : text, objects: [...objects] }, container };
  });
}
