import { afterAll } from "bun:test";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { InputError, type Mistake } from "../../src/model/index.ts";

/** The mistakes of the `InputError` that `action` must throw. */
export async function mistakesOf(action: () => unknown): Promise<readonly Mistake[]> {
  try {
    await action();
  } catch (error) {
    if (error instanceof InputError) return error.mistakes;
    throw error;
  }
  throw new Error("it was not refused");
}

/** The one mistake, as `place: message [hint]`. */
export async function refusal(action: () => unknown): Promise<string> {
  const mistakes = await mistakesOf(action);
  const [mistake] = mistakes;
  if (mistakes.length !== 1 || !mistake?.hint)
    throw new Error(`not one mistake with a hint: ${JSON.stringify(mistakes)}`);
  return `${mistake.place}: ${mistake.message} [${mistake.hint}]`;
}

/** Passes on a result, or on an `InputError` whose every mistake has a place and a hint. */
export async function resultOrClearError(action: () => unknown): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.mistakes.every(({ place, hint }) => place && hint);
  }
}

/** Gives a function that writes files to a fresh directory. All are removed after the calling file's tests. */
export function scratch(): (files?: Record<string, string | Uint8Array>) => string {
  const root = mkdtempSync(join(tmpdir(), "tazuna-test-"));
  afterAll(() => rmSync(root, { recursive: true }));
  return (files = {}) => {
    const directory = mkdtempSync(join(root, "case-"));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(directory, name)), { recursive: true });
      writeFileSync(join(directory, name), content);
    }
    return directory;
  };
}
