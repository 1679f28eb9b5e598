#!/usr/bin/env bash
# Regenerates docs/images by driving the window through the guide.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

install_missing build test
build_target screenshots -DBUILD_TESTING=ON
xvfb-run -a -s "-screen 0 1920x1200x24" "$build/bin/screenshots" "$root/docs/images"
