#!/usr/bin/env bash
# Regenerate the CSVs and pictures in results/ from fixed seeds.
#
#   scripts/results.sh           everything; needs python3 with scripts/requirements.txt
#   scripts/results.sh --check   replay the cheap games only, and fail if results/ differs
#
# ROLLCAST names the binary (default: target/release/rollcast).
set -euo pipefail

case "$*" in
"" | --check) ;;
*) echo "usage: $0 [--check]" >&2 && exit 2 ;;
esac

root=$(cd "$(dirname "$0")/.." && pwd)
results=$root/results
binary=${ROLLCAST:-$root/target/release/rollcast}
if ! found=$(command -v -- "$binary"); then
    echo "$0: no binary at $binary; run 'cargo build --release' or set ROLLCAST" >&2
    exit 1
fi
[[ $found == /* ]] || found=$PWD/$found

presets=(classic lode russian)
fast=random,hunt,parity,robust,density
slow=posterior,lookahead

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

run() { "$found" run "$@" --seed 1 >/dev/null; }
exact() { "$found" exact "$@" >/dev/null; }
plot() { python3 "$root/scripts/plot.py" "$@"; }

# The given strategies under each preset. Difference rows would treble the histograms.
strategies() {
    for preset in "${presets[@]}"; do
        "$found" compare battleships --rules "$preset" --strategy "$1" -n 5000 --seed 1 --csv - \
            --summary "$preset-summary.csv" --pairs "$preset-pairs.csv" |
            grep -v ,difference, >"$preset.csv"
    done
}

# The given strategies against each hider. Where ships cannot touch, apart is uniform.
hiders() {
    for preset in "${presets[@]}"; do
        local hiders=uniform,human,edge,cluster
        [[ $preset != classic ]] || hiders+=,apart
        "$found" compare battleships --rules "$preset" --strategy "$1" -n 5000 --seed 1 \
            --placement $hiders --summary "$preset-hiders.csv" >/dev/null
    done
}

cheap_tables() {
    for preset in "${presets[@]}"; do
        run battleships --rules "$preset" --strategy hunt,parity,density -n 20k \
            --heatmap "$preset-heatmap.csv"
    done
    for placement in uniform sequential; do
        run battleships --placement $placement --strategy hunt,parity,density -n 20k \
            --summary $placement-summary.csv
        run battleships --placement $placement --strategy random -n 200k \
            --heatmap $placement-heatmap.csv
    done
    run ludo --size 2..60 -n 1000 --summary ludo.csv
    exact ludo --size 2..60 --summary ludo-exact.csv
    run pix --length 5..50:5 --legs 4..20:4 -n 2000 --summary pix.csv
    exact pix --length 5..50 --legs 4..20:4 --summary pix-exact.csv
}

pictures() {
    for preset in "${presets[@]}"; do
        plot "$preset.csv" --title "Shots to sink the fleet under the $preset rules"
        plot "$preset-pairs.csv" --title "Strategies pair by pair under the $preset rules"
        plot "$preset-heatmap.csv" --title "Ships and shots under the $preset rules"
    done
    plot {uniform,sequential}-summary.csv -o placement.png --title "What placement costs the shooter"
    # Blind fire's shots, the last column, say nothing about placement.
    plot <(sed 's/,[^,]*$//' uniform-heatmap.csv) <(sed 's/,[^,]*$//' sequential-heatmap.csv) \
        -o placement-heatmap.png --title "Where each placement puts the ships"
    plot "$results/shot-times.csv" -o shot-times.png --title "The time of a shot by the size of the board"
    plot ludo.csv --exact ludo-exact.csv --title "The length of a game of Ludo"
    plot pix.csv --exact pix-exact.csv --title "Who wins at pix"
}

cheap_tables
if [[ $# -eq 0 ]]; then
    strategies "$fast,$slow"
    hiders "${fast#random,},$slow"
    pictures
    mkdir -p "$results"
    cp ./*.csv ./*.png "$results"
    exit
fi

# A strategy's rows do not depend on the others in the run, but Holm's p-values do.
strategies $fast
hiders ${fast#random,}
rm ./*-pairs.csv
status=0
for table in *.csv; do
    if ! grep -Ev ",(${slow//,/|})," "$results/$table" | cmp -s - "$table"; then
        echo "results/$table differs from what the binary gives; run scripts/results.sh" >&2
        status=1
    fi
done
exit $status
