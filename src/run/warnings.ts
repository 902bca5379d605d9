import { withoutSecrets } from "../kube/secrets.ts";
import type { Progress, Verdict } from "../model/index.ts";

/** A large selection can give the same sort of warning for each of its objects. */
const MOST_FROM_VERDICTS = 10;

/** Says each warning once, and keeps it for the report. */
export class Warnings {
  readonly #said = new Set<string>();

  constructor(private readonly progress: Pick<Progress, "warning">) {}

  get all(): string[] {
    return [...this.#said];
  }

  add(text: string): void {
    const warning = withoutSecrets(text);
    if (this.#said.has(warning)) return;
    this.#said.add(warning);
    this.progress.warning(warning);
  }

  addFrom(verdicts: readonly Pick<Verdict, "warning">[]): void {
    const warnings = [...new Set(verdicts.flatMap(({ warning }) => warning ?? []))];
    for (const warning of warnings.slice(0, MOST_FROM_VERDICTS)) this.add(warning);
    if (warnings.length > MOST_FROM_VERDICTS)
      this.add(`${warnings.length - MOST_FROM_VERDICTS} more targets have warnings`);
  }
}
