#!/usr/bin/env bash
# prove.sh's proof of the Windows installer: windows.sh FOLDER INSTALLER
set -euo pipefail
# shellcheck source=packaging/proof/checks.sh
source "$(dirname "$0")/checks.sh"

fresh=$1
home=$fresh$user_home
export WINEPREFIX=$fresh/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=' LC_ALL=C.UTF-8
profile=$WINEPREFIX/drive_c/users/$(id -un)
installed=$profile/AppData/Local/Programs/Cohortex
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Cohortex.lnk"
abide=${COHORTEX_SHARED:-$root/../shared}/data/abide_ho.tar.xz

# Wine's prefix stands in for a fresh root.
as_user() {
    env -C "$home" "$@"
}

# Wine writes the user's registry out when its last program has ended.
registry_mentions() {
    wineserver --wait
    grep -qF "$1" "$WINEPREFIX/user.reg"
}

# The same study on both systems, in a folder whose name is outside any one code page.
check_against_linux() {
    local cohort="Zürich 脳" study
    mkdir "$home/$cohort"
    tar -C "$home/$cohort" --strip-components=1 -xf "$abide"
    study=(evaluate "$cohort/timeseries" --table "$cohort/Phenotypic_V1_0b_preprocessed1.csv" --id FILE_ID
        --label DX_GROUP --positive 1 --site SITE_ID --where SITE_ID=NYU)
    TIMEFORMAT='Linux took %R s.'
    time as_user "$root/packaging/run.sh" "${study[@]}" --out "$cohort/linux" >/dev/null
    TIMEFORMAT='Wine took %R s.'
    time as_user wine cohortex "${study[@]}" --out "$cohort/wine" >/dev/null
    python3 "$root/packaging/proof/same_aucs.py" "$home/$cohort"/{linux,wine}/metrics.csv
    as_user wine cohortex report "$cohort/linux" --out from-linux.pdf
    as_user "$root/packaging/run.sh" report "$cohort/wine" --out from-wine.pdf
}

check_cluster() {
    as_user wine cohortex cluster-write --demo --repeats 2 --parts 1 --out "Ana's job"
    as_user env -C "Ana's job" SLURM_ARRAY_TASK_ID=1 sh job.sbatch . "$build/bin/cohortex"
    as_user wine cohortex cluster-merge "Ana's job" --out merged >/dev/null
}

install_missing build
build_target cohortex
rm -rf "$fresh"
mkdir -p "$home" "$fresh/tmp"
trap 'wineserver --kill || true' EXIT

wine winecfg -v win10
wine "$2" /S
[[ -f $shortcut ]] || die "The Start menu has no entry."
registry_mentions 'Classes\\.cohortex' || die "Projects do not open by a double click."
check_sources "$installed" qt6-base qcustomplot igraph libcsv vtk9 fonts-dejavu-core
# By its name alone, as a copied command has it.
check_commands wine cohortex
check_cluster
if [[ -f $abide ]]; then
    check_against_linux
else
    say "There is no $abide, so no real cohort is evaluated."
fi
check_window wine "$installed/cohortex-window.exe"

wine "$installed/uninstall.exe" /S
for trace in 'Classes\\.cohortex' 'Programs\\Cohortex'; do
    ! registry_mentions "$trace" || die "The uninstaller left $trace in the registry."
done
[[ ! -e $installed && ! -e $shortcut ]] || die "The uninstaller left files behind."
say "Proved: the installer under Wine. The window is shown in $fresh.png, and the reports are in $home"
