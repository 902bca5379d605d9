/** Bun replaces this call with the matching files when it bundles or loads a module. */
interface ImportMeta {
  glob(patterns: string[], options: { eager: true; import: "default"; query: "?raw" }): Record<string, string>;
}
