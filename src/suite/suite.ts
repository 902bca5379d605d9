import type { Location, Mistake, TypeMeta } from "../model/index.ts";

interface TestBase {
  readonly location: Location;
  readonly resource: TypeMeta;
  readonly namespace?: string;
  readonly name: string;
  /** At least 1. */
  readonly successStreak: number;
  /** 0 when only the timeout ends a failing test. */
  readonly failureStreak: number;
  /** `Infinity` when the test has none. */
  readonly timeoutMs: number;
  readonly intervalMs: number;
}

interface WaitUntilTest<Condition> extends TestBase {
  readonly type: "WaitUntil";
  readonly condition: Condition;
}

interface ExistNonExistTest extends TestBase {
  readonly type: "ExistNonExist";
  readonly shouldExist: boolean;
}

/** `Condition` is whatever the caller's compiler makes of a CEL expression. */
export type Test<Condition> = WaitUntilTest<Condition> | ExistNonExistTest;

export interface Manifest<Condition> {
  /** Its place in the order written, which layers do not keep. */
  readonly position: number;
  readonly location: Location;
  /** Empty when the file gives none. */
  readonly name: string;
  readonly type: string;
  /** Resolved against the root file's directory. Empty when the file gives none. */
  readonly path: string;
  readonly defaultNamespace?: string;
  readonly tests: readonly Test<Condition>[];
  /** What only `--apply` must refuse: no type or path, or a template action in a field that applying reads. */
  readonly unappliable?: readonly Mistake[];
}

/** What was selected of a tazuna.yaml, in running order. */
export interface Suite<Condition> {
  /** One layer after another; the manifests of a layer run side by side. */
  readonly layers: readonly (readonly Manifest<Condition>[])[];
  /** `spec.tests`, which run last. */
  readonly tests: readonly Test<Condition>[];
  readonly warnings: readonly string[];
  /** Throws an `InputError` unless `context_matches` allows the kubeconfig context. */
  checkContext(name: string | undefined): Promise<void>;
}
