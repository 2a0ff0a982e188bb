#!/usr/bin/env bash
# Plays one batch as a Slurm job array, and merges it in a dependent job.
# Not -u: before bash 4.4, that makes an empty array an error.
set -eo pipefail
# shellcheck source-path=SCRIPTDIR source=shards.sh
source "$(dirname "$(readlink -f "$0")")/shards.sh"

usage() {
    cat <<'END'
Usage: slurm.sh SHARDS OUT.csv [SBATCH_OPTION...] -- run|compare GAME --seed S [FLAG...]

Submits a rollcast batch as an array of SHARDS tasks, and a job that merges them into OUT.csv
once all have succeeded. All jobs get the sbatch options, and --array=%N lets N shards run at a
time. Prints the ids of the jobs.

Shards and logs are kept in OUT.csv.shards/, which all nodes must see. A requeued task resumes;
after a time limit or scancel, the same command plays only what is missing.
The program is $ROLLCAST, or else rollcast on PATH.

Example:
  slurm.sh 100 shots.csv --time 2:00:00 --cpus-per-task 8 -- run battleships -n 100G --seed 7
END
}

read_arguments "$@"
given=("${options[@]}") options=() throttle='' quiet='' is_test=''
for option in "${given[@]}"; do
    case $option in
        --array=%[1-9]* | -a%[1-9]*) throttle=%${option#*%} ;;
        -a* | --array | --array=* | --wrap | --wrap=*) refuse "leave out $option: this script writes the jobs" ;;
        # sbatch would keep the ids from this script too.
        -Q | --qui*) quiet=yes ;;
        --test*) is_test=yes options+=("$option") ;;
        *) options+=("$option") ;;
    esac
done
find_rollcast
check_command
command -v sbatch >/dev/null || die 1 "cannot find sbatch: run this on a login node of the cluster"
mkdir -p "$folder"
folder=$(absolute "$folder")
logs=${folder//%/%%} # sbatch expands % in the names of logs.

# Submits the bash code $1 and prints the job's id. Of two equal options, sbatch takes the last.
submit() {
    local id
    id=$(printf '#!/usr/bin/env bash\n%s\n' "$1" |
        sbatch --parsable --requeue --open-mode=append "${@:2}") || return
    [[ $id || $is_test ]] || die 1 "sbatch gave no job id, so the shards cannot be merged"
    echo "${id%%;*}"
}

# Array indices must stay below MaxArraySize, so more shards than that take several arrays.
limit=$(scontrol show config 2>/dev/null | awk '$1 == "MaxArraySize" { print $3 }') || true
longest=$((${limit:-1001} - 1))
((longest > 0)) || die 1 "this cluster allows no job arrays"
arrays='' turn=()
for ((before = 0; before < shards; before += longest)); do
    tasks=$((shards - before < longest ? shards - before : longest))
    log=$logs/${arrays:+$before+}%a.log
    place=$(printf "program=%q file=%q/\$k.csv" "$rollcast_path" "$folder")
    task="k=\$(($before + SLURM_ARRAY_TASK_ID)); $place; $(shard_code)"
    array=$(submit "$task" --job-name=rollcast --output="$log" "${options[@]}" "${turn[@]}" --array="1-$tasks$throttle")
    [[ ! $is_test ]] || exit 0
    [[ $quiet ]] || echo "array $array"
    arrays+=:$array
    # A throttle holds within one array, so the arrays then go one after the other.
    [[ ! $throttle ]] || turn=(--dependency="afterany:$array")
done

# If a shard fails, the merge is cancelled rather than left in the queue for ever.
merge=$(submit "$(merge_code)" --job-name=rollcast-merge --output="$logs/merge.log" "${options[@]}" \
    --cpus-per-task=1 --dependency="afterok$arrays" --kill-on-invalid-dep=yes)
[[ $quiet ]] || echo "merge $merge"
