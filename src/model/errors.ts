export interface Location {
  readonly file: string;
  readonly line: number;
}

export interface Mistake {
  /** `tazuna.yaml:12`, a file's name, or a flag. */
  readonly place?: string;
  readonly message: string;
  readonly hint?: string;
}

/** Bad flags or input. The command prints every mistake and exits with 2. */
export class InputError extends Error {
  readonly mistakes: readonly Mistake[];

  constructor(mistakes: Mistake | readonly Mistake[]) {
    const all = [mistakes].flat();
    super(all.map(({ place, message }) => (place ? `${place}: ${message}` : message)).join("\n"));
    this.mistakes = all;
  }
}

export function placeOf({ file, line }: Location): string {
  return `${file}:${line}`;
}

/** `where` is a line of a file, or a place in words, such as a flag. */
export function errorAt(where: Location | string, message: string, hint?: string): InputError {
  return new InputError({ place: typeof where === "string" ? where : placeOf(where), message, hint });
}

/** The mistakes of an `InputError`, with this place for those that have none. Any other error is thrown on. */
export function mistakesIn(error: unknown, place: string | undefined): Mistake[] {
  if (!(error instanceof InputError)) throw error;
  return error.mistakes.map((mistake) => ({ ...mistake, place: mistake.place ?? place }));
}

/** Runs `work`, and gives this place to the mistakes that it throws with none. */
export async function placingMistakes<T>(place: string | undefined, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new InputError(mistakesIn(error, place));
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
