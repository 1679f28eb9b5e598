#!/usr/bin/env bash
# prove.sh's proof of the README's commands: clone.sh CODENAME FOLDER REPOSITORY
set -euo pipefail
# shellcheck source=packaging/proof/checks.sh
source "$(dirname "$0")/checks.sh"

make_root "$1" "$2"
add_packages git sudo
echo 'clinician ALL=(ALL) NOPASSWD: ALL' >"$fresh/etc/sudoers.d/clinician"

# The compiler's cache outlives the root, so that a second proof compiles only what has changed.
cache=$(dirname "$fresh")/ccache-$1
install -d -o 1000 -g 1000 "$cache"
as_user mkdir -p .cache/ccache
mount --bind "$cache" "$fresh$user_home/.cache/ccache"

git init --quiet --bare --initial-branch=main "$fresh/srv/cohortex.git"
git -C "$3" push --quiet "$fresh/srv/cohortex.git" HEAD:refs/heads/main
chown -R 1000:1000 "$fresh/srv/cohortex.git"
checkout="$user_home/My studies/cohortex"
as_user git clone --quiet file:///srv/cohortex.git "$checkout"

check_commands "$checkout/packaging/run.sh"
check_window "$checkout/packaging/run.sh"
as_user "$checkout/packaging/test.sh" -R "${COHORTEX_TESTS:-.}"
! grep -q -e -Werror "$fresh$checkout/build/release/compile_commands.json" || die "Warnings are errors for a user."

rm "$fresh/etc/sudoers.d/clinician"
as_user "$checkout/packaging/run.sh" --version || die "A later launch needs sudo."
as_user "$checkout/packaging/test.sh" -R '^layers$' || die "A later test needs sudo."
