import { Buffer } from "node:buffer";
import { LIMITS, type Location } from "../model/index.ts";
import type { Findings } from "./findings.ts";

/** Every condition that the files hold, those of tests with other mistakes included. */
export type Conditions = { readonly source: string; readonly location: Location }[];

/** Compiling is put off until it is needed, since CEL is slow to load. */
export type Compiler<Condition> = () => Promise<(source: string) => Condition>;

/** Compiles each distinct source once. */
export async function compileAll<Condition extends { readonly dynamic: boolean }>(
  conditions: Conditions,
  compiler: Compiler<Condition>,
  findings: Findings,
): Promise<Map<string, Condition>> {
  const compiled = new Map<string, Condition>();
  if (conditions.length === 0) return compiled;
  const compile = await compiler();
  for (const { source, location } of conditions) {
    if (compiled.has(source)) continue;
    if (Buffer.byteLength(source) > LIMITS.conditionBytes) {
      const message = `the condition is over the limit of ${LIMITS.conditionBytes / 1024} KiB`;
      findings.refuse(location, message, "Split it over several tests.");
      continue;
    }
    try {
      const condition = compile(source);
      compiled.set(source, condition);
      if (condition.dynamic) {
        findings.warn(
          location,
          "the condition is not known to be a bool until it runs. Tazuna itself wants `== true`.",
        );
      }
    } catch (error) {
      findings.absorb(error, location);
    }
  }
  return compiled;
}
