#!/usr/bin/env bash
# Tries Bonecast on a Windows Python under Wine. Run it before a release: see docs/dev/building.md.
#   check.sh               the three steps below, in order
#   check.sh tests [ARGS]  pytest
#   check.sh build         the zip and the installer, copied to dist/
#   check.sh installed     install, self-test, open a campaign, upgrade and uninstall
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=packaging/wine/common.sh
source "$here/common.sh"
checkout=$drive/checkout

need() { command -v "$1" >/dev/null || { echo "$1 is missing. See docs/dev/building.md." >&2; exit 2; }; }
for tool in wine makensis micromamba x86_64-w64-mingw32-ld xdotool xvfb-run; do need "$tool"; done
if [ -z "${BONECAST_WINE_DISPLAY:-}" ]; then
    BONECAST_WINE_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1366x768x24' "$0" "$@"
fi
trap 'wineserver --kill || true' EXIT

mkdir -p "$WINEPREFIX"
recipe() { cat "$repo/uv.lock" "$here/prepare.sh"; }
if ! recipe | cmp -s - "$WINEPREFIX/recipe"; then
    "$here/prepare.sh"
    recipe >"$WINEPREFIX/recipe"
fi

python_in_fresh_checkout() {
    rm -rf "$checkout"
    mkdir "$checkout"
    git -C "$repo" ls-files -z --cached --others --exclude-standard |
        tar -C "$repo" -c --null --ignore-failed-read -T - | tar -C "$checkout" -x
    (cd "$checkout" && windows 'C:\python\python.exe' "$@")
}

tests() { python_in_fresh_checkout -m pytest -q -rfEs "$@"; }

build() {
    python_in_fresh_checkout packaging/build.py
    # Debian's NSIS cannot be called from inside Wine, so the installer is made from outside.
    uv run --frozen --project "$repo" python "$repo/packaging/windows_installer.py" \
        "$checkout/dist/Bonecast" "$checkout/build/icons/bonecast.ico"
    mkdir -p "$repo/dist"
    cp "$checkout"/dist/Bonecast-* "$repo/dist"
}

installed() { "$here/try-installer.sh" "$repo"/dist/Bonecast-*-setup.exe; }

case ${1:-} in
    tests | build | installed) "$@" ;;
    '') tests "$@"; build; installed ;;
    *) sed -n '2,6s/^# //p' "$0"; exit 2 ;;
esac
