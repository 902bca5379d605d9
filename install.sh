#!/bin/sh
# Installs a release of kubectl-tazuna for this machine, or else changes nothing.
#
#   TAZUNA_VERSION   the release, such as 1.2.3; the latest by default
#   TAZUNA_FROM      a URL or a directory that holds a release's files, in place of a version
#   TAZUNA_DIR       where to put the plugin; /usr/local/bin if that is writable, and otherwise ~/.local/bin
#
# Everything is in functions, so that `curl | sh` runs nothing if this script is itself cut short.
set -eu

homepage=https://github.com/kubectl-tazuna/kubectl-tazuna

die() {
  printf 'error: %s\n  Nothing was installed.\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# Sets `platform` to the end of the archive's name, and `binary` to the file to take from it.
detect_platform() {
  case $(uname -m) in
    x86_64 | amd64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) die "there is no release for the architecture $(uname -m)." ;;
  esac
  binary=kubectl-tazuna
  case $(uname -s) in
    Linux)
      platform=linux_$arch
      if ldd --version 2>&1 | grep -q musl; then platform=${platform}_musl; fi
      ;;
    Darwin) platform=darwin_$arch ;;
    MINGW* | MSYS* | CYGWIN*) platform=windows_$arch binary=$binary.exe ;;
    *) die "there is no release for the system $(uname -s)." ;;
  esac
}

# Sets `from` to the place that holds the release's files.
locate_release() {
  if [ -n "${TAZUNA_FROM:-}" ]; then
    from=${TAZUNA_FROM%/}
  elif [ -n "${TAZUNA_VERSION:-}" ]; then
    from=$homepage/releases/download/v${TAZUNA_VERSION#v}
  else
    from=$homepage/releases/latest/download
  fi
  # A mirror's URL may hold a password.
  shown=$(printf '%s\n' "$from" | sed 's|://[^/]*@|://|')
}

# Copies the release's file of this name into the work directory.
download() {
  case $from in
    http://* | https://*)
      if has curl; then
        curl --fail --silent --show-error --location --retry 3 --output "$work/$1" "$from/$1"
      else
        wget -q -O "$work/$1" "$from/$1"
      fi
      ;;
    *) cp -- "$from/$1" "$work/$1" ;;
  esac || die "could not get $shown/$1."
}

sha256() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# A binary that cannot start here must not replace one that can.
check_that_it_starts() {
  version=$("$work/$binary" --version) && return
  case $?:$platform in
    132:*) die "this CPU lacks SSE4.2. In QEMU or KVM, choose the CPU model 'host', or Nehalem or later." ;;
    *_musl) die "the plugin does not start. On Alpine it needs: apk add libstdc++" ;;
    *) die "the plugin does not start on this machine." ;;
  esac
}

main() {
  detect_platform
  locate_release
  dir=${TAZUNA_DIR:-}
  if [ -z "$dir" ]; then
    if [ -w /usr/local/bin ]; then dir=/usr/local/bin; else dir=$HOME/.local/bin; fi
  fi
  # Beside the destination, so that the last step is a rename, which cannot leave half a file.
  { mkdir -p -- "$dir" && work=$(mktemp -d -- "$dir/.kubectl-tazuna.XXXXXX"); } ||
    die "cannot write to $dir. Set TAZUNA_DIR to another directory on PATH."
  trap 'rm -rf -- "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  download checksums.txt
  line=$(tr -d '\r' <"$work/checksums.txt" | grep -E "^[0-9a-f]{64}  kubectl-tazuna_[0-9A-Za-z.+-]+_$platform\.tar\.gz$") ||
    die "$shown/checksums.txt lists no archive for $platform."
  archive=${line##* }
  download "$archive"
  [ "$(sha256 <"$work/$archive")" = "${line%% *}" ] || die "$archive does not match its checksum."
  (cd -- "$work" && tar -xzof "$archive" "$binary") || die "could not unpack $archive."
  check_that_it_starts
  mv -f -- "$work/$binary" "$dir/"

  printf 'Installed %s in %s\n' "$version" "$dir"
  has kubectl-tazuna || echo "Add that directory to PATH, so that kubectl finds the plugin."
}

main
