"""A caster as a small TOML file, rules and spells included, to send to a player and back."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.errors import BonecastError, whole_number
from engine.exchange.sheets import IMPORT_MEGABYTES
from engine.schema import convert, parse_toml
from engine.textfile import read_text, write_atomically
from engine.wording import folded

FORMAT_KEY = "bonecast_caster"
FORMAT_VERSION = 2


def write_caster(path: Path, caster: Caster) -> None:
    # A beat means something only in the campaign that counted it.
    caster = replace(caster, conditions=tuple(replace(each, beat=0) for each in caster.conditions))
    data = msgspec.to_builtins(caster.placed_as(Caster.new(caster.name, caster.rules)))
    data |= {"level": caster.level}
    data["rules"] |= {"talents": caster.rules.talents, "spheres": caster.rules.spheres}
    note = "# A Bonecast caster. Ranks are in the order of rules.talents and rules.spheres.\n"
    write_atomically(path, (note + tomli_w.dumps({FORMAT_KEY: FORMAT_VERSION} | data)).encode())


def read_caster(path: Path) -> Caster:
    text = read_text(path, IMPORT_MEGABYTES)
    try:
        data = parse_toml(text)
        if "die" in data:
            raise BonecastError("this is a ruleset, not a caster. Open it in the Rules Lab.")
        if whole_number(f"`{FORMAT_KEY}`", data.pop(FORMAT_KEY, 1), 1) > FORMAT_VERSION:
            raise BonecastError("it was saved by a newer Bonecast. Update Bonecast to open it.")
        caster = convert(data, Caster)
    except BonecastError as error:
        raise BonecastError(f"{path}: {error}") from None
    return replace(caster, is_gms=caster.secret)


def is_caster_file(path: Path) -> bool:
    text = read_text(path, IMPORT_MEGABYTES)
    return FORMAT_KEY in text or "talent_ranks" in text


def counterpart(casters: Sequence[Caster], version: Caster) -> Caster | None:
    """The caster that a file's is a version of: by id, or else by name."""
    same_id = [each for each in casters if each.id == version.id]
    same_name = [each for each in casters if folded(each.name) == folded(version.name)]
    return next(iter(same_id + same_name), None)
