#!/usr/bin/env bash
# Run the plotting scripts on fresh CSVs of every kind, and on input they must refuse.
# Needs gnuplot, Rscript, and python3 with scripts/requirements.txt.
set -euo pipefail

if [[ $# -ne 1 || ! -f $1 || ! -x $1 ]]; then
    echo "usage: $0 ROLLCAST_BINARY" >&2
    exit 2
fi
binary=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
scripts=$(cd "$(dirname "$0")/../scripts" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

rollcast() { "$binary" "$@" >/dev/null; }
py() { python3 -W error::RuntimeWarning -W error::UserWarning "$scripts/plot.py" "$@" -o out.png; }
gp() { gnuplot -c "$scripts/plot.gp" "$1" out.png; }
r() { Rscript "$scripts/plot.R" "$1" out.png; }
fail() { echo "plots: $*" >&2 && exit 1; }

# The command must write a whole PNG, larger than a blank one.
draws() {
    rm -f out.png
    "$@" || fail "$* failed"
    [[ $(head -c 4 out.png | tail -c 3) == PNG ]] || fail "$* wrote no PNG"
    [[ $(tail -c 8 out.png | head -c 4) == IEND ]] || fail "$* wrote half a PNG"
    (($(wc -c <out.png) > 5000)) || fail "$* wrote a blank PNG"
}

# The command must fail with the given words, and leave no picture.
refuses() {
    local words=$1
    shift
    rm -f out.png
    if "$@" 2>error.txt; then fail "$* succeeded"; fi
    grep -qF -- "$words" error.txt || fail "$* did not say '$words': $(cat error.txt)"
    if grep -q Traceback error.txt; then fail "$* crashed: $(cat error.txt)"; fi
    [[ ! -e out.png ]] || fail "$* left a picture"
}

batch=(-n 300 --seed 1)
board=(battleships --size 6 --fleet "3,2,2")
rollcast run ludo "${batch[@]}" --csv ludo.csv --per-game games.csv
rollcast run ludo --size 1 -n 1 --seed 1 --csv one.csv --summary one-summary.csv
rollcast run ludo --size 2..20 "${batch[@]}" --csv sizes.csv --summary sizes-summary.csv
rollcast run pix "${batch[@]}" --csv pix.csv --summary pix-summary.csv
rollcast run pix --length 10..30:10 --legs 6,12 "${batch[@]}" --summary grid.csv
rollcast compare "${board[@]}" --strategy random,hunt,density "${batch[@]}" \
    --csv compare.csv --summary summary.csv --pairs pairs.csv --heatmap cells.csv --duels duels.csv
rollcast worst "${board[@]}" "${batch[@]}" --summary worst.csv
rollcast run ludo --rules snakes --overshoot stay,win "${batch[@]}" --csv snakes.csv
rollcast run battleships --size 4x9 --fleet 3,2 "${batch[@]}" --heatmap wide.csv
rollcast review battleships --strategy hunt,density -n 20 --seed 1 --summary review.csv --mistakes mistakes.csv
rollcast review "${board[@]}" --placement edge -n 20 --seed 1 --summary review-edge.csv
rollcast advise "${board[@]}" --shots 'c3 hit' --heatmap advice.csv
rollcast compare battleships --strategy hunt,parity,density --placement uniform,edge --size 10..12 "${batch[@]}" \
    --csv many.csv --summary many-summary.csv --pairs many-pairs.csv
rollcast run ludo -n 300 --seed 2 --csv ludo-2.csv
rollcast report ludo.csv ludo-2.csv --summary pooled.csv
rollcast exact ludo --csv exact-ludo.csv
rollcast exact ludo --rules snakes --overshoot stay,win --csv exact-snakes.csv
rollcast exact ludo --size 2..20 --summary exact-sizes.csv
rollcast exact pix --csv exact-pix.csv --summary exact-pix-summary.csv
rollcast exact "${board[@]}" --csv exact.csv --summary exact-summary.csv --heatmap exact-cells.csv

for table in *.csv; do
    draws py "$table"
done
draws py pix.csv --exact exact-pix.csv
draws py sizes-summary.csv --exact exact-sizes.csv
draws py summary.csv --exact exact-summary.csv
draws py cells.csv --exact exact-cells.csv
draws py ludo.csv snakes.csv --exact exact-ludo.csv exact-snakes.csv
draws py --exact exact-ludo.csv ludo.csv
draws py - <ludo.csv

# Names and titles are neither missing values nor TeX.
sed s/hunt/NA/ compare.csv >named.csv
draws py named.csv --title "\$\\nonsense{ 100% \$"

for tool in gp r; do
    for table in ludo pix compare one named; do
        draws $tool $table.csv
    done
    refuses "not a histogram" $tool summary.csv
done

: >empty.csv
printf 'x,y\n1,2\n' >foreign.csv
head -n 1 ludo.csv >header.csv
sed '3s/,[0-9]*,\([0-9]*\)$/,many,\1/' ludo.csv >word.csv
sed 's/^1,/3,/' ludo.csv >future.csv
refuses absent.csv py absent.csv
refuses "not a CSV" py empty.csv
refuses "not the columns" py foreign.csv
refuses "no rows" py header.csv
refuses "line 3: bad or missing count" py word.csv
refuses "only formats 1 and 2" py future.csv
refuses "several games" py ludo.csv pix.csv
refuses "different tables" py ludo.csv --exact exact-sizes.csv
refuses "not a file of" py ludo.csv --exact games.csv

echo "plots: ok"
