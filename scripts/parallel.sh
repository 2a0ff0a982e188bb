#!/usr/bin/env bash
# Plays one batch in shards under GNU parallel, here or on other hosts, and merges it.
# Not -u: before bash 4.4, that makes an empty array an error.
set -eo pipefail
# shellcheck source-path=SCRIPTDIR source=shards.sh
source "$(dirname "$(readlink -f "$0")")/shards.sh"

usage() {
    cat <<'END'
Usage: parallel.sh SHARDS OUT.csv [PARALLEL_OPTION...] -- run|compare GAME --seed S [FLAG...]

Plays a rollcast batch in SHARDS parts under GNU parallel, which gets the options, and merges
them into OUT.csv. Each host plays one shard at a time on all its cores, unless --jobs is given.

Shards are kept in OUT.csv.shards/; after Ctrl-C or a failure, the same command plays only what
is missing. The program is $ROLLCAST, or else rollcast on PATH. Hosts of --sshlogin need it
under the same name, and bash and rsync.

Example:
  parallel.sh 32 shots.csv --sshlogin :,node1,node2 -- run battleships -n 10G --seed 7
END
}

read_arguments "$@"
find_rollcast
check_command
[[ $(parallel --version 2>/dev/null) == "GNU parallel"* ]] || die 1 "cannot find GNU parallel"
mkdir -p "$folder"
# Other hosts get the same path, and rsync cannot send one that climbs.
[[ /$folder != */../* ]] || folder=$(absolute "$folder")

# A shard file travels to its host and back, so any host can resume it. It has to exist for
# that, and --resume takes an empty file for a fresh start.
shard_files() {
    for ((k = 1; k <= shards; k++)); do
        : >>"$folder/$k.csv"
        printf '%s\0' "$folder/$k.csv"
    done
}

# --workdir moves the local shards too, but their files and the program stay where they are.
here=$(printf "program=%q file=%q/\$k.csv" "$rollcast_path" "$(absolute "$folder")")
elsewhere=$(printf "program=%q file=\$2" "$rollcast")
task="k=\$1; if [[ \$PARALLEL_SSHLOGIN == : ]]; then $here; else $elsewhere; fi; $(shard_code)"

# parallel's own --termseq sends a second SIGTERM and then SIGKILL within a second, which would cut the saving short.
# There is no --cleanup: on a shared file system, it would delete the only copy of a shard.
shard_files | parallel --null --quote --jobs 1 --line-buffer --tagstring 'shard {/.}' \
    --termseq TERM,5000,KILL,25 --transferfile {} --return {} "${options[@]}" \
    bash -c "$task >/dev/null" bash '{/.}' {} ||
    die 1 "not all shards are done, so nothing was merged; the same command resumes"

bash -c "$(merge_code)" || die 1 "$out was not written; the same command plays what is missing"
