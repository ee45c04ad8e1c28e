#!/bin/bash
# Tests scripts/slurm-sweep.sh on a one-node Slurm of its own, which listens on 127.0.0.1 only.
# Everything is kept in a temporary folder, and the daemons end with the test.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
NAVSWEEP=$(realpath "${NAVSWEEP:-$root/build/navsweep}")
work=$(mktemp -d)
export NAVSWEEP PATH=$PATH:/usr/sbin SLURM_CONF=$work/slurm.conf
host=$(hostname -s)
port=${SLURM_TEST_PORT:-16817}
daemons=()
passed=0

fail() {
    echo "not ok - $*"
    tail -n 5 "$work"/*.log "$work"/*.shards/*.log 2>/dev/null || true
    echo "$passed passed, 1 failed"
    exit 1
}

check() {
    "${@:2}" || fail "$1"
    echo "ok - $1"
    passed=$((passed + 1))
}

eventually() {
    for _ in $(seq 1200); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
node_is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
job_is() { [ "$(squeue --noheader --states=all --jobs="$1" --format=%T)" = "$2" ]; }
count_matches() { sqlite3 -readonly "$1" 'SELECT count(*) FROM match_list' 2>/dev/null || echo 0; }
has_matches() { [ "$(count_matches "$1")" -gt 0 ]; }
same_as_one_run() { cmp -s <(sqlite3 "$1" .dump) <(sqlite3 whole.db .dump); }

listens_on_loopback() {
    local addresses
    addresses=$(ss -Hltn "sport = $port or sport = $((port + 1))" | awk '{print $4}' | sort | xargs)
    [ "$addresses" = "127.0.0.1:$port 127.0.0.1:$((port + 1))" ]
}

clean_up() {
    if [ ${#daemons[@]} -eq 3 ] && timeout 10 scancel --partition=test; then
        eventually queue_is_empty || true
    fi
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

start_slurm() {
    # Slurm listens on the address of the host's name.
    [ "$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 {print $1}')" = 127.0.0.1 ] ||
        fail "$(hostname) must resolve to 127.0.0.1 in /etc/hosts"
    chmod 755 "$work"
    mkdir state spool
    mungekey --create --keyfile="$work/munge.key"
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=$host Default=YES State=UP
CONF
    munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >munged.log 2>&1 &
    daemons+=($!)
    eventually test -S munge.socket || fail "munged did not start"
    slurmctld -D >slurmctld.log 2>&1 &
    daemons+=($!)
    slurmd -D >slurmd.log 2>&1 &
    daemons+=($!)
    eventually node_is_idle || fail "the node did not come up"
}

# Sets $play and $merge. Returns once shard 2 is under way, with that task frozen.
submit_and_freeze() {
    read -r play merge < <("$root/scripts/slurm-sweep.sh" 3 "$1" "${study[@]}")
    eventually has_matches "$1.shards/2-of-3.db" || fail "shard 2 did not start"
    scancel --batch --signal=STOP "${play}_2"
}

cd "$work"
study=("$root/scenarios/door-leaf.json" --repeats 210)
start_slurm
check "Slurm listens on 127.0.0.1 alone" listens_on_loopback
"$NAVSWEEP" run "${study[@]}" -o whole.db --quiet >whole.txt

submit_and_freeze "a study.db"
scontrol requeue "${play}_2"
eventually queue_is_empty || fail "the jobs did not end"
check "the merge waits for a requeued task" job_is "$merge" COMPLETED
check "that task resumes" grep -Eq 'Played [1-9][0-9]* .* had [1-9][0-9]* already' "a study.db.shards/2.log"
check "the merged shards are one run" same_as_one_run "a study.db"
check "and give its report" cmp -s whole.txt <("$NAVSWEEP" report "a study.db")

submit_and_freeze killed.db
scancel --batch --signal=KILL "${play}_2"
eventually queue_is_empty || fail "the jobs did not end"
check "a task that is killed for good fails the merge" job_is "$merge" FAILED
check "which names it" grep -q 'shard 2 of 3 is unfinished' killed.db.shards/merge.log
check "and writes nothing" test ! -e killed.db
"$root/scripts/slurm-sweep.sh" 3 killed.db "${study[@]}" >/dev/null
eventually queue_is_empty || fail "the jobs did not end"
check "submitting again plays no finished shard" grep -q 'Played 0 matches' killed.db.shards/1.log
check "and completes the run" same_as_one_run killed.db

echo "$passed passed, 0 failed"
