/** kubectl's connection flags. An empty string counts as not given, as it does there. */
export interface ConnectionFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
  readonly server?: string;
  readonly token?: string;
  readonly "certificate-authority"?: string;
  readonly "client-certificate"?: string;
  readonly "client-key"?: string;
  readonly "insecure-skip-tls-verify"?: boolean;
  readonly "tls-server-name"?: string;
  readonly as?: string;
  readonly "as-group"?: readonly string[];
  readonly "as-uid"?: string;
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
