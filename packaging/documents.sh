# shellcheck shell=bash disable=SC2154
# The manual, the licences and the sources that go with a package which bundles its libraries.

# add_documents FOLDER. The source is the tree as it was built, which need not be a clone or a commit.
add_documents() {
    cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs,resources/licences} "$1"
    cp -rL /usr/share/common-licenses "$1/licences"
    printf 'package\tsource\tversion\taddress\n' >"$1/licences/bundled.tsv"
    tar -C "$root" --owner=0 --group=0 --mode=go=u-w --sort=name --exclude=__pycache__ --transform='s,^,cohortex/,' \
        -czf "$1/cohortex-source.tar.gz" .ci .clang-format .clang-tidy .gitignore CHANGELOG.md CMakeLists.txt LICENSE \
        README.md app docs engine packaging resources tests ui
}

# credit FOLDER PACKAGE TERMS SOURCE VERSION. A mirror drops a version once there is a newer; this archive keeps all.
credit() {
    install -Dm 644 "$3" "$1/licences/bundled/$2.txt"
    printf '%s\t%s\t%s\thttps://snapshot.debian.org/package/%s/%s/\n' "$2" "$4" "$5" "$4" "$5" \
        >>"$1/licences/bundled.tsv"
}

# credit_installed FOLDER PACKAGE...
credit_installed() {
    local package source version
    for package in "${@:2}"; do
        read -r source version < <(dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$package")
        credit "$1" "$package" "/usr/share/doc/$package/copyright" "$source" "$version"
    done
}
