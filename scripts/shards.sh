# What slurm.sh and parallel.sh have in common. They source this file, and define `usage`.
# shellcheck shell=bash disable=SC2034  # The variables are set for those scripts.

die() {
    printf '%s: %s\n' "${0##*/}" "$2" >&2
    exit "$1"
}

refuse() { die 2 "$1 (see --help)"; }

# Splits SHARDS OUT [OPTION...] -- ARGUMENT... into $shards, $out, $options and $batch, and
# names the $folder of the shard files.
read_arguments() {
    case ${1-} in -h | --help) usage && exit ;; esac
    (($# >= 2)) || refuse "expected SHARDS OUT.csv [OPTION...] -- run|compare GAME ..."
    [[ $1 =~ ^[1-9][0-9]{0,5}$ ]] || refuse "SHARDS must be a number from 1 to 999999, not '$1'"
    [[ $2 && $2 != -* && ! -d $2 ]] || refuse "OUT.csv must name a file, not '$2'"
    [[ -d $(dirname "$2") ]] || refuse "the folder of '$2' does not exist"
    shards=$1 out=$2 folder=$2.shards options=()
    shift 2
    while (($#)) && [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    [[ ${2-} == run || ${2-} == compare ]] || refuse "expected '-- run' or '-- compare' after the options"
    batch=("${@:2}")
    check_batch
}

# Catches now what would otherwise fail in every shard, perhaps after hours in a queue.
check_batch() {
    local word seeded=
    for word in "${batch[@]}"; do
        word=${word%%=*}
        case $word in
            --seed) seeded=yes ;;
            --shard | --resume | --verify | --csv | --progress) refuse "leave out $word: this script sets it" ;;
            --precision) refuse "--precision cannot be sharded: give -n" ;;
            --summary | --json | --html | --pairs | --duels) refuse "leave out $word: 'rollcast report' writes it from OUT.csv" ;;
            --per-game | --heatmap) refuse "$word cannot be rebuilt from shards" ;;
        esac
    done
    [[ $seeded ]] || refuse "the rollcast command needs --seed, so that all shards play one batch"
}

# Sets $rollcast to the program as it was named, and $rollcast_path to its absolute path.
find_rollcast() {
    rollcast=${ROLLCAST:-rollcast}
    rollcast_path=$(type -P "$rollcast") || die 1 "cannot find '$rollcast': put it on PATH, or set ROLLCAST"
    rollcast_path=$(absolute "$rollcast_path")
}

absolute() { printf '%s/%s\n' "$(CDPATH='' cd -- "$(dirname -- "$1")" && pwd)" "${1##*/}"; }

# Prints bash code that plays shard $k into $file with $program. %q keeps each word whole, and
# after `exec` a signal reaches rollcast itself, which saves its games.
shard_code() {
    printf 'exec "%s" ' "\$program"
    printf '%q ' "${batch[@]}" --resume --progress lines
    echo "--shard \"\$k/$shards\" --csv \"\$file\""
}

# Prints bash code that merges the shards, and writes OUT.csv only if they hold every game: a
# shard can be short although its job succeeded. Names without their folder let tens of thousands
# fit on a command line.
merge_code() {
    local sum
    sum=$(absolute "$folder")/merged.csv
    printf '(cd %q && exec %q merge {1..%d}.csv --overwrite --csv %q) &&\n' \
        "$(absolute "$folder")" "$rollcast_path" "$shards" "$sum"
    printf '%q ' "$rollcast_path" "${batch[@]}" --verify --csv "$sum"
    printf '&&\n%q merge %q --csv %q && rm %q\n' "$rollcast_path" "$sum" "$(absolute "$out")" "$sum"
}
