# shellcheck shell=bash disable=SC2154
# Makes the zip and the installer from the built programs.

# shellcheck source=packaging/documents.sh
source "$root/packaging/documents.sh"

# gather FOLDER: all that a user gets.
gather() {
    local package
    rm -rf "$1"
    install -D --strip --strip-program="$cross-strip" -t "$1" "$build"/bin/cohortex{,-window}.exe
    cp -r "$build/bin/fonts" "$1"
    add_documents "$1"
    for package in "${libraries[@]}"; do
        credit "$1" "$package" "$prefix/licences/$package.txt" "$package" "$(<"$prefix/licences/$package.version")"
    done
    # What comes ready from the host: fonts, headers, zlib, and the compiler's and the installer's own code.
    credit_installed "$1" fonts-dejavu-core gcc-mingw-w64-base libboost1.74-dev libeigen3-dev libutfcpp-dev \
        libz-mingw-w64-dev mingw-w64-common nsis-common
}

# Prints their paths.
make_packages() {
    local version name
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
    name=cohortex-$version-windows-x86_64
    rm -f "$build"/cohortex-*.{zip,exe}
    gather "$build/$name"
    (cd "$build" && zip -qr "$name.zip" "$name")
    makensis -V2 -WX -DSTAGE="$build/$name" -DICON="$build/cohortex.ico" -DVERSION="$version" \
        -DOUTPUT="$build/$name-setup.exe" "$recipes/installer.nsi" >&2
    rm -rf "${build:?}/$name"
    printf '%s\n' "$build/$name"{.zip,-setup.exe}
}
