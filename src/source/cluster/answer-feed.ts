import { type Feed, type HttpAnswer, InputError, type Snapshot } from "../../model/index.ts";
import { ApiError, asApiError } from "./api-error.ts";
import type { SessionContext } from "./reflector.ts";
import { Retries } from "./retries.ts";

/** An application's latest answer to a request. It cannot be watched, so the request is sent again after each poll interval. */
export class AnswerFeed implements Feed<HttpAnswer> {
  snapshot: Snapshot<HttpAnswer> | undefined;
  readonly #closed = new AbortController();
  readonly #retries: Retries;
  #inFlight?: Promise<void>;
  #cancelPoll?: () => void;

  constructor(
    private readonly send: (signal: AbortSignal) => Promise<HttpAnswer>,
    private readonly context: SessionContext,
    private readonly changed: () => void,
  ) {
    this.#retries = new Retries(context.clock);
    void this.refresh();
  }

  get isClosed(): boolean {
    return this.#closed.signal.aborted;
  }

  /** Resolves at the next answer. */
  refresh(): Promise<void> {
    this.#cancelPoll?.();
    this.#inFlight ??= this.#ask();
    return this.#inFlight;
  }

  close(): void {
    this.#cancelPoll?.();
    this.#closed.abort();
  }

  async #ask(): Promise<void> {
    const value = await this.send(this.#closed.signal).catch((error: unknown) =>
      // A proxy variable is parsed only when a request needs it.
      error instanceof InputError ? new ApiError(error.message, "invalid") : asApiError(error),
    );
    if (this.isClosed) return;
    const hasFailed = value instanceof ApiError;
    if (!hasFailed) this.#retries.recovered();
    this.snapshot = hasFailed ? this.#retries.failed(value) : { state: "known", value };
    this.#inFlight = undefined;
    const { clock, follow, updated } = this.context;
    if (follow)
      this.#cancelPoll = clock.after(hasFailed ? this.#retries.delayMs : follow.pollMs, () => void this.refresh());
    this.changed();
    updated({ unseen: false });
  }
}
