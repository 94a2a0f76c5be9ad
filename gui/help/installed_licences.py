"""Gathers licence texts from the installed packages, for the About box and for the build."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import resources


def installed_licences(*also: str) -> dict[str, str]:
    """Returns the licences of Qt, Python, the packages that Bonecast needs, and those in `also`."""
    qt = (resources.text(f"licences/{name}.txt") for name in ("Qt", "LGPL-3.0", "GPL-3.0"))
    texts = {f"Qt and PySide6 {metadata.version('PySide6-Essentials')}": "\n\n".join(qt)}
    # Notices that no package brings along, such as those of the code compiled into it.
    for name in resources.stems("licences/within"):
        texts[name] = resources.text(f"licences/within/{name}.txt")
    texts[f"Python {sys.version.split()[0]}"] = _python_licence()
    for name in (*needed_packages(), *also):
        texts |= _package_licence(name)
    return texts


def needed_packages() -> set[str]:
    """Returns Bonecast, the packages that it requires, and those that they require in turn."""
    waiting = ["bonecast"]
    seen = set()
    while waiting:
        name = waiting.pop()
        if name not in seen:
            seen.add(name)
            waiting += _requirements(name)
    return seen


def _requirements(name: str) -> list[str]:
    try:
        lines = metadata.requires(name) or []
    except metadata.PackageNotFoundError:  # It is required on other systems only.
        return []
    return [re.split(r"[^\w.-]", line)[0] for line in lines if "extra" not in line]


def _package_licence(name: str) -> dict[str, str]:
    try:
        package = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return {}
    files = [file for file in package.files or () if _is_notice(file)]
    files.sort(key=lambda file: (len(file.parts), file.name))
    text = "\n\n".join(file.read_binary().decode(errors="replace") for file in files)
    return {f"{package.name} {package.version}": text} if text else {}


def _is_notice(file: metadata.PackagePath) -> bool:
    is_metadata = file.parts[0].endswith(".dist-info")
    return is_metadata and bool(re.search("licen[cs]e|copying|notice", file.name, re.IGNORECASE))


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        # conda's Python for Windows calls it LICENSE_PYTHON.txt.
        for path in Path(folder).glob("LICENSE*.txt"):
            return path.read_text(encoding="utf-8")
    return "Python's licence is at https://docs.python.org/3/license.html"
