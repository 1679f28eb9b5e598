#!/usr/bin/env bash
# Proves the two ways to install, each in its own fresh Debian 12 root. Run it as root.
#
#   tests/install/fresh_root.sh package   the .deb runs the demo, on the command line and in the window
#   tests/install/fresh_root.sh clone     the README's commands work on a clone of HEAD, for a user with sudo
#
# The roots are made below COHORTEX_ROOTS (build/roots), from DEBIAN_MIRROR if that is set. A picture of the window
# is left there.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/../../packaging/common.sh"

proof=${1:-}
roots=${COHORTEX_ROOTS:-$root/build/roots}
fresh=$roots/$proof

bootstrap() {
    if [[ ! -f $roots/base.tar ]]; then
        rm -rf --one-file-system "$roots/base"
        mkdir -p "$roots"
        unshare --mount debootstrap --variant=minbase bookworm "$roots/base" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
        tar -C "$roots/base" -cf "$roots/base.part" .
        mv "$roots/base.part" "$roots/base.tar"
        rm -rf --one-file-system "$roots/base"
    fi
    rm -rf --one-file-system "$fresh"
    mkdir -p "$fresh/proof"
    tar -C "$fresh" -xf "$roots/base.tar"
    # The root reaches the mirror in the way that this machine does, and starts no services.
    cp /etc/hosts /etc/resolv.conf "$fresh/etc/"
    apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until >"$fresh/etc/apt/apt.conf.d/host"
    echo force-unsafe-io >"$fresh/etc/dpkg/dpkg.cfg.d/unsafe-io"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$fresh/usr/sbin/policy-rc.d"
    cp "$root/tests/install/inside.sh" "$fresh/proof/"
}

[[ $proof == package || $proof == clone ]] || die "Usage: $0 package|clone"
((EUID == 0)) || die "Only root can make and enter a fresh root."
install_missing proof
bootstrap
if [[ $proof == package ]]; then
    cp "$("$root/packaging/deb.sh")" "$fresh/proof/cohortex.deb"
else
    git init --quiet --bare --initial-branch=main "$fresh/proof/cohortex.git"
    git -C "$root" push --quiet "$fresh/proof/cohortex.git" HEAD:refs/heads/main
fi

# The mounts, the processes and the host name end with these namespaces.
unshare --mount --pid --uts --fork --kill-child chroot "$fresh" \
    /usr/bin/env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 bash /proof/inside.sh "$proof"
cp "$fresh/home/clinician/window.png" "$roots/$proof.png"
rm -rf --one-file-system "$fresh"
say "Proved: $proof. The window is shown in $roots/$proof.png"
