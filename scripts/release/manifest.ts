import { readFileSync } from "node:fs";
import { dump, load } from "js-yaml";
import { version } from "../../package.json";

export interface Platform {
  readonly selector: { readonly matchLabels: { readonly os: string; readonly arch: string } };
  readonly bin: string;
  /** Absent for glibc, and off Linux. */
  readonly libc?: "musl";
}

export interface Archive {
  readonly platform: Platform;
  readonly sha256: string;
}

interface Source {
  readonly spec: { readonly homepage: string; readonly platforms: readonly Platform[] };
}

const source = load(readFileSync(`${import.meta.dir}/../../krew-manifest.yaml`, "utf8")) as Source;

export const PLATFORMS = source.spec.platforms;

/** For Alpine. krew chooses by system and architecture alone, so its manifest cannot list these. */
export const MUSL_PLATFORMS = PLATFORMS.filter(({ selector }) => selector.matchLabels.os === "linux").map(
  (platform): Platform => ({ ...platform, libc: "musl" }),
);

export function archiveName({ selector, libc }: Platform): string {
  const { os, arch } = selector.matchLabels;
  return `kubectl-tazuna_${version}_${os}_${arch}${libc ? `_${libc}` : ""}.tar.gz`;
}

export function krewManifest(archives: readonly Archive[], homepage = source.spec.homepage): string {
  const platforms = archives
    .filter(({ platform }) => !platform.libc)
    .map(({ platform, sha256 }) => ({
      ...platform,
      uri: `${homepage}/releases/download/v${version}/${archiveName(platform)}`,
      sha256,
    }));
  const spec = { version: `v${version}`, ...source.spec, homepage, platforms };
  return dump({ ...source, spec }, { lineWidth: -1 });
}

/** install.sh, as a release carries it: downloading from the same place as the krew manifest. */
export function installScript(homepage = source.spec.homepage): string {
  return readFileSync(`${import.meta.dir}/../../install.sh`, "utf8").replace(source.spec.homepage, () => homepage);
}
