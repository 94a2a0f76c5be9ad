#!/usr/bin/env bash
# Uses the installer as a GM would, from the first install to the uninstall. check.sh calls it.
set -euo pipefail
# shellcheck source=packaging/wine/common.sh
source "$(dirname "$0")/common.sh"
setup=$1 user=$drive/users/$(id -un)
app=$user/AppData/Local/Programs/Bonecast data=$user/AppData/Local/Bonecast
entry="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Bonecast.lnk"
folder='D&D/Jeux de rôle' name="Nuit d'été & Łódź"
campaign=$drive/$folder/$name.bonecast
# The installed app must not lean on our Python.
unset WINEPATH

expect() {
    if "${@:2}" >/dev/null; then echo "ok: $1"; else echo "FAILED: $1" >&2; exit 1; fi
}
launch() { wine start "$(winepath --windows "$1")" "${@:2}" >/dev/null 2>&1 || true; }
fails() { ! "$@"; }
within_a_minute() {
    for _ in {1..60}; do
        if "$@"; then return 0; fi
        sleep 1
    done
    false
}
# xdotool's own --sync gives up if any window closes while it looks through them.
is_on_screen() { xdotool search --onlyvisible --name Bonecast getwindowname %@ | grep -Fx "$1"; }
has_window() { within_a_minute is_on_screen "$1"; }
is_written() { within_a_minute test -s "$1"; }
close_all() { wineserver --kill; wineserver --wait; }
passes_self_test() {
    said=$(windows "$app/Bonecast.exe" --self-test) || true
    grep 'test passed' <<<"$said" || { echo "$said" >&2; false; }
}
is_registered() { windows reg query 'HKCU\Software\Classes\.bonecast'; }
is_listed() { windows reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Bonecast'; }

rm -rf "$app" "$data" "${drive:?}/$folder"
mkdir -p "$drive/$folder"
cp "$repo/tests/data/version-2.bonecast" "$campaign"

expect 'it installs' windows "$setup" /S
expect 'it is in the Start menu' test -s "$entry"
expect 'it is among the installed apps' is_listed
expect 'it passes its self-test' passes_self_test

# Windows looks for a file type among the user's keys too. Wine 8 looks only among the machine's.
for key in .bonecast Bonecast.Campaign; do
    windows reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f >/dev/null
done
launch "$campaign"
expect "a double click opens $folder/$name.bonecast" has_window "$name – Bonecast"
# They are written after the first frame, and close_all would not wait for that.
expect 'it writes its preferences' is_written "$data/preferences.json"
expect 'it is not upgraded while it runs' fails windows "$setup" /S
expect 'and is left whole' test -s "$app/_internal/base_library.zip"
close_all

launch "$app/Bonecast.exe" --version
expect 'with no console, --version answers in a window' has_window Bonecast
close_all

touch "$app/_internal/from-the-last-release.dll" "$app/saved here.bonecast"
expect 'it upgrades in place' windows "$setup" /S
expect "the last release's files are gone" test ! -e "$app/_internal/from-the-last-release.dll"
expect 'the upgrade passes its self-test' passes_self_test

expect 'it uninstalls' windows "$app/Uninstall.exe" /S
wineserver --wait
expect 'only a campaign is left in its folder' test "$(ls "$app")" = 'saved here.bonecast'
expect 'the Start menu entry is gone' test ! -e "$entry"
expect 'the file type is gone' fails is_registered
expect 'it is no longer listed' fails is_listed
expect 'preferences and campaigns are kept' test -s "$data/preferences.json" -a -s "$campaign"
