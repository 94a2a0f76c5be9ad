"""A caster as a small TOML file, rules and spells included, to send to a player and back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.errors import BonecastError, about, whole_number
from engine.exchange.kinds import refuse_foreign
from engine.exchange.sheets import IMPORT_MEGABYTES, write_importable
from engine.schema import convert, parse_toml
from engine.textfile import read_text
from engine.wording import folded

FORMAT_KEY = "bonecast_caster"
FORMAT_VERSION = 2
_CASTER_KEYS = {"talent_ranks", "rules"}


def write_caster(path: Path, caster: Caster) -> None:
    # A beat means something only in the campaign that counted it.
    caster = replace(caster, conditions=tuple(replace(each, beat=0) for each in caster.conditions))
    data = msgspec.to_builtins(caster.placed_as(Caster.new(caster.name, caster.rules)))
    data |= {"level": caster.level}
    data["rules"] |= {"talents": caster.rules.talents, "spheres": caster.rules.spheres}
    note = "# A Bonecast caster. Ranks are in the order of rules.talents and rules.spheres.\n"
    write_importable(path, (note + tomli_w.dumps({FORMAT_KEY: FORMAT_VERSION} | data)).encode())


def read_caster(path: Path) -> Caster:
    data = _parsed(path)
    with about(path):
        if "die" in data and FORMAT_KEY not in data:
            raise BonecastError("this is a ruleset, not a caster. Open it in the Rules Lab.")
        if whole_number(f"`{FORMAT_KEY}`", data.pop(FORMAT_KEY, 1), 1) > FORMAT_VERSION:
            raise BonecastError("it was saved by a newer Bonecast. Update Bonecast to open it.")
        caster = convert(data, Caster)
    return replace(caster, is_gms=caster.secret)


def is_caster_file(path: Path) -> bool:
    data = _parsed(path)
    return FORMAT_KEY in data or ("die" not in data and bool(_CASTER_KEYS & data.keys()))


def _parsed(path: Path) -> dict[str, Any]:
    refuse_foreign(path)
    text = read_text(path, IMPORT_MEGABYTES)
    with about(path):
        return parse_toml(text)


def counterpart(casters: Sequence[Caster], version: Caster) -> Caster | None:
    """The caster that a file's is a version of: by id, or else by name."""
    same_id = [each for each in casters if each.id == version.id]
    same_name = [each for each in casters if folded(each.name) == folded(version.name)]
    return next(iter(same_id + same_name), None)
