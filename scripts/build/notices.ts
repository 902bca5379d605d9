/** Third-party notices, made from what a bundle really holds. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const NOTICES_FILE = "THIRD_PARTY_NOTICES.txt";

const PACKAGE_DIRECTORY = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licence of each npm package that one of these source files belongs to. */
export function libraryNotices(sources: readonly string[]): string {
  const directories = new Set(sources.flatMap((file) => file.replaceAll("\\", "/").match(PACKAGE_DIRECTORY) ?? []));
  return [...new Set([...directories].map(packageNotice))].sort().join("");
}

/** Bun's own statement of what it links. Of its npm packages, only the one with the types carries it. */
export function runtimeNotice(): string {
  const page = readFileSync("node_modules/bun-types/docs/project/license.mdx", "utf8");
  const source = `Its source, with the LICENSE.md of this very version: https://github.com/oven-sh/bun/tree/bun-v${Bun.version}`;
  return section(`Bun ${Bun.version}, the runtime`, `${source}\n${page.replace(/^---\n.*?\n---\n/s, "")}`);
}

function packageNotice(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const texts = readdirSync(directory)
    .filter((file) => LICENSE_FILE.test(file))
    .sort()
    .map((file) => readFileSync(join(directory, file), "utf8"));
  if (texts.length === 0) throw new Error(`${name} is bundled, but ${directory} has no licence file to pass on.`);
  return section(`${name} ${version} (${license})`, texts.join("\n"));
}

function section(title: string, text: string): string {
  return `${"=".repeat(80)}\n${title}\n\n${text.trim()}\n\n`;
}
