#!/usr/bin/env bash
# prove.sh's proof of the Windows packages: windows.sh FOLDER ZIP INSTALLER
set -euo pipefail
# shellcheck source=packaging/proof/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=packaging/proof/both_systems.sh
source "$(dirname "$0")/both_systems.sh"

fresh=$1
home=$fresh$user_home
user_tmp=$fresh/tmp
# After a crash, Wine's debugger would wait for a click.
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe='
export WINEPREFIX=$fresh/wine WINEDEBUG=-all LC_ALL=C.UTF-8
profile=$WINEPREFIX/drive_c/users/$(id -un)
installed=$profile/AppData/Local/Programs/Cohortex
shortcut="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Cohortex.lnk"
bundled=(qt6-base qcustomplot igraph libcsv vtk9 fonts-dejavu-core)

# Wine's prefix stands in for a fresh root.
as_user() {
    env -C "$home" "$@"
}

# Wine writes the user's registry out when its last program has ended.
registry_mentions() {
    wineserver --wait
    grep -qF "$1" "$WINEPREFIX/user.reg"
}

# Wine's services otherwise start anew for each command, as those of Windows do not.
restart_wine() {
    wineserver --kill || true
    wineserver --wait
    wineserver --persistent
    wine wineboot
}

check_zip() {
    local unpacked="ward's prógrams"
    as_user python3 -m zipfile --extract "$1" "$unpacked"
    check_sources "$home/$unpacked"/cohortex-* "${bundled[@]}"
    check_commands wine "$home/$unpacked"/cohortex-*/cohortex.exe
    as_user rm -r "$unpacked" "démo results" report.pdf
}

# Wine's stand-in for a share is a folder.
check_network_paths() {
    local share='\\server\ward'
    mkdir -p "$WINEPREFIX/dosdevices/unc/server/ward"
    on wine inspect --demo --export "$share\\scans"
    on wine project "$share\\SCANS" --ungrouped --out //server/ward/all.cohortex
    on wine evaluate --demo --repeats 2 --out "$share\\results"
    on wine project --demo --results //server/ward/results --out "$share\\demo.cohortex"
    on wine inspect "$share\\all.cohortex"
    [[ $(on wine inspect "$share\\scans" --ungrouped --export //SERVER/ward/Scans --overwrite 2>&1) == \
        *"Write somewhere else"* ]] || die "An input on a share is not guarded."
    cp "$WINEPREFIX/dosdevices/unc/server/ward/demo.cohortex" "$home"
}

# `start` opens a file as a double click does.
photograph_pages() {
    local page
    # Windows lays a user's file types over the computer's, and Wine looks only at the latter.
    wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
    open_window wine start /wait demo.cohortex
    [[ $(xdotool getwindowname "$window") == *demo* ]] || die "A double click does not open the project."
    for page in {1..9}; do
        xdotool key "ctrl+$page"
        keep_photograph "page-$page"
    done
    close_window
}

# As over Remote Desktop, where OpenGL is too old, and on a display that is scaled to 125%.
check_plain_display() {
    wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 120 /f >/dev/null
    restart_wine
    open_brains MESA_GL_VERSION_OVERRIDE=1.2 wine cohortex-window
    keep_photograph plain-display
    close_window
}

keep_photograph() {
    photograph "$1"
    pnmtopng -quiet "$fresh/tmp/$1.ppm" >"$fresh/$1.png"
}

install_missing build
build_target cohortex
rm -rf "$fresh"
mkdir -p "$home" "$fresh/tmp"
trap 'wineserver --kill || true' EXIT

wine winecfg -v win10
check_zip "$2"
wine "$3" /S
[[ -f $shortcut ]] || die "The Start menu has no entry."
check_sources "$installed" "${bundled[@]}"
restart_wine
# By its name alone, as a copied command has it.
check_commands wine cohortex
check_network_paths
check_both_systems
photograph_pages
check_window wine cohortex-window
check_plain_display

wineserver --kill
wineserver --wait
wine "$installed/uninstall.exe" /S
for trace in 'Classes\\.cohortex' 'Programs\\Cohortex'; do
    ! registry_mentions "$trace" || die "The uninstaller left $trace in the registry."
done
[[ ! -e $installed && ! -e $shortcut ]] || die "The uninstaller left files behind."
say "Proved: the zip and the installer under Wine. Pictures of the window are in $fresh, and reports in $home"
