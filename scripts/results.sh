#!/usr/bin/env bash
# Regenerates the CSVs, pictures and tables of results/ from fixed seeds.
#
#   scripts/results.sh           Brings results/ up to date. A slow strategy plays only if it has changed.
#   scripts/results.sh --all     Plays every game again.
#   scripts/results.sh --tables  Like the first, but leaves the pictures, which need Chrome or Chromium.
#   scripts/results.sh --check   Changes nothing, and fails if a CSV or a table is out of date.
#
# ROLLCAST names the program (default: target/release/rollcast).
set -euo pipefail

mode=${*:-update}
case $mode in
    update | --all | --tables | --check) ;;
    *) echo "usage: $0 [--all|--tables|--check]" >&2 && exit 2 ;;
esac

root=$(cd "$(dirname "$0")/.." && pwd)
results=$root/results
binary=${ROLLCAST:-$root/target/release/rollcast}
if ! found=$(command -v -- "$binary"); then
    echo "$0: no program at $binary; run 'cargo build --release' or set ROLLCAST" >&2
    exit 1
fi
[[ $found == /* ]] || found=$PWD/$found

presets=(classic lode russian)
fast=(hunt parity robust density)
slow=(posterior lookahead)
games=5000

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

rollcast() { "$found" "$@" >/dev/null; }
run() { rollcast run "$@" --seed 1; }
commas() { local IFS=, && echo "$*"; }
# A p-value's last digits depend on the build's maths library, so only nine decimals are compared.
nine_decimals() { sed -E 's/(\.[0-9]{9})[0-9]+/\1/g' "$1"; }
is_same() { cmp -s <(nine_decimals "$1") <(nine_decimals "$2"); }
out_of_date() { echo "results/$1 is out of date; run scripts/results.sh" >&2 && exit 1; }

# Whether strategy $2 still plays its stored games under preset $1. A fast strategy plays them all.
# A slow one is given the stored file, so that --resume checks its revision and a few dozen games.
is_current() {
    [[ $mode != --all ]] || return 1
    grep -E "^format,|,$2," "$results/$1.csv" >stored.txt
    if [[ " ${slow[*]} " == *" $2 "* ]]; then cp stored.txt now.txt; else rm -f now.txt; fi
    run battleships --rules "$1" --strategy "$2" -n $games --csv now.txt --resume 2>/dev/null && cmp -s stored.txt now.txt
}

# All strategies under preset $1, against uniform fleets and then against each hider.
strategies() {
    local preset=$1 all=(random "${fast[@]}" "${slow[@]}") changed=() playing=("${fast[@]}") kept='^$' strategy
    for strategy in "${all[@]}"; do
        is_current "$preset" "$strategy" || changed+=("$strategy")
    done
    if ((${#changed[@]} == 0)); then
        cp "$results/$preset.csv" .
    elif [[ $mode == --check ]]; then
        out_of_date "$preset.csv (${changed[*]})"
    else
        # The paired differences need the games of both strategies, so all play again.
        echo "Playing $preset again, for ${changed[*]}."
        rollcast compare battleships --rules "$preset" --strategy "$(commas "${all[@]}")" -n $games --seed 1 --csv "$preset.csv"
    fi
    rollcast report "$preset.csv" --summary "$preset-summary.csv" --pairs "$preset-pairs.csv" --html "$preset.html"

    for strategy in "${slow[@]}"; do
        if [[ " ${changed[*]-} " == *" $strategy "* ]]; then playing+=("$strategy"); else kept+="|,$strategy,"; fi
    done
    # Where ships cannot touch, apart is uniform.
    local hiders=uniform,human,edge,cluster
    [[ $preset != classic ]] || hiders+=,apart
    run battleships --rules "$preset" --strategy "$(commas "${playing[@]}")" --placement $hiders -n $games --summary "$preset.txt"
    {
        head -n 1 "$preset.txt"
        { tail -n +2 "$preset.txt" && sed -En "/$kept/p" "$results/$preset-hiders.csv"; } | LC_ALL=C sort
    } >"$preset-hiders.csv"

    run battleships --rules "$preset" --strategy hunt,parity,density -n 20k \
        --heatmap "$preset-heatmap.csv" --html "$preset-heatmap.html"
}

other_tables() {
    run battleships --rules classic --strategy adaptive --placement uniform,human,edge,cluster,apart \
        --past 0,1,2,3,5,10,20 -n $games --summary learning.csv --html learning.html
    run battleships --placement uniform,sequential --strategy hunt,parity,density -n 20k --summary placement.csv
    run battleships --placement uniform,sequential --strategy random -n 200k \
        --heatmap placement-heatmap.csv --html placement-heatmap.html
    run ludo --size 2..60 -n 1000 --summary ludo.csv --html ludo.html
    rollcast exact ludo --size 2..60 --summary ludo-exact.csv
    run pix --length 5..50:5 --legs 4..20:4 -n 2000 --summary pix.csv --html pix.html
    rollcast exact pix --length 5..50 --legs 4..20:4 --summary pix-exact.csv
}

pictures() {
    local picture=$root/scripts/picture.sh preset
    for preset in "${presets[@]}"; do
        "$picture" "$preset.html" "$preset.png" '^Percent of games'
        "$picture" "$preset.html" "$preset-pairs.png" '^Differences'
        "$picture" "$preset-heatmap.html" "$preset-heatmap.png" 'the cell'
    done
    "$picture" learning.html learning.png '^Mean shots'
    "$picture" placement-heatmap.html placement-heatmap.png 'with a ship'
    "$picture" ludo.html ludo.png '^Mean turns'
    "$picture" pix.html pix.png 'in percent'
}

for preset in "${presets[@]}"; do
    strategies "$preset"
done
other_tables
cp "$results/shot-times.csv" .
python3 "$root/scripts/results_tables.py" <"$results/README.md" >README.md

case $mode in
    --check) for file in *.csv README.md; do is_same "$file" "$results/$file" || out_of_date "$file"; done ;;
    --tables) cp ./*.csv README.md "$results" ;;
    *)
        cp ./*.csv README.md "$results"
        pictures
        cp ./*.png "$results"
        ;;
esac
