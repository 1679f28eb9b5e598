#!/bin/sh
# run.sh [SECONDS [TARGET...]]: builds the fuzz targets in build/fuzz and runs each. A finding is saved there, and
# ends the script. It needs the [fuzz] packages of packaging/packages.txt.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build="$here/../../build/fuzz"
seconds=${1:-30}
[ $# -eq 0 ] || shift

cmake -S "$here" -B "$build" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 >/dev/null
cmake --build "$build"
mkdir -p "$build/corpus"
cd "$build/corpus"
../write_seeds
[ $# -gt 0 ] || set -- *_fuzz
# Several targets write each input to a file, which is far quicker in memory.
[ ! -w /dev/shm ] || export TMPDIR=/dev/shm
for target in "$@"; do
    if ! "../$target" "$target" -max_total_time="$seconds" -timeout=10 -print_funcs=0 -artifact_prefix="../$target-" 2>"../$target.log"; then
        tail -n 60 "../$target.log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "../$target.log")"
done
