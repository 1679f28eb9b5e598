# shellcheck shell=bash
# Builds one library for Windows from its Debian source package, into a prefix that outlasts the checkout.

# shellcheck source=packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cohortex/windows
prefix=$cache/prefix
recipes=$root/packaging/windows
cross=x86_64-w64-mingw32
# Without the overrides, Wine offers to download Mono and Gecko.
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe='
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(parallel_jobs)}
# shellcheck disable=SC2031 # As in build_target, a conda folder must not lend its own tools.
export PATH=/usr/bin:$PATH

# Runs apt on lists of its own, so that the system's need no deb-src lines. They name the mirrors that the system uses.
source_apt() {
    apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList="$cache/apt/sources.list" \
        -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" "$@"
}

# Most packages have none.
patch_of() {
    find "$recipes/patches" -name "$1.patch" -exec cat {} +
}

# All that says how a package is built.
recipe_of() {
    declare -f "build_$1"
    patch_of "$1"
    find "$recipes" -name "$1.cmake" -exec cat {} +
}

# unpack PACKAGE: its source appears as ./source only when it is whole and patched.
unpack() {
    mkdir -p "$cache/apt/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets 'Origin: Debian' 'Component: main' 'Identifier: Packages' --format \
        'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' |
        sort -u >"$cache/apt/sources.list"
    rm -rf unpacking source build ./*.dsc
    source_apt update
    source_apt source --download-only "$1"
    dpkg-source --extract ./*.dsc unpacking
    patch_of "$1" | tee unpacking/cohortex.patch | patch --directory=unpacking --strip=1
    mv unpacking source
}

# with_cmake OPTION...: builds ./source in ./build, and installs it.
with_cmake() (
    mkdir -p build
    # HDF5's probes write into the current folder, and it reads their answers from the build folder.
    cd build || exit
    cmake ../source -G Ninja --toolchain "$prefix/toolchain.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O${level:-2} -DNDEBUG" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    cmake --build .
    cmake --install .
)

# from_c_files NAME FILE_OR_OPTION...: compiles a library whose own build does not know Windows.
from_c_files() {
    "$cross-gcc-posix" -O2 -DNDEBUG -c "${@:2}"
    "$cross-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# describe NAME VERSION LINK_OPTIONS [COMPILE_OPTIONS]: for a library that tells pkg-config nothing.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s %s\nCflags: -I%s %s\n' \
        "$1" "$1" "$2" "$prefix/lib" "$3" "$prefix/include" "${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# What the host has ready. Headers are linked one by one, since /usr/include would bring Linux's C library.
start_prefix() {
    mkdir -p "$prefix"/{boost/lib/cmake,built,include,lib/pkgconfig,licences,share}
    cp -u "$recipes/toolchain.cmake" "$prefix"
    ln -sf /usr/include/{boost,eigen3,utf8,utf8.h} "/usr/$cross"/include/{zconf.h,zlib.h} "$prefix/include"
    # These CMake packages look for their headers by their own place, so each lies as deep as it does below /usr.
    cp -ru /usr/share/eigen3 "$prefix/share"
    cp -ru /usr/lib/x86_64-linux-gnu/cmake/{Boost,boost_headers}-* "$prefix/boost/lib/cmake"
    ln -sf "/usr/$cross/lib/libz.a" "$prefix/lib"
}

# library PACKAGE: runs the function build_PACKAGE, unless the prefix holds what the recipe builds today.
library() {
    local recipe work=$cache/work/$1
    recipe=$(recipe_of "$1")
    if [[ -f $prefix/built/$1 && $(<"$prefix/built/$1") == "$recipe" ]]; then
        return
    fi
    say "Building $1 for Windows. The log is $work/log"
    mkdir -p "$work"
    (
        cd "$work" || exit
        [[ -f source/cohortex.patch && $(<source/cohortex.patch) == "$(patch_of "$1")" ]] || unpack "$1"
        "build_$1"
        cp source/debian/copyright "$prefix/licences/$1.txt"
        dpkg-parsechangelog -l source/debian/changelog -S Version >"$prefix/licences/$1.version"
    ) >"$work/log" 2>&1 </dev/null
    echo "$recipe" >"$prefix/built/$1"
}
