"""A caster as a small TOML file, rules and spells included, to send to a player and back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w
from msgspec.structs import replace

from engine.campaign.caster import Caster, has_gm_side
from engine.errors import BonecastError, about, whole_number
from engine.exchange.csv_files import IMPORT_MEGABYTES, write_importable
from engine.exchange.kinds import refuse_foreign
from engine.schema import convert, parse_toml
from engine.textfile import read_text
from engine.wording import folded

FORMAT_KEY = "bonecast_caster"
FORMAT_VERSION = 3
ENCOUNTER_KEY = "bonecast_encounter"
_CASTER_KEYS = {"talent_ranks", "rules"}


class CasterFile(NamedTuple):
    caster: Caster
    says_side: bool
    """Whether the file gives the caster's side. Before version 3, only a secret caster's does."""


def write_caster(path: Path, caster: Caster) -> None:
    """Writes a caster's file. A party member's is for their player, and has no secret condition."""
    if caster.is_partys:
        caster = caster.as_players_know()
    data = caster_table(replace(caster, group=""))
    note = "# A Bonecast caster. Ranks are in the order of rules.talents and rules.spheres.\n"
    text = note + tomli_w.dumps({FORMAT_KEY: FORMAT_VERSION} | data)
    write_importable(path, text.encode())


def caster_table(caster: Caster) -> dict[str, Any]:
    """A caster as a file has them."""
    # A beat and a place in the roster mean something only in their own campaign.
    caster = replace(
        caster,
        conditions=tuple(replace(each, beat=0) for each in caster.conditions),
        position=0,
        is_elsewhere=False,
        is_retired=False,
        encounter_id="",
        is_sample=False,
    )
    data: dict[str, Any] = msgspec.to_builtins(caster)
    data |= {"level": caster.level, "is_gms": caster.is_gms}
    data["rules"] |= {"talents": caster.rules.talents, "spheres": caster.rules.spheres}
    return data


def read_caster(path: Path) -> CasterFile:
    data = parsed(path)
    with about(path):
        if ENCOUNTER_KEY in data:
            raise BonecastError("this is an encounter, not a caster. Drop it on the window.")
        if "die" in data and FORMAT_KEY not in data:
            raise BonecastError("this is a game, not a caster. Drop it on the window.")
        version = whole_number(f"`{FORMAT_KEY}`", data.pop(FORMAT_KEY, 1), lowest=1)
        if version > FORMAT_VERSION:
            raise BonecastError("it was saved by a newer Bonecast. Update Bonecast to open it.")
        caster = replace(convert(data, Caster), encounter_id="", is_retired=False)
    if "is_gms" in data:
        return CasterFile(caster, says_side=True)
    return CasterFile(replace(caster, is_gms=caster.secret), says_side=caster.secret)


def is_caster_file(path: Path) -> bool:
    data = parsed(path)
    if FORMAT_KEY in data:
        return True
    is_ruleset = "die" in data
    return not is_ruleset and any(key in data for key in _CASTER_KEYS)


def parsed(path: Path) -> dict[str, Any]:
    """What a TOML file holds. Any other kind of file is refused."""
    refuse_foreign(path)
    text = read_text(path, IMPORT_MEGABYTES)
    with about(path):
        return parse_toml(text)


def counterpart(casters: Sequence[Caster], version: Caster) -> Caster | None:
    """Returns the caster of whom this is another version: the one with its id, or else its name."""
    for caster in casters:
        if caster.id == version.id:
            return caster
    for caster in casters:
        if folded(caster.name) == folded(version.name):
            return caster
    return None


def may_be_gms(casters: Sequence[Caster], file: CasterFile) -> bool:
    """Whether adding the file's caster might put one of the GM's in the party."""
    if not file.caster.is_partys:
        return False
    if present := counterpart(casters, file.caster):
        return not present.is_partys
    return has_gm_side(casters) and not (file.says_side or file.caster.player)
