#!/usr/bin/env bash
# Builds the Debian package, checks it with lintian, and prints its path.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_missing build package
build_target cohortex
rm -f "$build"/cohortex_*.deb
(cd "$build" && cpack >&2)
package=$(echo "$build"/cohortex_*.deb)
lintian --allow-root --fail-on error "$package" >&2
echo "$package"
