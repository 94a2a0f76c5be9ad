"""Whose side a newcomer is on, until the GM says."""

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster, has_gm_side


def is_likely_gms(campaign: Campaign, newcomer: Caster, how_many: int = 1) -> bool:
    """Whether to suggest the GM's side.

    It leans that way, since a villain in the party would get a phone link and a printed sheet.
    """
    if how_many > 1 or newcomer.secret:
        return True
    if newcomer.player:
        return False
    is_in_fight = campaign.settings.fight is not None
    return has_gm_side(campaign.casters) or not newcomer.has_magic or is_in_fight
