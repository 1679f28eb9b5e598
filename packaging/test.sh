#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CTest, as in `-R engine/io`.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_missing build test
build_target all -DBUILD_TESTING=ON
# The window's tests bring their own display, whatever the desktop is.
unset WAYLAND_DISPLAY QT_QPA_PLATFORM QT_QPA_PLATFORMTHEME QT_SCALE_FACTOR
exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(parallel_jobs)" "$@"
