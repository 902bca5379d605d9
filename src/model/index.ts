/** The types and helpers that every folder shares. Nothing here imports from another folder. */

export * from "./causes.ts";
export * from "./checks.ts";
export * from "./collections.ts";
export * from "./errors.ts";
export * from "./history.ts";
export * from "./http.ts";
export * from "./limits.ts";
export * from "./objects.ts";
export * from "./report.ts";
export * from "./source.ts";
export * from "./status.ts";
