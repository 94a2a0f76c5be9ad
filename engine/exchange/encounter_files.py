"""A prepared encounter as a TOML file, to take to another campaign."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import tomli_w
from msgspec import Meta, Struct

from engine.campaign.caster import MAX_CASTERS, MAX_NOTES, Caster
from engine.campaign.encounters import Encounter
from engine.errors import BonecastError, about, whole_number
from engine.exchange.caster_files import ENCOUNTER_KEY, caster_table, parsed
from engine.exchange.csv_files import write_importable
from engine.schema import Name, convert

_FORMAT_VERSION = 1


class EncounterFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    foes: Annotated[tuple[Caster, ...], Meta(max_length=MAX_CASTERS)] = ()


def write_encounter(path: Path, encounter: Encounter, foes: Sequence[Caster]) -> None:
    data = {
        ENCOUNTER_KEY: _FORMAT_VERSION,
        "name": encounter.name,
        "notes": encounter.notes,
        "foes": [caster_table(each.unhurt()) for each in foes],
    }
    text = "# A Bonecast encounter. It holds the GM's notes.\n" + tomli_w.dumps(data)
    write_importable(path, text.encode())


def read_encounter(path: Path) -> EncounterFile:
    data = parsed(path)
    with about(path):
        if ENCOUNTER_KEY not in data:
            raise BonecastError(f"this is no encounter, since it has no `{ENCOUNTER_KEY}`.")
        version = whole_number(f"`{ENCOUNTER_KEY}`", data.pop(ENCOUNTER_KEY), lowest=1)
        if version > _FORMAT_VERSION:
            raise BonecastError("it was saved by a newer Bonecast. Update Bonecast to open it.")
        return convert(data, EncounterFile)


def is_encounter_file(path: Path) -> bool:
    return ENCOUNTER_KEY in parsed(path)
