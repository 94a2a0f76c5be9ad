# shellcheck shell=bash disable=SC2034
# What the Wine scripts share.
repo=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
WINEPREFIX=$(realpath -m "${BONECAST_WINE:-$repo/build/wine}")
drive=$WINEPREFIX/drive_c
export WINEPREFIX LANG=C.UTF-8 WINEDEBUG=-all WINEPATH='C:\python;C:\python\Library\bin'
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b'

# Through a pipe, since under Wine Python cannot start with its output going to a file.
windows() { wine "$@" </dev/null 2>&1 | cat; }
uv() { python3 "$repo/packaging/bootstrap.py" uv "$@"; }
