#!/usr/bin/env bash
# prove.sh's proof of the portable archive: archive.sh CODENAME FOLDER ARCHIVE
set -euo pipefail
# shellcheck source=packaging/proof/checks.sh
source "$(dirname "$0")/checks.sh"

folder="/opt/Lab tools/cohortex"

# Stand-ins for Slurm note what they are given, and the job's script is then run as a node would run it.
check_cluster() {
    local home=$fresh$user_home settings=(LD_LIBRARY_PATH=/opt/conda/lib QT_PLUGIN_PATH=/opt/conda/plugins)
    printf '#!/bin/sh\n' | install /dev/stdin "$fresh/usr/local/bin/squeue"
    printf '#!/bin/sh\nenv | grep -v PWD= | sort >~/environment\necho 1\n' |
        install /dev/stdin "$fresh/usr/local/bin/sbatch"
    as_user "${settings[@]}" sbatch >/dev/null
    mv "$home/environment" "$home/own-environment"
    as_user ./link cluster-write --demo --repeats 2 --parts 1 --out job
    as_user "${settings[@]}" ./link cluster-submit job
    diff "$home/own-environment" "$home/environment" || die "sbatch did not get the user's environment."
    grep -qxF "program='$folder/bin/cohortex'" "$home/job/job.sbatch" || die "The job names the wrong program."
    as_user SLURM_ARRAY_TASK_ID=1 sh job/job.sbatch
    as_user ./link cluster-merge job --out merged >/dev/null
}

check_nothing_borrowed() {
    grep -qF "$folder/lib/dri/swrast_dri.so" "$fresh/tmp/maps" || die "The archive's OpenGL was not loaded."
    ! grep -E '\.so(\.|$)' "$fresh/tmp/maps" | grep -vF "$folder/" || die "These libraries are the host's."
}

make_root "$1" "$2"
mkdir -p "$fresh$folder"
tar -C "$fresh$folder" --strip-components=1 -xf "$3"
as_user ln -s "$folder/bin/cohortex" link
as_root ldd --version | sed -n 1p

check_sources "$fresh$folder" libc6 libqt6core6 libvtk9.1 libgl1-mesa-dri fonts-dejavu-core
check_commands ./link
check_cluster
check_window ./link
check_nothing_borrowed

say "Again, on a host with its own OpenGL, Qt and directory of users, and with variables that point to them."
qt=libqt6gui6
[[ $1 != bullseye ]] || qt=libqt5gui5
add_packages libgl1 libgl1-mesa-dri libnss-sss "$qt"
sed -i -E 's/^(passwd|group|hosts):/& sss/' "$fresh/etc/nsswitch.conf"
sed -i '/^clinician:/d' "$fresh/etc/passwd"
system=/usr/lib/$(uname -m)-linux-gnu
check_window LD_LIBRARY_PATH="$system" LIBGL_DRIVERS_PATH="$system/dri" QT_PLUGIN_PATH="$system/${qt:3:3}/plugins" \
    QT_QPA_PLATFORM=wayland __GLX_VENDOR_LIBRARY_NAME=nvidia ./link
check_nothing_borrowed
