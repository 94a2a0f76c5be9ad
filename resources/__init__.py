"""Data that ships with Bonecast: presets, spells, charts, icons, fonts and licences."""

from importlib.resources import files
from pathlib import Path

_ROOT = files(__name__)


def text(path: str) -> str:
    return _ROOT.joinpath(path).read_text(encoding="utf-8")


def stems(folder: str) -> list[str]:
    """The names of a folder's files, without their endings."""
    names = (entry.name for entry in _ROOT.joinpath(folder).iterdir())
    return sorted(name.rpartition(".")[0] for name in names if not name.startswith("."))


def folder(name: str) -> Path:
    """Where a folder lies on disk, for Qt's style sheets, which take nothing but paths."""
    return Path(str(_ROOT.joinpath(name)))
