#!/usr/bin/env bash
# Installs what is missing, builds the program, and runs it with the given arguments in the caller's folder.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_missing build
build_target cohortex
exec "$build/bin/cohortex" "$@"
