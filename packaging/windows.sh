#!/usr/bin/env bash
# Cross-builds Cohortex for Windows on Debian 12.
#
#   packaging/windows.sh                   builds the zip and the installer, and prints their paths
#   packaging/windows.sh libraries         builds only the libraries
#   packaging/windows.sh test [ARGS...]    runs the tests under Wine; the arguments go to CTest
#
# The libraries take an hour or two. They are kept in ~/.cache/cohortex/windows, and a build that was stopped resumes.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=packaging/windows/prefix.sh
source "$here/windows/prefix.sh"
# shellcheck source=packaging/windows/engine_libraries.sh
source "$here/windows/engine_libraries.sh"
# shellcheck source=packaging/windows/window_libraries.sh
source "$here/windows/window_libraries.sh"
# shellcheck source=packaging/windows/packages.sh
source "$here/windows/packages.sh"

goal=${1:-packages}
[[ $goal =~ ^(packages|libraries|test)$ ]] || die "Usage: $0 [libraries | test [ARGS...]]"
grep -qx VERSION_CODENAME=bookworm /etc/os-release || die "Cohortex for Windows is built on Debian 12."
install_missing windows

libraries=(gcc-12 fmtlib onetbb openssl libcsv libzip nifticlib sqlite3 hdf5 libmatio igraph qt6-base qcustomplot giflib glew vtk9)
start_prefix
for package in "${libraries[@]}"; do
    library "$package"
done

build=$root/build/windows
case $goal in
packages)
    build_target cohortex-window --toolchain "$prefix/toolchain.cmake"
    make_packages
    ;;
test)
    library rapidcheck
    build_target all --toolchain "$prefix/toolchain.cmake" -DBUILD_TESTING=ON
    # Wine passes for Windows 7 unless it is told otherwise.
    wine winecfg -v win10
    # Wine opens files so slowly that a test which writes thousands passes Qt's limit of five minutes.
    export QTEST_FUNCTION_TIMEOUT=1200000
    exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(parallel_jobs)" "${@:2}"
    ;;
esac
