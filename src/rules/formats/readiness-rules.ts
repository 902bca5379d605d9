/** The catalog's own format, so that a built-in rule can be printed, edited and loaded. */

import { RULES_KIND } from "../definitions.ts";
import { withinLimits } from "../steps/limits.ts";
import { readRuleSections, sectionText } from "../steps/read.ts";
import type { DefinitionFormat } from "./format.ts";

export const READINESS_RULES_FORMAT: DefinitionFormat = {
  description: `a document of the kind ${RULES_KIND}, as \`kubectl tazuna rules TYPE\` prints one`,
  ownKind: RULES_KIND,
  read({ root, location, text }) {
    const source = location.file;
    const definitions = readRuleSections(root).flatMap((section) => {
      const judge = withinLimits(section.compile(), source);
      return section.keys.map((key) => ({
        key,
        source,
        text: sectionText(section, text, key),
        allowsGlob: true,
        judge,
      }));
    });
    return { order: source, definitions, warnings: [] };
  },
};
