#!/usr/bin/env bash
# Tests scripts/slurm.sh on a private one-node Slurm cluster, and scripts/parallel.sh on GNU
# parallel. Needs root, and Debian's slurmctld slurmd slurm-client munge parallel iproute2.
set -euo pipefail

fail() {
    echo "clusters.sh: $*" >&2
    exit 1
}

[[ $# == 1 && -f $1 && -x $1 ]] || fail "usage: .ci/clusters.sh BINARY"
((EUID == 0)) || fail "slurmd needs root"

# Slurm binds to the address of the host's name. If that is not loopback, take a private name.
if [[ $(getent ahostsv4 "$(uname -n)") != "127.0.0.1 "* ]]; then
    [[ $(uname -n) != localhost ]] || fail "localhost is not 127.0.0.1"
    exec unshare --uts bash -c 'hostname localhost && exec "$@"' bash "$0" "$1"
fi

ROLLCAST=$(realpath "$1")
scripts=$(realpath "$(dirname "$0")/../scripts")
tmp=$(mktemp -d)
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" PARALLEL
export ROLLCAST SLURM_CONF=$tmp/slurm.conf PARALLEL_HOME=$tmp PATH=$PATH:/usr/sbin
daemons=() driver='' cluster_is_up=''

# Polls until the command succeeds. The deadline is generous, as only a failure waits for it.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out waiting for: $*"
        sleep 0.2
    done
}

has_ended() { ! kill -0 -- "$1" 2>/dev/null; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [[ ! $jobs ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

clean_up() {
    local status=$? pid
    set +e
    ((status == 0)) || find "$tmp" -name '*.log' -exec tail -v -n 20 {} + >&2
    [[ ! $driver ]] || kill -- "-$driver"
    # Jobs would outlive slurmd, so they go first.
    [[ ! $cluster_is_up ]] || { scancel --partition=test && (await queue_is_empty); }
    for pid in "${daemons[@]}"; do
        kill "$pid"
        (await has_ended "$pid") || kill -KILL "$pid"
    done
    rm -rf "$tmp"
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

# The list is newest first, so that munged is the last to be stopped.
start_daemon() {
    "$@" &>"$tmp/$1.log" &
    daemons=("$!" "${daemons[@]}")
}

start_cluster() {
    # Two free ports, below those that the kernel hands out by itself.
    local port=$((20000 + RANDOM % 10000))
    while [[ $(ss -Htan "sport = :$port or sport = :$((port + 1))") ]]; do port=$((port + 2)); done

    chmod 711 "$tmp" # munged insists that everyone can reach its socket.
    mkdir "$tmp/state" "$tmp/spool"
    mungekey --create --keyfile="$tmp/munge.key"
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
# A requeued job is held back for cred_expire seconds, by default 120.
AuthInfo=socket=$tmp/munge.socket,cred_expire=10
StateSaveLocation=$tmp/state
SlurmdSpoolDir=$tmp/spool
SlurmctldPidFile=$tmp/slurmctld.pid
SlurmdPidFile=$tmp/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MaxArraySize=4
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=1
PartitionName=test Nodes=node
END
    start_daemon munged --foreground --socket="$tmp/munge.socket" --key-file="$tmp/munge.key" \
        --pid-file="$tmp/munged.pid" --seed-file="$tmp/munged.seed"
    await test -S "$tmp/munge.socket"
    start_daemon slurmctld -D
    start_daemon slurmd -D -N node
    await node_is_idle
    cluster_is_up=yes
    [[ $(ss -Htln "src 127.0.0.1 and ( sport = :$port or sport = :$((port + 1)) )" | wc -l) == 2 ]] ||
        fail "the daemons are not bound to 127.0.0.1"
}

# A bot makes the middle of a run a place, not a moment: if the file `armed` is there, it stalls
# in game $stall. It also notes each game that it begins, which shows what was played twice.
games=3000 stall=600 # Three shards of 1000.
rechecked=48         # The most stored games that are played again before a file is resumed.
cat >"$tmp/my bot.sh" <<'END'
[[ $2 == '{} $HOME; "é" *' ]] || exit 1
while read -r word seed _; do
    case $word in
        rollcast) echo ready && continue ;;
        done) continue ;;
        quit) exit ;;
        game)
            echo >>begun
            ((++played == $1)) && mv armed stalled 2>/dev/null && read -r _
            cell=$seed ;;
    esac
    columns=abcd cell=$(((cell + 1) % 16))
    echo "${columns:cell % 4:1}$((cell / 4 + 1))"
done
END
batch=(run battleships --size 4 --fleet "2,1" -n "$games" --seed 7 -j 1 --bot-timeout 600
    --bot "x=bash '$tmp/my bot.sh' $stall '{} \$HOME; \"é\" *'")
out="100% of it's games.csv"

enter() {
    mkdir "$tmp/$1 test"
    cd "$tmp/$1 test"
    touch armed
}

# Sets $saved to the games in the file of the first shard, which must be some but not all.
check_interrupted() {
    saved=$(awk -F, 'NR > 1 { sum += $(NF - 1) } END { print sum + 0 }' "$out.shards/1.csv")
    ((rechecked < saved && saved < stall)) || fail "the interrupted shard saved $saved games"
    [[ ! -e $out ]] || fail "an unfinished batch was merged"
}

check_resumed() {
    # Each of the three shards ends by playing three games again, to check the bot.
    local again=$(($(wc -l <begun) - (games + stall - saved + 3 * 3)))
    ((0 < again && again <= rechecked)) || fail "$again of the $saved saved games were played again"
    cmp "$tmp/single.csv" "$out"
    echo "$1: stopped with $saved games saved, resumed, and merged into the single run's file"
}

# Expects exit status 2, and a message that holds $1.
check_refused() {
    local status=0 message
    message=$("${@:2}" 2>&1) || status=$?
    [[ $status == 2 && $message == *"$1"* ]] || fail "${*:2}: status $status, $message"
}

test_usage() {
    local script flag rivals=(compare battleships --strategy "hunt,parity" --seed 1)
    for script in "$scripts/slurm.sh" "$scripts/parallel.sh"; do
        [[ $("$script" --help) == Usage:* ]] || fail "$script has no help"
        check_refused SHARDS "$script"
        check_refused SHARDS "$script" 0 a.csv -- run ludo --seed 1
        check_refused "-- run" "$script" 2 a.csv run ludo --seed 1
        check_refused --seed "$script" 2 a.csv -- run ludo
        check_refused --csv "$script" 2 a.csv -- run ludo --seed 1 --csv=b.csv
        check_refused "--sprt cannot be sharded" "$script" 2 a.csv -- "${rivals[@]}" --baseline hunt --sprt -1,1
        check_refused "--precision cannot be sharded" "$script" 2 a.csv -- "${rivals[@]}" --precision=0.1
        check_refused "rollcast report" "$script" 2 a.csv -- run ludo --seed 1 --check
        for flag in --summary --ranking --pairs --duels --json --html --title; do
            check_refused "leave out $flag, and" "$script" 2 a.csv -- "${rivals[@]}" "$flag" b
        done
        for flag in --per-game --moves --failures --heatmap; do
            check_refused "$flag cannot be rebuilt" "$script" 2 a.csv -- "${rivals[@]}" "$flag" b
        done
        check_refused "--bots needs a file" "$script" 2 a.csv -- "${rivals[@]}" --bots -
        check_refused "--bots needs a file" "$script" 2 a.csv -- "${rivals[@]}" --bots <(echo x=true)
        check_refused "--layouts needs a file" "$script" 2 a.csv -- "${rivals[@]}" --layouts=x=-
        # The rest are refused by rollcast itself.
        check_refused absent.txt "$script" 2 a.csv -- "${rivals[@]}" --bots absent.txt
        check_refused "--past 1001" "$script" 2 a.csv -- "${rivals[@]}" --past 1001
        check_refused "--size 0" "$script" 2 a.csv -- run ludo --seed 1 --size 0
        check_refused --sizr "$script" 2 a.csv -- run ludo --seed 1 --sizr 9
        check_refused "use compare" "$script" 2 a.csv -- run battleships --seed 1 --baseline hunt
    done
    check_refused --array "$scripts/slurm.sh" 2 a.csv --array=1-9 -- run ludo --seed 1
    [[ ! -e a.csv.shards ]] || fail "a refused command was started"
    echo "both: a command that would fail in every shard is refused at once"
}

test_parallel() {
    enter parallel
    local command=("$scripts/parallel.sh" 3 "$out" --sshlogin : --joblog "my jobs.log" -- "${batch[@]}")
    set -m # A process group of its own, to be signalled as Ctrl-C does it.
    "${command[@]}" &>first.log &
    driver=$!
    set +m
    await test -e stalled
    kill -INT -- "-$driver"
    await has_ended "$driver"
    driver=''
    check_interrupted
    timeout 120 "${command[@]}" &>second.log
    [[ -s "my jobs.log" ]] || fail "parallel did not get its options"
    check_resumed parallel
}

task_is_held() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }

