# PyInstaller's recipe. Run it through build.py, which first makes the icons.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, SPECPATH)
import bundle

from engine.version import VERSION

ROOT = Path(SPECPATH).parent
ICONS = ROOT / "build" / "icons"

analysis = Analysis(
    [str(ROOT / "packaging" / "standalone.py")],
    pathex=[str(ROOT)],
    datas=collect_data_files("resources"),
    hiddenimports=["pymunk", "_cffi_backend"],
    excludes=bundle.UNUSED_MODULES,
)
binaries = [entry for entry in analysis.binaries if bundle.is_needed(*entry)]
datas = [entry for entry in analysis.datas if bundle.is_needed(*entry)]
kept = {name for name, _, kind in binaries + datas if kind != "SYMLINK"}
datas = [entry for entry in datas if not bundle.dangles(*entry, kept)]
datas += bundle.write_licences(binaries + datas, ROOT / "build" / "licences")

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="bonecast" if sys.platform == "linux" else "Bonecast",
    console=False,
    upx=False,
    icon=str(ICONS / "bonecast.ico") if sys.platform == "win32" else None,
    version=bundle.windows_version() if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, datas, name="Bonecast", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Bonecast.app",
        icon=str(ICONS / "bonecast.icns"),
        bundle_identifier=bundle.MAC_IDENTIFIER,
        version=VERSION,
        info_plist=bundle.MAC_INFO,
    )
