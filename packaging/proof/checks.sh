# shellcheck shell=bash
# What every way to install must pass. PROGRAM... is what as_user takes to start Cohortex.

# shellcheck source=packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
# shellcheck source=packaging/proof/root.sh
source "$root/packaging/proof/root.sh"

# $fresh/tmp, as the user sees it.
user_tmp=/tmp

# check_sources FOLDER PACKAGE...: an installed copy holds Cohortex's source, and each package's terms and address.
check_sources() {
    local package
    tar -xOf "$1/cohortex-source.tar.gz" cohortex/app/main.cpp | cmp - "$root/app/main.cpp" || die "The source is missing."
    for package in "${@:2}"; do
        [[ -s $1/licences/bundled/$package.txt ]] || die "The licence of $package is missing."
        grep -qP "^\Q$package\E\t(\S+)\t(\S+)\thttps://\S+/\1/\2/$" "$1/licences/bundled.tsv" ||
            die "The source of $package has no address."
    done
}

# check_commands PROGRAM...
check_commands() {
    local home=$fresh$user_home
    as_user "$@" --version
    as_user "$@" evaluate --demo --repeats 2 --out "démo results" >/dev/null
    grep -q '^hs-gcn,' "$home/démo results/metrics.csv" || die "The evaluation wrote no metrics."
    as_user "$@" report "démo results" --out report.pdf
    [[ $(pdftotext "$home/report.pdf" -) == *HS-GCN* ]] || die "The PDF has no readable text."
    [[ $(pdffonts "$home/report.pdf") == *DejaVuSans* ]] || die "The PDF lacks its font."
}

# Waits until the program has had nothing to do for two seconds, which holds however busy the machine is.
settle() {
    local quiet=0 deadline=$((SECONDS + 600))
    while ((quiet < 20)); do
        kill -0 "$program_id" 2>/dev/null || die "The program has ended."
        ((SECONDS < deadline)) || die "The program does not come to rest."
        if grep -qs '^State:.[RD]' "/proc/$program_id"/task/*/status; then quiet=0; else quiet=$((quiet + 1)); fi
        sleep 0.1
    done
}

photograph() {
    xdotool mousemove 1399 899
    settle
    xwd -root -silent | xwdtopnm -quiet | pnmdepth -quiet 255 >"$fresh/tmp/$1.ppm"
}

# open_window PROGRAM...: sets $window and $program_id.
open_window() {
    install -m 644 "$XAUTHORITY" "$fresh/tmp/xauthority"
    as_user rm -rf .config/cohortex .local/share/cohortex
    as_user DISPLAY="$DISPLAY" XAUTHORITY="$user_tmp/xauthority" "$@" &
    until window=$(xdotool search --onlyvisible --limit 1 --name Cohortex); do
        kill -0 "$!" 2>/dev/null || die "The window did not open."
        sleep 0.5
    done
    program_id=$(xdotool getwindowpid "$window")
    xdotool windowmove "$window" 0 0 windowsize "$window" 1366 768 windowfocus "$window"
    settle
}

# open_brains PROGRAM...: opens the demo on the Communities page.
open_brains() {
    local page
    page=$(grep -oP 'createPage<CommunitiesPage>, "[^"]*", \K\d' "$root/ui/shell/page_table.cpp")
    open_window "$@" --demo
    xdotool key "ctrl+$page"
    settle
}

close_window() {
    kill "$program_id"
    wait
}

# check_window PROGRAM...: leaves the list of what the program had loaded in $fresh/tmp/maps.
check_window() {
    open_brains COHORTEX_NO_OPENGL=1 "$@"
    photograph flat
    close_window
    open_brains "$@"
    photograph solid
    pnmtopng -quiet "$fresh/tmp/solid.ppm" >"$fresh.png"
    xdotool mousemove 720 380 mousedown 1 sleep 0.2 mousemove 750 390 sleep 0.2 mousemove 800 410 sleep 0.2 mouseup 1
    photograph turned
    cat "/proc/$program_id/maps" >"$fresh/tmp/maps"
    close_window
    python3 "$root/packaging/proof/drawn.py" "$fresh"/tmp/{solid,turned,flat}.ppm ||
        die "OpenGL did not draw the brain, or a drag did not turn it. See $fresh.png"
}
