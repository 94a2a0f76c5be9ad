"""Rulesets in TOML files. A preset and a GM's house rules are the same kind of file."""

import os
from functools import cache
from pathlib import Path

import msgspec
import tomli_w

import resources
from engine.errors import BonecastError, quoted
from engine.schema import from_toml
from engine.talents.ruleset import Ruleset
from engine.textfile import MEGABYTE, read_text, write_atomically

DEFAULT_PRESET = "draft"
RULESET_MEGABYTES = 1


def preset_ids() -> list[str]:
    """The ids of the built-in rulesets, the default first."""
    return sorted(resources.stems("presets"), key=lambda name: (name != DEFAULT_PRESET, name))


def game_ids() -> list[str]:
    """The whole games that come with Bonecast, which have grids of their own."""
    return resources.stems("games")


def load_ruleset(source: str | os.PathLike[str]) -> Ruleset:
    """The ruleset with this preset id, or in the TOML file at this path."""
    if not isinstance(source, str | os.PathLike):
        raise BonecastError(f"A ruleset is a preset's id or a file's path, not {quoted(source)}.")
    for folder in ("presets", "games"):
        if isinstance(source, str) and source in resources.stems(folder):
            return _shipped(folder, source)
    if not os.path.exists(source) or not os.fspath(source):  # noqa: PTH110 (it never raises)
        raise BonecastError(
            f"{os.fspath(source)}: there is no such file or preset. "
            f"The presets are {', '.join(preset_ids())}."
        )
    path = Path(source)
    return from_toml(read_text(path, RULESET_MEGABYTES), Ruleset, path)


def save_ruleset(rules: Ruleset, path: Path) -> None:
    """Writes the game to a TOML file. One that is too large to be read back is refused."""
    data = tomli_w.dumps(msgspec.to_builtins(rules)).encode()
    if len(data) > RULESET_MEGABYTES * MEGABYTE:
        raise BonecastError(f"The game is over the limit of {RULESET_MEGABYTES} MB for its file.")
    write_atomically(path, data)


@cache
def _shipped(folder: str, name: str) -> Ruleset:
    return from_toml(resources.text(f"{folder}/{name}.toml"), Ruleset, name)
