#!/usr/bin/env bash
# Builds the portable archive, which holds the program and all that it loads, and prints its path. It needs Debian 12.
set -euo pipefail
# shellcheck source=packaging/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
# shellcheck source=packaging/documents.sh
source "$root/packaging/documents.sh"

system=/usr/lib/$(uname -m)-linux-gnu
plugins=(platforms/libqxcb.so platforms/libqoffscreen.so xcbglintegrations/libqxcb-glx-integration.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so imageformats/libqjpeg.so tls/libqopensslbackend.so)
# Opened by name at run time, or parts of the C library that a user's preloaded library must not get from the host.
unlinked=(libGLX_mesa.so.0 libGL.so.1 libssl.so.3 libXcursor.so.1 libdl.so.2 libpthread.so.0 librt.so.1 libutil.so.1)
borrowed=()

# borrow FILE PLACE: copies one of the system's files into the archive.
borrow() {
    install -D --mode="$(stat -Lc %a "$1")" "$1" "$stage/$2"
    borrowed+=("$1")
}

add_program() {
    install -D --strip "$build/bin/cohortex" "$stage/libexec/cohortex"
    install -D "$root/packaging/portable/cohortex" -t "$stage/bin"
    install -m 644 "$root/packaging/portable/qt.conf" "$stage/bin"
    mkdir -p "$stage/lib"
    gcc -shared -fPIC -O2 -Wall -Wextra "$root/packaging/portable/isolate.c" -o "$stage/lib/libcohortex-isolate.so"
}

add_libraries() {
    local file needs
    for file in "${plugins[@]}"; do
        borrow "$system/qt6/plugins/$file" "lib/plugins/$file"
    done
    for file in "${unlinked[@]}" dri/swrast_dri.so; do
        borrow "$system/$file" "lib/$file"
    done
    needs=$(env -u LD_LIBRARY_PATH -u LD_PRELOAD ldd "$build/bin/cohortex" "${borrowed[@]}")
    ! grep 'not found' <<<"$needs" >&2 || die "These libraries are missing."
    while read -r file; do
        borrow "$file" "lib/${file##*/}"
    done < <(awk '$2 == "=>" { print $3 }' <<<"$needs" | sort -u)
    borrow "$(awk '$1 ~ /\/ld-linux/ { print $1; exit }' <<<"$needs")" bin/cohortex-loader
}

add_fonts() {
    local file
    for file in $(dpkg-query --listfiles fonts-dejavu-core | grep '\.ttf$'); do
        borrow "$file" "share/fonts/${file##*/}"
    done
    install -m 644 "$root/packaging/portable/fonts.conf" "$stage/share"
}

# dpkg knows some files by their names from before /lib became a link into /usr.
owners_of_borrowed() {
    local file files known
    mapfile -t files < <(realpath "${borrowed[@]}" | sort -u)
    known=$(dpkg-query --search "${files[@]}" "${files[@]#/usr}" 2>/dev/null || true)
    for file in "${files[@]}"; do
        grep -F -e ": $file" -e ": ${file#/usr}" <<<"$known" || die "No package owns $file, so its licence is unknown."
    done | cut -d: -f1 | sort -u
}

add_credits() {
    local owners
    owners=$(owners_of_borrowed)
    # shellcheck disable=SC2086 # One word for each package. The last three are headers, compiled into the program.
    credit_installed "$stage" $owners libboost1.74-dev libeigen3-dev libfmt-dev
}

grep -qx VERSION_CODENAME=bookworm /etc/os-release || die "The portable archive is built on Debian 12."
install_missing build archive
build_target cohortex
name=$("$build/bin/cohortex" --version | tr ' ' -)-linux-$(uname -m)
stage=$build/portable/$name
rm -rf "$build/portable" "$build"/cohortex-*.tar.gz
add_program
add_libraries
add_fonts
add_documents "$stage"
add_credits
tar -C "$build/portable" --owner=0 --group=0 --mode=go=u-w --sort=name -I pigz -cf "$build/$name.tar.gz" "$name"
rm -rf "$build/portable"
echo "$build/$name.tar.gz"
