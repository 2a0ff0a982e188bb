#!/usr/bin/env bash
# Open a page of every kind in a headless Chrome or Chromium, at a phone's width, and use its controls.
# With a second argument, the pages are left in that folder.
set -euo pipefail

if [[ $# -lt 1 || ! -x $1 ]]; then
    echo "usage: $0 ROLLCAST_BINARY [FOLDER]" >&2
    exit 2
fi
# Chrome comes first, since Ubuntu's chromium is a snap, which cannot read the temporary folder.
if ! browser=$(type -P google-chrome || type -P chromium || type -P chromium-browser); then
    echo "$0: neither Chrome nor Chromium is on PATH" >&2
    exit 1
fi
binary=$(realpath "$1")
checks=$(realpath "$(dirname "$0")/pages.js")
folder=${2:+$(realpath "$2")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

page() { "$binary" "${@:2}" --html "$1.html" >/dev/null; }

classic=(battleships --rules classic)
small=(battleships --size 5 --fleet "3,2")
page ludo run ludo --rules snakes -n 20k --seed 1
page sweep run pix --length 5..20 --legs 4,12 --sixes chain,once -n 1k --seed 1
page compare compare "${classic[@]}" --strategy hunt,density -n 1k --seed 1 --heatmap /dev/null
page tournament compare "${classic[@]}" --strategy random,hunt,parity,robust,density -n 200 --seed 1
page matrix compare "${classic[@]}" --strategy parity,density --placement uniform,human,edge -n 200 --seed 1
page exact exact "${small[@]}" --heatmap /dev/null
page worst worst "${small[@]}" -n 1k --keep 2 --seed 1
page review review "${small[@]}" --strategy hunt,density -n 10 --seed 1
page advise advise "${small[@]}" --shots 'c3 miss, b2 hit'
page game-battleships replay battleships --size 30 --strategy density --explain --seed 1
page game-ludo replay ludo --size 200 --seed 1
page game-pix replay pix --seed 1
[[ -z $folder ]] || cp ./*.html "$folder"

{
    printf '<body><script src="%s"></script>' "$checks"
    printf '<iframe width=360 height=700 src=%s></iframe>' ./*.html
} >check.htm
flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update)
# The browser refuses to start as root with its sandbox.
[[ $EUID != 0 ]] || flags+=(--no-sandbox)
result=$("$browser" "${flags[@]}" --user-data-dir="$work/profile" --allow-file-access-from-files --dump-dom "file://$work/check.htm" 2>log) || cat log >&2
if [[ $result != *"<body>all well"* ]]; then
    echo "pages: $result" >&2
    exit 1
fi
echo "pages: ok"
