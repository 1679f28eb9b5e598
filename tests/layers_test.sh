#!/usr/bin/env bash
# The layer check must refuse an include that points back, and accept one that points down.
set -euo pipefail
check=$(dirname "$(readlink -f "$0")")/../packaging/layers.py
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree/engine/model"

echo '#include "engine/core/text.h"' >"$tree/engine/model/fit.h"
python3 "$check" "$tree"
for line in '#include "engine/analysis/study.h"' '#include "engine/io/files.h"' '#include <QWidget>' 'path.string();'; do
    echo "$line" >"$tree/engine/model/fit.h"
    if python3 "$check" "$tree"; then
        echo "Not refused: $line"
        exit 1
    fi
done
