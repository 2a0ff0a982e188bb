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
rollcast compare "${board[@]}" --strategy random,hunt,density "${batch[@]}" \
    --csv compare.csv --summary summary.csv --pairs pairs.csv --heatmap cells.csv --duels duels.csv
rollcast compare "${board[@]}" --strategy adaptive,density --past 0,3 --placement edge "${batch[@]}" \
    --csv past.csv --summary past-summary.csv --ranking ranking.csv
rollcast compare "${board[@]}" --bot 007=false --bot "Žofie='$binary' bot --strategy hunt" --strategy 007,Žofie \
    --on-failure forfeit -n 20 --seed 1 --csv forfeits.csv --per-game forfeited-games.csv --failures failures.txt
rollcast worst "${board[@]}" "${batch[@]}" --summary worst.csv
rollcast run ludo --rules snakes --overshoot stay,win "${batch[@]}" --csv snakes.csv
rollcast run battleships --size 4x9 --fleet 3,2 "${batch[@]}" --heatmap wide.csv
rollcast review battleships --strategy hunt,density -n 20 --seed 1 --summary review.csv --mistakes mistakes.csv
rollcast advise "${board[@]}" --shots 'c3 hit' --heatmap advice.csv
rollcast compare battleships --strategy hunt,parity --placement uniform,edge --size 10..12 "${batch[@]}" --pairs many-pairs.csv
rollcast run ludo -n 300 --seed 2 --csv ludo-2.csv
rollcast report ludo.csv ludo-2.csv --summary pooled.csv
rollcast exact ludo --csv exact-ludo.csv
rollcast exact ludo --rules snakes --overshoot stay,win --csv exact-snakes.csv
rollcast exact ludo --size 2..20 --summary exact-sizes.csv
rollcast exact pix --summary exact-pix-summary.csv
rollcast exact "${board[@]}" --csv exact.csv --summary exact-summary.csv --heatmap exact-cells.csv

for table in ludo games one one-summary sizes pix compare summary pairs many-pairs duels cells wide past-summary \
    ranking forfeits forfeited-games worst review mistakes advice pooled exact; do
    draws py $table.csv
done
draws py summary.csv past-summary.csv
draws py pix-summary.csv --exact exact-pix-summary.csv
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
    for table in ludo snakes pix compare one named forfeits; do
        draws $tool $table.csv
    done
    refuses "not a histogram" $tool summary.csv
done

# The picture must change if the games of one `past` are taken for those of another.
sed 's/,edge,3,/,edge,0,/' past.csv >one-past.csv
for tool in py gp r; do
    draws $tool past.csv && mv out.png two-pasts.png
    draws $tool one-past.csv
    if cmp -s out.png two-pasts.png; then fail "$tool adds up the games of different pasts"; fi
done

printf 'x,y\n1,2\n' >foreign.csv
head -n 1 ludo.csv >header.csv
sed 's/^1,/4,/' ludo.csv >future.csv
refuses absent.csv py absent.csv
for table in foreign header future; do
    refuses "$table.csv has no rows of rollcast's formats 1 to 3" py $table.csv
done
refuses "no plot for that table" py failures.txt
refuses "of one game" py ludo.csv pix.csv
refuses "of one kind" py ludo.csv --exact exact-sizes.csv

echo "plots: ok"