test_slurm() {
    enter slurm
    # There is no default partition, so both jobs are accepted only if they get the option.
    local array
    array=$("$scripts/slurm.sh" 3 "$out" --partition test --comment "two words" -- "${batch[@]}" |
        awk '$1 == "array" { print $2 }')
    await test -e stalled
    # Held, so that the file can be examined before the task starts again.
    scontrol requeuehold "${array}_1"
    await task_is_held "${array}_1"
    check_interrupted
    scontrol release "${array}_1"
    await queue_is_empty
    grep -q "^Stopped after" "$out.shards/1.log" || fail "the log lost the first attempt"
    check_resumed slurm
}

test_failed_shard() {
    enter failure
    local failing=(run battleships --bot x=false --seed 7)
    "$scripts/slurm.sh" 1 "$out" --partition test -- "${failing[@]}" >/dev/null
    await queue_is_empty
    [[ ! -e $out.shards/merge.log ]] || fail "the merge ran after a failed shard"
    if "$scripts/parallel.sh" 1 "$out" -- "${failing[@]}" &>parallel.log || [[ -e $out ]]; then
        fail "parallel.sh overlooked a failed shard"
    fi
    echo "both: a failed shard prevents the merge"
}

quick=(run ludo --size "5,20" -n 70k --seed 7)

