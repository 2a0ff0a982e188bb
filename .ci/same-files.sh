#!/usr/bin/env bash
# usage: same-files.sh BACKEND COMMAND...
# Checks that COMMAND, rollcast perhaps under an emulator, writes the sample files, and that the
# name of the back end that it picks begins with BACKEND.
set -euo pipefail
tests="$(dirname "$0")/../tests"
backend=$1
shift

"$@" run ludo -n 1 --json - | grep -F "\"backend\": \"$backend"
for format in "$tests"/format?; do
  while read -ra words; do
    sample=$format/${words[0]%:} outdated='^$'
    # Only the latest revision of lookahead is still played.
    if grep -q ,lookahead,1, "$sample"; then outdated=,lookahead,; fi
    "$@" "${words[@]:1}" --csv - </dev/null | grep -v "$outdated" | cmp - <(grep -v "$outdated" "$sample")
  done <"$format/commands.txt"
done
while read -ra words; do
  "$@" "${words[@]:1}" </dev/null | cmp - "$tests/pinned/${words[0]%:}"
done <"$tests/pinned/commands.txt"
