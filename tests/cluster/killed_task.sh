#!/usr/bin/env bash
# killed_task.sh PROGRAM: a sweep on Slurm, with one running task killed, ends with the files of a local run.
# So does a check of robustness.
set -euo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2; tail -n 5 -- "$job"/logs/* >&2' ERR

cohortex=$1
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
job="Anna's \"job\"; \$HOME 100%a"
study=(--demo --demo-subjects 60 --methods hs-gcn-paper --repeats 2 --set epochs=200 --vary "window=1,3")

await() {
    for _ in {1..8000}; do
        if "$@"; then
            return
        fi
        sleep 0.05
    done
    return 1
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

"$cohortex" cluster-write "${study[@]}" --parts 3 --time 10 --out "$job"
# Task 2 waits to be killed, or else it might finish first.
touch "$job/hold"
# shellcheck disable=SC2016
sed -i '/^exec /i [ "$SLURM_ARRAY_TASK_ID" != 2 ] || [ ! -e hold ] || { echo Holding; sleep 900; }' "$job/job.sbatch"

# The user's variables change neither the job's options nor what is found in the queue.
scontrol update PartitionName=main State=DOWN
[[ $(SBATCH_TIMELIMIT=1 "$cohortex" cluster-submit "$job") == "Submitted parts 1-3 as"* ]]
[[ $(squeue --noheader --format=%l) == 10:00 ]]
[[ $(SQUEUE_PARTITION=other "$cohortex" cluster-submit "$job") == "Nothing needs submitting."*"Waiting or running: 1-3." ]]
scontrol update PartitionName=main State=UP

await grep -qs Holding "$job/logs/2.log"
scancel --full --signal=KILL "$(squeue --noheader --format=%F | head -n 1)_2"
await queue_is_empty
rm "$job/hold"

status=0
"$cohortex" cluster-merge "$job" --out merged 2>refusal || status=$?
((status == 1))
grep -F "2 of 3 parts are finished. Missing: 2." refusal
[[ ! -e merged ]]

[[ $("$cohortex" cluster-submit "$job") == "Submitted part 2 as"* ]]
await queue_is_empty
"$cohortex" cluster-merge "$job" --out merged >merged.txt
"$cohortex" sweep "${study[@]}" --out local >local.txt
diff -r merged local
diff merged.txt local.txt

check=(robustness --demo --demo-subjects 60 --demo-regions 12 --repeats 2 --permutations 99)
job=check
"$cohortex" "${check[@]}" --parts 2 --out "$job"
"$cohortex" cluster-submit "$job"
await queue_is_empty
"$cohortex" cluster-merge "$job" --out check-merged
"$cohortex" "${check[@]}" --out check-local
diff check-merged/robustness.csv check-local/robustness.csv
