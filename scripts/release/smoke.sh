#!/bin/sh
# smoke.sh COMMAND…: checks that a build of the plugin starts and judges saved objects.
# A path in COMMAND has to be absolute.
# It needs no cluster and no program but a shell, so it runs on each platform that has a release.
set -eu
cd "$(dirname "$0")/smoke"

# expect CODE TEXT COMMAND…
expect() {
  wanted=$1 text=$2 code=0
  shift 2
  output=$("$@" 2>&1) || code=$?
  case $code:$output in "$wanted":*"$text"*) return ;; esac
  printf '%s\nexited with %s, where %s and "%s" were expected:\n%s\n' "$*" "$code" "$wanted" "$text" "$output" >&2
  exit 1
}

expect 0 "kubectl-tazuna $(sed -n 's/^  "version": "\(.*\)",.*/\1/p' ../../../package.json)" "$@" --version
# CEL and Lua are here because they are loaded only on demand.
expect 0 "1 of 1 matching" "$@" wait --offline saved.yaml --for-cel "object.spec.size == 3"
expect 1 "1 of 1 not matching" "$@" wait --offline saved.yaml --for-cel "object.spec.size == 4"
expect 0 "size 3" "$@" wait --offline saved.yaml --readiness-file definition.yaml
echo "The smoke test passed."
