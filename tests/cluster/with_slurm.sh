#!/usr/bin/env bash
# with_slurm.sh COMMAND...: runs the command beside a one-node Slurm of its own. Status 77 means that there is none.
#
# The daemons live in new network and process namespaces. They see only a private loopback, so they cannot meet a
# Slurm or munge that the machine already has, and they end with the command.
set -euo pipefail
export PATH=$PATH:/usr/sbin

skip() {
    echo "Skipped: $*" >&2
    exit 77
}

write_configuration() {
    cat <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=64000
PartitionName=main Nodes=localhost Default=YES
END
}

start_daemons() {
    hostname localhost
    ip link set lo up
    # The resolver finds no IPv4 address for any name unless an interface has one besides 127.0.0.1.
    ip address add 127.0.0.2/8 dev lo
    mungekey --create --keyfile="$state/munge.key"
    munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
        --log-file="$state/munged.log" --seed-file="$state/munged.seed"
    write_configuration >"$SLURM_CONF"
    mkdir "$state/controller" "$state/node"
    slurmctld
    slurmd
    for _ in {1..300}; do
        if [[ $(sinfo --noheader --format=%t) == idle ]]; then
            return
        fi
        sleep 0.2
    done
    tail "$state"/*.log >&2
    return 1
}

if [[ $1 == --inside ]]; then
    state=$2
    shift 2
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
    export SLURM_CONF=$state/slurm.conf
    start_daemons
    "$@"
    exit
fi

for program in ip munged sbatch slurmctld slurmd; do
    command -v "$program" >/dev/null || skip "$program is missing; see [cluster] in packaging/packages.txt."
done
isolated=(unshare --net --uts --pid --mount-proc --fork --kill-child)
"${isolated[@]}" true || skip "the namespaces that keep this Slurm apart need root."
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
"${isolated[@]}" "$0" --inside "$state" "$@"
