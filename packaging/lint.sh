#!/usr/bin/env bash
# Checks layout, C++ and shell scripts. Folders narrow the check, as in `packaging/lint.sh engine/io tests/engine/io`.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

folders=()
for folder in "$@"; do
    [[ -d $folder ]] || die "There is no folder $folder."
    folders+=("$(realpath --relative-to="$root" "$folder")")
done
((${#folders[@]} > 0)) || folders=(.ci app engine packaging tests ui)
cd "$root"

install_missing build test lint
# clang-tidy reads the release build's compile commands and generated files.
build_target all -DBUILD_TESTING=ON

status=0
find "${folders[@]}" \( -name '*.cpp' -o -name '*.c' -o -name '*.h' \) -exec clang-format-19 --dry-run --Werror {} + || status=1
find "${folders[@]}" \( -name '*.sh' -o -path .ci/run -o -path packaging/portable/cohortex \) \
    -exec shellcheck --external-sources {} + || status=1
python3 packaging/layers.py || status=1
python3 packaging/tidy.py --build "$build" --jobs "$(parallel_jobs)" "${folders[@]}" || status=1
exit "$status"