test_more_shards_than_an_array_holds() {
    enter arrays
    [[ ! $("$scripts/slurm.sh" 7 "$out" --partition test --quiet --array=%2 -- "${quick[@]}") ]] ||
        fail "--quiet printed something"
    await queue_is_empty
    "$ROLLCAST" "${quick[@]}" --csv - | cmp - "$out"
    echo "slurm: seven shards in arrays of three, throttled and quiet, were merged"
}

test_workdir() {
    enter workdir
    mkdir away
    ln -s "$ROLLCAST" program
    ROLLCAST=./program "$scripts/parallel.sh" 2 "$out" --workdir away -- "${quick[@]}" &>parallel.log
    "$ROLLCAST" "${quick[@]}" --csv - | cmp - "$out"
    echo "parallel: local shards keep their files under --workdir"
}

# One bot fails in about half of its games, and the other in all, so that it is out in every shard.
test_tournament() {
    enter tournament
    printf '%s\n' "flaky=bash flaky.sh" "broken=false" "good='$ROLLCAST' bot --strategy adaptive" >"my bots.txt"
    sed -e 1d -e "s/echo >>begun/((seed % 2)) \&\& exit/" -e /armed/d "$tmp/my bot.sh" >flaky.sh
    local class=(compare battleships --size 4 --fleet "2,1" --past "0,2" --bots "my bots.txt" --on-failure forfeit -n 60 --seed 7)
    "$scripts/parallel.sh" 3 "$out" -- "${class[@]}" &>parallel.log
    "$ROLLCAST" "${class[@]}" --csv - 2>single.log | cmp - "$out"
    grep -q ',flaky,.*,forfeit,' "$out" || fail "no game was forfeited"
    echo "parallel: a tournament with forfeits and past fleets gives the single run's file"
}

# The last shard's job succeeds without playing, as it seems to when its file fails to come back.
test_short_shard() {
    enter short
    mkdir "$out.shards"
    "$ROLLCAST" run ludo --size 5,20 --first 35000 -n 9 --seed 7 --csv "$out.shards/2.csv" >/dev/null
    printf '#!/usr/bin/env bash\n[[ $* == *"--shard 2/2"* ]] || exec %q "$@"\n' "$ROLLCAST" >program
    chmod +x program
    if ROLLCAST=./program "$scripts/parallel.sh" 2 "$out" -- "${quick[@]}" &>parallel.log || [[ -e $out ]]; then
        fail "parallel.sh overlooked a short shard"
    fi
    grep -q "lacks games 35009 to 69999" parallel.log || fail "the missing games were not named"
    echo "parallel: a short shard prevents the result"
}

cd "$tmp"
"$ROLLCAST" "${batch[@]}" --csv single.csv >/dev/null
test_usage
test_parallel
test_workdir
test_tournament
test_short_shard
start_cluster
test_slurm
test_more_shards_than_an_array_holds
test_failed_shard
