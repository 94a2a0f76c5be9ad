"""Names that tell casters apart. Each prepared encounter numbers its own."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.schema import MAX_NAME
from engine.wording import folded

LONGEST_STEM = MAX_NAME - 5
"""It leaves room in a name for a space and a number."""


def neighbours(model: Caster, casters: Iterable[Caster]) -> list[Caster]:
    """Those whose names a newcomer must not have."""
    if model.is_prepared:
        return [each for each in casters if each.place == model.place]
    return [each for each in casters if not each.is_prepared]


def free_names(model: Caster, how_many: int, others: Iterable[Caster]) -> list[str]:
    """Names that nobody has. After Cultist 6 comes Cultist 7, whichever of them was copied."""
    taken = [folded(each.name) for each in others]
    if how_many == 1 and folded(model.name) not in taken:
        return [model.name]
    stem = model.group or re.sub(r" \d+$", "", model.name)
    stem = stem[:LONGEST_STEM]
    stem_and_number = re.compile(rf"{re.escape(folded(stem))} (\d{{1,4}})")
    last = 0
    for name in taken:
        if numbered := stem_and_number.fullmatch(name):
            last = max(last, int(numbered[1]))
    if how_many == 1 and folded(stem) in taken:
        # The first copy of Vex is Vex 2, but a new group of them starts at Vex 1.
        last = max(last, 1)
    return [f"{stem} {last + n}" for n in range(1, how_many + 1)]


def renamed_on_entry(campaign: Campaign, casters: Sequence[Caster]) -> list[Caster]:
    """The casters as they are to be, with a new number for any foe who comes in to a namesake."""
    was_prepared = {each.id for each in campaign.casters if each.is_prepared}
    present = [each for each in casters if not each.is_prepared]
    taken = {(folded(each.name), each.secret) for each in present if each.id not in was_prepared}
    renamed: dict[str, Caster] = {}
    for caster in (each for each in present if each.id in was_prepared):
        if (folded(caster.name), caster.secret) in taken:
            [name] = free_names(caster, 1, (*present, *renamed.values()))
            renamed[caster.id] = replace(caster, name=name)
        taken.add((folded(caster.name), caster.secret))
    return [renamed.get(each.id, each) for each in casters]
