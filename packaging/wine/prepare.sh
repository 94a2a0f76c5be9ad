#!/usr/bin/env bash
# Makes a Wine prefix with a Windows Python and the locked packages. check.sh calls it when needed.
set -euo pipefail
# shellcheck source=packaging/wine/common.sh
source "$(dirname "$0")/common.sh"
system=$drive/windows/system32 packages=$drive/python/Lib/site-packages
from_conda() { micromamba create -qy --platform win-64 -c conda-forge -p "$drive/$1" "$2" >/dev/null; }
link_dll() {
    rm -f "$system/$1.dll"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$system/$1.dll" "${@:2}"
}

rm -rf "$drive"/{python,icu}
windows wineboot --init
windows winecfg -v win10
# In Wine's own DPI mode Qt warns, and a warning fails the self-test.
windows reg add 'HKCU\Control Panel\Desktop' /v DpiScalingVer /t REG_DWORD /d 4096 /f
wineserver --wait

from_conda python python=3.11
rm -rf "$drive/python/lib" # Windows would take it for Lib.
uv export -q --project "$repo" --frozen --no-emit-project --no-hashes -o "$drive/locked.txt"
uv pip install -q --no-compile --python-platform windows --python-version 3.11 \
    --target "$packages" -r "$drive/locked.txt"
# About and the build read our metadata. The code itself comes from the copy of the checkout.
uv pip install -q --no-compile --no-deps --target "$packages" "$repo"
rm -rf "${packages:?}"/{engine,gui,resources}
echo 'C:\checkout' >"$packages/checkout.pth"

# The rest fills holes in Wine 8. None of it goes into the build.
# NumPy calls crealf, which only Microsoft's C runtime has.
cp --remove-destination "$drive/python/ucrtbase.dll" "$system"

# Qt takes ICU's converters from Windows. Stand in for them with conda-forge's, whose names are numbered.
from_conda icu icu
cp "$drive"/icu/Library/bin/icu{uc,dt}[0-9]*.dll "$system"
number=$(basename "$system"/icuuc[0-9]*.dll | tr -dc 0-9)
x86_64-w64-mingw32-objdump -p "$packages/PySide6/Qt6Core.dll" | grep -oiE 'ucnv_\w+' |
    sed "s/.*/& = icuuc$number.&_$number/; 1i EXPORTS" >"$drive/icu/icuuc.def"
link_dll icuuc "$drive/icu/icuuc.def"

# Wine aborts when asked for a screen's colour profile. Answer that there is none.
x86_64-w64-mingw32-as -o "$drive/icu/null.o" <<<'.globl null; null: xor %eax, %eax; ret'
printf '%s = null\n' {Open,Close}ColorProfile{,W} WcsCreateIccProfile GetColorProfileFromHandle |
    sed '1i EXPORTS' >"$drive/icu/mscms.def"
link_dll mscms "$drive"/icu/{null.o,mscms.def}

# The workbook reader takes random bytes from a library that Wine lacks. An older one has the same.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$drive/icu/random.def"
link_dll bcryptprimitives "$drive/icu/random.def"
rm -rf "$drive/icu"

# Windows with no screen, as in the tests, look for fallback fonts only here.
cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf "$drive/windows/Fonts"
