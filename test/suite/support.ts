import { type LoadOptions, loadSuite } from "../../src/suite/load.ts";
import type { Suite } from "../../src/suite/suite.ts";
import { mistakesOf } from "../input/support.ts";

export type Options = Partial<LoadOptions> & { readonly name?: string };

export function load(text: string, { name = "t.yaml", ...options }: Options = {}): Promise<Suite> {
  return loadSuite({ name, text }, { tags: [], manifests: [], goalOptions: {}, ...options });
}

/** Each mistake as `place: message`; all must have a hint. */
export async function errors(text: string, options?: Options): Promise<string[]> {
  const mistakes = await mistakesOf(() => load(text, options));
  return mistakes.map(({ place, message, hint }) => `${place}: ${message}${hint ? "" : " (no hint)"}`);
}

const TARGET = "resource: {apiVersion: v1, kind: Pod}, namespace: shop";

/** A test on one line. */
export const exists = (name: string) =>
  `{type: ExistNonExist, existNonExist: {${TARGET}, name: ${name}, shouldExist: true}}`;
export const waits = (condition: string) =>
  `{type: WaitUntil, waitUntil: {${TARGET}, name: web, condition: ${condition}}}`;

export const layerNames = (suite: Suite) => suite.layers.map((layer) => layer.map(({ name }) => name));
