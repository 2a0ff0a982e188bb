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
    check_flags
}

# Refuses the flags that rollcast takes, but that cannot work in a shard or in the merge.
check_flags() {
    local word flag previous='' seeded=''
    for word in "${batch[@]}"; do
        flag=${word%%=*}
        case $flag in
            --seed) seeded=yes ;;
            --shard | --resume | --verify | --csv | --progress) refuse "leave out $flag: this script sets it" ;;
            --precision | --sprt) refuse "$flag cannot be sharded, since it judges all games in their order: give -n" ;;
            --summary | --ranking | --pairs | --duels | --json | --html | --title | --check)
                refuse "leave out $flag, and give it to 'rollcast report' with OUT.csv afterwards" ;;
            --per-game | --moves | --failures | --heatmap) refuse "$flag cannot be rebuilt from shards, which hold only histograms" ;;
            -h | --help) refuse "$flag plays no games" ;;
        esac
        [[ $word == --* ]] || flag=$previous
        if [[ $flag == --bots || $flag == --layouts ]] && [[ $word =~ (^|=)(-|/dev/stdin|/dev/fd/.*|/proc/self/.*)$ ]]; then
            refuse "$flag needs a file that every shard can read, not standard input or a pipe"
        fi
        previous=$word
    done
    [[ $seeded ]] || refuse "the rollcast command needs --seed, so that all shards play one batch"
}

# Lets rollcast refuse now what it would refuse in every shard, perhaps after hours in a queue.
# --verify checks the whole command without playing, and only then looks for its file.
check_command() {
    local absent=$folder/none/none.csv message
    message=$("$rollcast_path" "${batch[@]}" --shard "1/$shards" --verify --csv "$absent" 2>&1 </dev/null) || true
    [[ $message == *"cannot read "*"/none.csv"* ]] || die 2 "rollcast refuses the command, so nothing was started:"$'\n'"$message"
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
