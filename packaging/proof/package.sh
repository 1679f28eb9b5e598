#!/usr/bin/env bash
# prove.sh's proof of the .deb: package.sh CODENAME FOLDER DEB
set -euo pipefail
# shellcheck source=packaging/proof/checks.sh
source "$(dirname "$0")/checks.sh"

make_root "$1" "$2"
cp "$3" "$fresh/tmp/cohortex.deb"
add_packages /tmp/cohortex.deb
check_commands cohortex
check_window cohortex
