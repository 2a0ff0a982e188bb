#!/usr/bin/env bash
# usage: same-files.sh BACKEND COMMAND...
# Checks that COMMAND, rollcast perhaps under an emulator, writes the sample files, and that the
# name of the back end that it picks begins with BACKEND. The rules are those of tests/cli/pinned.rs.
set -euo pipefail
tests="$(dirname "$0")/../tests"
backend=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "same-files.sh: $*" >&2 && exit 1; }

# The strategies and revisions in a file, each as `,lookahead,1,`.
revisions() {
  awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "strategy") at = i }
    at { print "," $at "," $(at + 1) "," }' "$1" | sort -u
}

# The rows of a file, without those whose revision only one of the two files has.
current_rows() {
  if [[ -s $work/revised ]]; then grep -vFf "$work/revised" "$1"; else cat "$1"; fi
}

"$@" run ludo -n 1 --json - | grep -F "\"backend\": \"$backend"
for format in "$tests"/format?; do
  while read -ra words; do
    # A file that no command writes any longer has none.
    ((${#words[@]} > 1)) || continue
    sample=$format/${words[0]%:}
    "$@" "${words[@]:1}" --csv - </dev/null >"$work/now" 2>"$work/log" || fail "$sample: $(cat "$work/log")"
    # Only the latest revision of a strategy that is still improving is played.
    { revisions "$sample" && revisions "$work/now"; } | sort | uniq -u >"$work/revised"
    if grep -vE 'lookahead|robust|adaptive' "$work/revised"; then fail "$sample: these revisions differ"; fi
    current_rows "$sample" >"$work/wanted"
    current_rows "$work/now" | diff "$work/wanted" - || fail "$sample differs"
  done <"$format/commands.txt"
done
while read -ra words; do
  sample=$tests/pinned/${words[0]%:}
  "$@" "${words[@]:1}" </dev/null | diff "$sample" - || fail "$sample differs"
done <"$tests/pinned/commands.txt"
