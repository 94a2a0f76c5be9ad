"""An encounter that the GM has prepared. Its foes are the casters who carry its id."""

import time
from typing import Annotated

from msgspec import Meta, Struct, field

from engine.campaign.caster import MAX_NOTES, new_id
from engine.errors import BonecastError
from engine.schema import MAX_NAME


class Encounter(Struct, frozen=True):
    name: str
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    id: str = field(default_factory=new_id)
    time: float = field(default_factory=lambda: time.time())
    """When it was made. They are listed in that order."""

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= MAX_NAME:
            raise BonecastError(f"An encounter's name has 1 to {MAX_NAME} characters.")
        if len(self.notes) > MAX_NOTES:
            raise BonecastError(f"An encounter's notes have at most {MAX_NOTES:,} characters.")


UNSORTED = Encounter("Foes elsewhere", id="", time=0)
"""It holds each foe who is elsewhere and has no encounter. It is stored only once it is edited."""
