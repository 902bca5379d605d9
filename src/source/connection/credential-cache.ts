import { messageOf } from "../../model/index.ts";
import { TransportError } from "./transport.ts";

/** Both in PEM. */
export interface ClientCertificate {
  readonly cert: string;
  readonly key: string;
}

export interface Credential {
  readonly authorization?: string;
  readonly certificate?: ClientCertificate;
  /** In milliseconds since 1970. If absent, the credential is used until the server refuses it. */
  readonly expiresAt?: number;
}

export interface CredentialSource {
  /** `closed` aborts when the connection closes, and must end whatever was started. */
  (closed: AbortSignal): Promise<Credential>;
  /** What to call a source that can keep a request waiting: `the credential plugin "aws"`. */
  readonly title?: string;
}

/** A plugin may open a browser or count toward a lockout, so neither a failure nor a 401 reruns it in a tight loop. */
const MIN_RELOAD_INTERVAL_MS = 2000;

/** Holds one credential for all requests, which share each run of its source. */
export class CredentialCache {
  private latest: Promise<Credential> | undefined;
  private held: Credential | undefined;
  private staleAt = Infinity;
  private renewedAt = -Infinity;

  constructor(
    private readonly load: () => Promise<Credential>,
    private readonly now: () => number,
  ) {}

  get isLoading(): boolean {
    return this.latest !== undefined && this.held === undefined && this.staleAt === Infinity;
  }

  current(): Promise<Credential> {
    return this.latest && this.now() < this.staleAt ? this.latest : this.reload();
  }

  /** The credential to retry with after a 401, or undefined if the source gives the same one. */
  async replacementFor(refused: Credential): Promise<Credential | undefined> {
    if (refused === this.held && this.now() >= this.renewedAt + MIN_RELOAD_INTERVAL_MS) {
      this.renewedAt = this.now();
      this.latest = undefined;
    }
    const next = await this.current();
    const same = next.authorization === refused.authorization && next.certificate?.cert === refused.certificate?.cert;
    return same ? undefined : next;
  }

  private reload(): Promise<Credential> {
    this.held = undefined;
    this.staleAt = Infinity;
    this.latest = this.load().then(
      (credential) => {
        this.held = credential;
        this.staleAt = credential.expiresAt ?? Infinity;
        return credential;
      },
      (error: unknown) => {
        this.staleAt = this.now() + MIN_RELOAD_INTERVAL_MS;
        throw error instanceof TransportError ? error : new TransportError("unauthorized", messageOf(error));
      },
    );
    return this.latest;
  }
}
