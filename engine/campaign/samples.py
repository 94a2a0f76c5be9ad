"""The casters of the very first start, so that the first screen can cast."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import SPELL_MATRIX, Caster, DiceColour
from engine.campaign.commands import change_settings
from engine.campaign.store import StoreTable
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.ruleset import Ranks


def sample_casters() -> list[Caster]:
    rules = load_ruleset(DEFAULT_PRESET)
    party: tuple[tuple[str, Ranks, Ranks, DiceColour], ...] = (
        ("Morwen", (0, 2, 1, 0), (1, 0, 2, 0), "ivory"),
        ("Old Tobias", (2, 0, 0, 1), (0, 2, 1, 0), "mint"),
        ("Ilse", (0, 1, 0, 2), (2, 0, 0, 1), "rose"),
    )
    necromancers = [
        Caster(
            name=name,
            level=3,
            rules=rules,
            talent_ranks=talents,
            sphere_ranks=spheres,
            dice_colour=colour,
        )
        for name, talents, spheres, colour in party
    ]
    return [
        *necromancers,
        replace(Caster.new("Brother Ansel", rules).with_system(SPELL_MATRIX), level=4),
    ]


def add_samples(campaign: Campaign) -> None:
    writes = (
        Write(StoreTable.CASTERS, caster.id, replace(caster, position=position, is_sample=True))
        for position, caster in enumerate(sample_casters())
    )
    campaign.run(Command("Add Samples", (*writes, change_settings(campaign, game=campaign.game))))
    campaign.forget_history()
