# shellcheck shell=bash
# What run.sh, test.sh and the other scripts share. Their own messages go to standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build/release

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$*"
    exit 1
}

# packages_for SECTION...: the packages under those headings of packages.txt.
packages_for() {
    awk -v wanted=" $* " '
        /^\[/ { taken = index(wanted, " " substr($1, 2, length($1) - 2) " "); next }
        taken && /^[a-z0-9]/ { print $1 }' "$root/packaging/packages.txt"
}

# With the names that they provide, since a package of one release may be part of another in the next.
installed_packages() {
    dpkg-query --show --showformat='${db:Status-Status} ${Package},${Provides}\n' |
        sed -n 's/^installed //p' | tr , '\n' | awk 'NF { print $1 }'
}

# install_missing SECTION...
install_missing() {
    local missing as_root=()
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. packaging/packages.txt lists what is needed."
        return
    fi
    mapfile -t missing < <(packages_for "$@" | sort -u | grep -vxFf <(installed_packages))
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            die "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
    # A broken third-party source fails the update, and yet Debian's own lists are refreshed.
    "${as_root[@]}" apt-get update -q >&2 </dev/null || say "Not every package list could be refreshed."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2 </dev/null ||
        die "The packages could not be installed. As root, run: apt-get install ${missing[*]}"
}

# One compiler for each core, as far as there are 2 GB of memory for each.
parallel_jobs() {
    awk -v cores="$(nproc)" '
        /^MemTotal/ { fit = int($2 / 1900000); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo
}

# build_target TARGET [CMAKE_OPTION...]: says nothing if there is nothing to do.
build_target() (
    local target=$1
    shift
    # A conda or FSL folder early in the PATH would lend CMake its own Qt and compilers.
    export PATH=/usr/bin:$PATH CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    mkdir -p "$build"
    exec >&2 </dev/null 9<"$build"
    flock 9
    if [[ ! -f $build/build.ninja ]] || ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
        say "Building Cohortex. The first build takes some minutes."
        set -- --fresh -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF "$@"
    fi
    if (($# > 0)); then
        cmake -S "$root" -B "$build" --log-level=WARNING "$@"
    fi
    cmake --build "$build" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(parallel_jobs)}" |
        sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d; /Automatic MOC for target/d'
)
