#!/usr/bin/env bash
# The half of fresh_root.sh that runs inside the fresh root.
set -euo pipefail

add_packages() {
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@" >/dev/null
}

as_user() {
    runuser -u clinician -- env -C /home/clinician HOME=/home/clinician "$@"
}

# check_commands PROGRAM
check_commands() {
    as_user "$1" --version
    as_user "$1" evaluate --demo --repeats 2 --out "demo results"
    grep -q '^hs-gcn,' "/home/clinician/demo results/metrics.csv"
    as_user "$1" report "demo results" --out report.pdf
    [[ $(head -c 5 /home/clinician/report.pdf) == %PDF- ]]
}

# check_window PROGRAM: the X server comes last, so that it cannot hide a dependency of the commands.
check_window() {
    add_packages xvfb xauth xdotool x11-apps netpbm
    as_user timeout 600 xvfb-run -a -s '-screen 0 1400x900x24' bash /proof/inside.sh photograph "$1"
}

photograph() {
    "$1" --demo &
    xdotool search --sync --onlyvisible --name Cohortex >/dev/null
    sleep 5
    xwd -root -silent | xwdtopnm -quiet | pnmtopng >window.png
    kill "$!"
}

prepare() {
    mount -t proc proc /proc
    hostname localhost
    useradd --create-home clinician
    apt-get update -q >/dev/null
}

case $1 in
package)
    prepare
    add_packages /proof/cohortex.deb
    check_commands cohortex
    check_window cohortex
    ;;
clone)
    prepare
    add_packages git sudo
    echo 'clinician ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/clinician
    chown -R clinician /proof/cohortex.git
    checkout="/home/clinician/My studies/cohortex"
    as_user git clone --quiet file:///proof/cohortex.git "$checkout"
    check_commands "$checkout/packaging/run.sh"
    as_user "$checkout/packaging/test.sh"
    check_window "$checkout/packaging/run.sh"
    ;;
photograph)
    photograph "$2"
    ;;
esac
