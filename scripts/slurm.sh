#!/usr/bin/env bash
# Plays one batch as a Slurm job array, and merges it in a dependent job.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=shards.sh
source "$(dirname "$(readlink -f "$0")")/shards.sh"

usage() {
    cat <<'END'
Usage: slurm.sh SHARDS OUT.csv [SBATCH_OPTION...] -- run|compare GAME --seed S [FLAG...]

Submits a rollcast batch as an array of SHARDS tasks, and a job that merges them into OUT.csv
once all have succeeded. Both jobs get the sbatch options. Prints the ids of the two jobs.

Shards and logs are kept in OUT.csv.shards/, which all nodes must see. A requeued task resumes;
after a time limit or scancel, the same command plays only what is missing.
The program is $ROLLCAST, or else rollcast on PATH.

Example:
  slurm.sh 100 shots.csv --time 2:00:00 --cpus-per-task 8 -- run battleships -n 100G --seed 7
END
}

read_arguments "$@"
for option in "${options[@]}"; do
    case $option in
        -a* | --array | --array=* | --wrap | --wrap=*) refuse "leave out $option: this script writes the jobs" ;;
    esac
done
find_rollcast
command -v sbatch >/dev/null || die 1 "cannot find sbatch: run this on a login node of the cluster"
mkdir -p "$folder"
folder=$(absolute "$folder")
logs=${folder//%/%%} # sbatch expands % in the names of logs.

# Submits the bash code $1 and prints the job's id. Of two equal options, sbatch takes the last.
submit() {
    local id
    id=$(printf '#!/usr/bin/env bash\n%s\n' "$1" |
        sbatch --parsable --requeue --open-mode=append "${@:2}") || return
    echo "${id%%;*}"
}

task="k=\$SLURM_ARRAY_TASK_ID; file=$(printf %q "$folder")/\$k.csv; $(shard_code "$rollcast_path")"
array=$(submit "$task" --job-name=rollcast --output="$logs/%a.log" "${options[@]}" --array="1-$shards")
[[ $array ]] || exit 0 # --test-only submits nothing.
echo "array $array"

# If a shard fails, the merge is cancelled rather than left in the queue for ever.
merge=$(submit "$(merge_code)" --job-name=rollcast-merge --output="$logs/merge.log" "${options[@]}" \
    --cpus-per-task=1 --dependency="afterok:$array" --kill-on-invalid-dep=yes)
echo "merge $merge"
