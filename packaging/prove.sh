#!/usr/bin/env bash
# Proves a way to install in fresh Debian roots, as an ordinary user of each. Run it as root.
#
#   packaging/prove.sh archive [CODENAME...]   the portable archive runs where nothing is installed
#   packaging/prove.sh package [CODENAME...]   the .deb installs and runs
#   packaging/prove.sh clone [CODENAME...]     the README's commands work on a clone of HEAD, for a user with sudo
#   packaging/prove.sh windows                 the Windows installer works in a fresh Wine prefix, which needs no root
#
# The codename is bookworm unless given. The roots are made below COHORTEX_ROOTS (build/roots), from DEBIAN_MIRROR if
# that is set, and a picture of the window is left there. COHORTEX_TESTS narrows a clone's tests by a pattern.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=packaging/common.sh
source "$here/common.sh"

way=${1:-}
[[ $way =~ ^(archive|package|clone|windows)$ ]] || die "Usage: $0 archive|package|clone|windows [CODENAME...]"
shift
[[ $way == windows ]] || ((EUID == 0)) || die "Only root can make and enter a fresh root."
install_missing proof
roots=$(realpath -m "${COHORTEX_ROOTS:-$root/build/roots}")
case $way in
windows)
    products=$("$here/windows.sh")
    exec xvfb-run -n 300 -a -s '-noreset -screen 0 1400x900x24' "$here/proof/windows.sh" "$roots/windows" \
        "$(grep '\.zip$' <<<"$products")" "$(grep '\.exe$' <<<"$products")"
    ;;
archive) product=$("$here/archive.sh") ;;
package) product=$("$here/deb.sh") ;;
clone) product=$root ;;
esac

for codename in "${@:-bookworm}"; do
    # The X server stays outside, where its packages cannot stand in for a missing dependency. Its number is clear of
    # those that a clone's tests take. The mounts and the processes end with the namespaces.
    xvfb-run -n 300 -a -s '-noreset -screen 0 1400x900x24' unshare --mount --pid --fork --kill-child --mount-proc \
        "$here/proof/$way.sh" "$codename" "$roots/$way-$codename" "$product"
    rm -rf --one-file-system "${roots:?}/$way-$codename"
    say "Proved: $way on $codename. The window is shown in $roots/$way-$codename.png"
done
