#!/usr/bin/env bash
# Builds for x86_64-pc-windows-gnu, and tests that build under Wine. For Debian or Ubuntu.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD target=x86_64-pc-windows-gnu

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
fail() {
  echo "windows.sh: $*" >&2
  exit 1
}

packages=(gcc-mingw-w64-x86-64 wine wine64)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi

rustup target add "$target"
cargo build --locked --profile test --target "$target"

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all
trap 'wineserver -k; rm -rf "$scratch"' EXIT
mkdir -p "$WINEPREFIX" "$scratch/work/my bots"
# Or the server would start anew for each command.
wineserver --persistent
cd "$scratch/work"
cp "$checkout/target/$target/debug/rollcast.exe" .
cp rollcast.exe "my bots/built-in.exe"
# Rust's standard library takes its entropy from a DLL that Wine 8.0 lacks.
x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll -x c - <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END
cp bcryptprimitives.dll "my bots"
wineboot --init 2>/dev/null

"$checkout/.ci/same-files.sh" '' wine rollcast.exe
echo "The pinned samples are the same."

batch=(run battleships -n 200 --seed 1 -j 3)
wine rollcast.exe "${batch[@]}" --bot 'served=".\my bots\built-in.exe" bot --strategy density' --csv bot.csv >/dev/null
wine rollcast.exe "${batch[@]}" --strategy density --csv - --summary NUL | sed s/,density,/,served,/ | cmp - bot.csv
echo "A bot with backslashes in its command plays as the built-in does."

# Polls until the command succeeds. The deadline is generous, as only a failure waits for it.
await() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out waiting for: $*"
    sleep 0.2
  done
}

# This bot never answers. Its child holds the lock on held.csv for as long as it lives.
printf '%s\r\n' '@rollcast.exe run ludo -n 1e15 -j 1 --csv held.csv' >stuck.bat
if wine rollcast.exe run battleships --bot 'stuck=cmd /c stuck.bat' --bot-timeout 3 2>stuck.log; then
  fail "a silent bot was not noticed"
fi
grep -q "no answer" stuck.log || fail "$(cat stuck.log)"
compgen -G '.rollcast-*.lock' >/dev/null || fail "the bot's child never ran"
await wine rollcast.exe run ludo -n 9 --csv held.csv >/dev/null
echo "A bot's child ends with the run."

set -m # Without job control, a background job would ignore SIGINT, which Wine turns into Ctrl-C.
wine rollcast.exe run ludo -n 1e15 --seed 1 --csv f.csv --progress lines >/dev/null 2>run.log &
run=$!
set +m
await test -s run.log
if wine rollcast.exe run ludo -n 9 --csv f.csv 2>second.log || ! grep -q "another run" second.log; then
  fail "a second run on one file was not refused"
fi
kill -INT "$run"
status=0
wait "$run" || status=$?
((status == 130)) || fail "Ctrl-C gave status $status"
grep -q "To resume: " run.log || fail "$(cat run.log)"
wine rollcast.exe run ludo -n 9 --csv f.csv >/dev/null
wine rollcast.exe report f.csv.~1~ >/dev/null
if compgen -G '.rollcast-*'; then
  fail "scratch files were left"
fi
echo "Ctrl-C saves the games, a second run is refused, and a larger file is backed up."
