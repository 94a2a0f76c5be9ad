"""Intents that add, change and delete casters."""

from itertools import count

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from engine.campaign.campaign import Command, Write
from engine.campaign.caster import MAX_NAME, Axis, Caster, DiceColour, folded, new_id
from engine.campaign.commands import put_caster
from engine.campaign.store import Table
from engine.errors import BonecastError, whole_number
from engine.play.change import Change, Intent
from engine.play.in_play import put
from engine.play.situation import Situation
from engine.talents.ruleset import Ruleset


class AddCaster(Intent, frozen=True):
    caster: Caster
    as_copy: bool = False
    """A copy gets an id and a name that nobody in the campaign has."""

    def decide(self, situation: Situation) -> Change:
        others, caster = situation.campaign.casters, self.caster
        if self.as_copy:
            taken = {folded(each.name) for each in others}
            stem = caster.name[: MAX_NAME - 5]
            names = (f"{stem} {n}" if n > 1 else caster.name for n in count(1))
            caster = replace(caster, name=next(n for n in names if folded(n) not in taken))
        if self.as_copy or situation.campaign.caster(caster.id):
            caster = replace(caster, id=new_id())
        caster = replace(caster, position=max(each.position for each in others) + 1)
        return Change(put_caster(caster, "Add Caster"), turns_to=caster)


class DuplicateCaster(Intent, frozen=True):
    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return AddCaster(situation.caster(self.caster_id), as_copy=True).decide(situation)


class EditCaster(Intent, frozen=True):
    """It carries only what the user changed."""

    caster_id: str
    name: str | UnsetType = UNSET
    level: int | UnsetType = UNSET
    dice_colour: DiceColour | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    every_six: bool | UnsetType = UNSET
    system: Ruleset | UnsetType | None = UNSET
    label: str = "Edit Caster"

    def decide(self, situation: Situation) -> Change:
        before = caster = situation.caster(self.caster_id)
        if self.system is not UNSET and self.system != caster.system:
            caster = caster.with_system(self.system)
        fields = asdict(self).items()
        caster = replace(
            caster, **{k: v for k, v in fields if v is not UNSET and k in Caster.__struct_fields__}
        )
        writes = put_caster(caster, self.label).writes
        if caster.secret and not before.secret:
            theirs = (each for each in situation.campaign.in_play if each.caster_id == caster.id)
            writes += tuple(put(replace(each, secret=True)) for each in theirs)
        return Change(Command(self.label, writes))


class UpdateCaster(Intent, frozen=True):
    """Take a caster file's version of them. Their place and secrecy are the campaign's."""

    caster_id: str
    version: Caster

    def decide(self, situation: Situation) -> Change:
        old = situation.caster(self.caster_id)
        new = replace(self.version, id=old.id, position=old.position, secret=old.secret)
        return Change(put_caster(new, "Update Caster"), turns_to=new)


class SwapRanks(Intent, frozen=True):
    caster_id: str
    axis: Axis
    first: int
    second: int

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        last = len(caster.ranks(self.axis)) - 1
        places = (whole_number("A rank's place", at, 0, last) for at in (self.first, self.second))
        return Change(put_caster(caster.with_ranks_swapped(self.axis, *places), "Swap Ranks"))


class DeleteCaster(Intent, frozen=True):
    """Their casts stay in the log."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        if len(situation.campaign.casters) == 1:
            raise BonecastError("A campaign needs at least one caster.")
        # An unfinished Matrix cast is filed under its caster's id.
        writes = (Write(Table.CASTERS, caster.id, None), Write(Table.IN_PLAY, caster.id, None))
        return Change(Command("Delete Caster", writes))
