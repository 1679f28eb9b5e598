# shellcheck shell=bash disable=SC2154
# What must hold between the Linux program and the Windows one. proof/windows.sh brings a home and a Wine prefix.

# Its name is outside any one code page.
cohort="Zürich 脳"
nyu=("$cohort/timeseries" --table "$cohort/Phenotypic_V1_0b_preprocessed1.csv" --id FILE_ID --label DX_GROUP
    --positive 1 --site SITE_ID --where SITE_ID=NYU)

# on linux|wine ARGUMENT...
on() {
    case $1 in
    linux) as_user "$build/bin/cohortex" "${@:2}" ;;
    wine) as_user wine cohortex "${@:2}" ;;
    esac >/dev/null
}

same_figures() {
    as_user python3 "$root/packaging/proof/same_figures.py" "$@" >&2
}

# The systems take turns, so that other work on the computer slows both alike.
check_same_results() {
    local round system start
    for round in 1 2 3; do
        for system in linux wine; do
            rm -rf "${home:?}/$cohort/$system"
            start=${EPOCHREALTIME/./}
            on "$system" evaluate "${nyu[@]}" --repeats 20 --out "$cohort/$system/run"
            say "Round $round on $system: $(((${EPOCHREALTIME/./} - start) / 1000)) ms"
        done
    done
    same_figures _auc "$cohort"/{linux,wine}/run/metrics.csv
}

# check_whole_report SYSTEM FOLDER_OR_PROJECT...: one without its cohort has a note, and no Table 1.
check_whole_report() {
    on "$1" report "${@:2}" --out "on-$1.pdf" --overwrite 2>"$fresh/tmp/notes"
    [[ ! -s $fresh/tmp/notes && $(pdftotext "$home/on-$1.pdf" -) == *"Table 1"* ]] ||
        die "${*:2} does not open whole on $1. $(<"$fresh/tmp/notes")"
}

# check_move FROM TO. The folder is renamed on the way, since each system could otherwise reach the other's paths.
check_move() {
    local own=$cohort/$1 moved=moved/$1 system
    on "$1" findings "${nyu[@]}" --no-graph-measures --permutations 200 --out "$own/findings"
    on "$1" train "${nyu[@]}" --out "$own/nyu.cxmodel"
    on "$1" project "${nyu[@]}" --results "$own/run" --results "$own/findings" --out "$own/nyu.cohortex"
    on "$1" evaluate --demo --repeats 2 --out "$own/demo"
    as_user mv "$cohort" moved
    check_whole_report "$2" "$moved/demo"
    check_whole_report "$2" "$moved"/{run,findings}
    check_whole_report "$2" "$moved/nyu.cohortex"
    for system in "$@"; do
        on "$system" score "$moved/nyu.cxmodel" moved/timeseries/Yale_005055{1,2,5}_rois_ho.1D --pages 1 \
            --same-scanner --out "$moved/scored-on-$system"
    done
    same_figures probability "$moved"/scored-on-{linux,wine}/scores.csv
    as_user mv moved "$cohort"
}

check_cluster() {
    on wine cluster-write --demo --repeats 2 --parts 1 --out "Ana's job"
    as_user env -C "Ana's job" SLURM_ARRAY_TASK_ID=1 PATH="$build/bin:$PATH" sh job.sbatch
    on wine cluster-merge "Ana's job" --out merged
    same_figures _auc {merged,"démo results"}/metrics.csv
}

check_both_systems() {
    local abide=${COHORTEX_SHARED:-$root/../shared}/data/abide_ho.tar.xz
    check_cluster
    if [[ ! -f $abide ]]; then
        say "There is no $abide, so no real cohort is evaluated or moved."
        return
    fi
    mkdir "$home/$cohort"
    tar -C "$home/$cohort" --strip-components=1 -xf "$abide"
    check_same_results
    check_move linux wine
    check_move wine linux
}
