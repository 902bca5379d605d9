/** kubectl's connection flags. An empty string counts as not given, as it does there. */
export interface ConnectionFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
  readonly server?: string;
  readonly token?: string;
  readonly certificateAuthority?: string;
  readonly clientCertificate?: string;
  readonly clientKey?: string;
  readonly insecureSkipTlsVerify?: boolean;
  readonly tlsServerName?: string;
  readonly as?: string;
  readonly asGroup?: readonly string[];
  readonly asUid?: string;
}

/** What a connection takes from the process. */
export interface ConnectionHost {
  readonly env: NodeJS.ProcessEnv;
  /** Receives what a credential plugin writes to its stderr. */
  readonly stderr: (text: string) => void;
  /** Whether a credential plugin may ask questions on stdin. */
  readonly stdinIsTerminal: boolean;
  readonly userAgent: string;
  /** Where a Pod's service account is mounted, if not in the usual place. */
  readonly serviceAccountDirectory?: string;
}
