# shellcheck shell=bash
# Makes a fresh Debian root at $fresh and runs commands in it. The caller has its own namespaces.

user_home=/home/clinician

# make_root CODENAME FOLDER: a bare system with one ordinary user. Its image is kept beside the folder.
make_root() {
    local image
    fresh=$2
    image=$(dirname "$fresh")/$1.tar
    rm -rf --one-file-system "$fresh"
    mkdir -p "$fresh"
    if [[ -f $image ]]; then
        tar -C "$fresh" -xf "$image"
    else
        say "Making a root of Debian $1."
        unshare --mount debootstrap --variant=minbase "$1" "$fresh" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >/dev/null
        tar -C "$fresh" -cf "$image.part" .
        mv "$image.part" "$image"
    fi
    # The root reaches the mirror in the way that this machine does, and starts no services.
    cp /etc/hosts /etc/resolv.conf "$fresh/etc/"
    echo "127.0.1.1 $HOSTNAME" >>"$fresh/etc/hosts"
    apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until >"$fresh/etc/apt/apt.conf.d/host"
    echo force-unsafe-io >"$fresh/etc/dpkg/dpkg.cfg.d/unsafe-io"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$fresh/usr/sbin/policy-rc.d"
    mount -t proc proc "$fresh/proc"
    as_root useradd --create-home --uid 1000 clinician
}

as_root() {
    chroot "$fresh" /usr/bin/env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 "$@"
}

# as_user [NAME=VALUE...] COMMAND...
as_user() {
    chroot --userspec=1000:1000 "$fresh" \
        /usr/bin/env -i -C "$user_home" HOME="$user_home" PATH=/usr/local/bin:/usr/bin:/bin LANG=C.UTF-8 "$@"
}

add_packages() {
    as_root apt-get update -q >/dev/null
    as_root DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@" >/dev/null
}
