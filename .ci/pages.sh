#!/usr/bin/env bash
# Open a page of every kind in a headless Chromium and Firefox, at a phone's width, and use its controls.
# With a second argument, the pages are left in that folder.
set -euo pipefail

if [[ $# -lt 1 || ! -x $1 ]]; then
    echo "usage: $0 ROLLCAST_BINARY [FOLDER]" >&2
    exit 2
fi

# The first of these programs that is no snap, nor a script that starts one. A snap cannot read the temporary folder.
find_browser() {
    local path
    while read -r path; do
        if [[ $path != /snap/* ]] && ! grep -qI /snap/bin "$path"; then
            echo "$path"
            return
        fi
    done < <(type -aP "$@")
}
chromium=$(find_browser google-chrome chromium chromium-browser)
firefox=$(find_browser firefox-esr firefox)
if [[ -z $chromium$firefox ]]; then
    echo "$0: neither Chrome, Chromium nor Firefox is on PATH" >&2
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
page forfeits compare "${small[@]}" --bot "bad=sh -c 'echo ready; yes \"<img src=x>\"'" --on-failure forfeit \
    --title '<img src=x>' -n 20 --seed 1
page matrix compare "${classic[@]}" --strategy parity,density --placement uniform,human,edge -n 200 --seed 1
page exact exact "${small[@]}" --heatmap /dev/null
page worst worst "${small[@]}" -n 1k --keep 2 --seed 1
page review review "${small[@]}" --strategy hunt,density -n 10 --seed 1
page advise advise "${small[@]}" --shots 'c3 miss, b2 hit'
page game-battleships replay battleships --size 30 --strategy density --explain --seed 1
page game-past replay "${classic[@]}" --strategy adaptive --placement edge --past 3 --explain --seed 1
page game-ludo replay ludo --size 200 --seed 1
page game-pix replay pix --seed 1
[[ -z $folder ]] || cp ./*.html "$folder"

{
    printf '<body><script src="%s"></script>' "$checks"
    printf '<iframe width=360 height=700 src=%s></iframe>' ./*.html
} >check.htm

# Each browser prints the page's console, and ends once the page has loaded.
in_chromium() {
    local flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update)
    # Chromium refuses to start as root with its sandbox.
    [[ $EUID != 0 ]] || flags+=(--no-sandbox)
    timeout 120 "$chromium" "${flags[@]}" --user-data-dir="$work/chromium" --allow-file-access-from-files \
        --enable-logging=stderr --dump-dom "file://$work/check.htm" >/dev/null
}

in_firefox() {
    mkdir firefox
    printf 'user_pref("%s", %s);\n' devtools.console.stdout.content true security.fileuri.strict_origin_policy false \
        network.dns.disabled true >firefox/user.js
    HOME=$work timeout 120 "$firefox" --headless --no-remote --profile firefox --screenshot "$work/check.png" "file://$work/check.htm"
}

# Reads the output of the browser named $1.
judge() {
    local log
    log=$(cat)
    if [[ $log != *"All pages work"* ]]; then
        echo "pages: failed in $1" >&2
        grep Fault <<<"$log" >&2 || echo "$log" >&2
        return 1
    fi
    echo "pages: ok in $1"
}

if [[ $chromium ]]; then in_chromium 2>&1 | judge Chromium; else echo "pages: Chromium is not on PATH, and is skipped"; fi
if [[ $firefox ]]; then in_firefox 2>&1 | judge Firefox; else echo "pages: Firefox is not on PATH, and is skipped"; fi
