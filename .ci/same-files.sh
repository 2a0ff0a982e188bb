#!/usr/bin/env bash
# usage: same-files.sh BACKEND COMMAND...
# Checks that COMMAND, rollcast under an emulator, picks BACKEND and writes the sample files.
set -euo pipefail
samples="$(dirname "$0")/../tests/format1"
backend=$1
shift

"$@" run ludo -n 1 --json - | grep -F "\"backend\": \"$backend\""
while read -ra words; do
  "$@" "${words[@]:1}" --csv - </dev/null | cmp - "$samples/${words[0]%:}"
done <"$samples/commands.txt"
