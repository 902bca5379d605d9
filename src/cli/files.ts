import { type FiledObject, parseObjects } from "../input/objects.ts";
import { readText, type TextFile } from "../input/text.ts";
import { InputError } from "../model/index.ts";
import type { Host } from "./command.ts";

/** Reads the files that flags name, of which only one can be stdin. */
export class Files {
  #stdinTaken = false;

  constructor(private readonly host: Pick<Host, "stdin">) {}

  async text(path: string): Promise<TextFile> {
    if (path !== "-") return readText(path);
    if (this.#stdinTaken)
      throw new InputError({ message: "stdin (-) is named twice", hint: "Save one of the inputs to a file." });
    this.#stdinTaken = true;
    return readText(path, this.host.stdin());
  }

  async objects(path: string): Promise<FiledObject[]> {
    return someObjects(await this.text(path));
  }
}

/** Empty input usually means that an earlier command in the pipe failed, so it must not pass. */
export function noObjects(place: string): InputError {
  return new InputError({
    place,
    message: "holds no Kubernetes objects",
    hint: "Check the command or the step that produced it.",
  });
}

export function someObjects(file: TextFile): FiledObject[] {
  const objects = parseObjects(file);
  if (objects.length === 0) throw noObjects(file.name);
  return objects;
}
