#!/usr/bin/env bash
# The name that release 0.1.0 gave to packaging/prove.sh.
exec "$(dirname "$(readlink -f "$0")")/../../packaging/prove.sh" "$@"
