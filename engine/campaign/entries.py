"""The kinds of log entry. Each carries the rules it was made under, so no edit rewrites it."""

from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.effects import Effect, EffectEvent
from engine.campaign.journal_entries import FightEnd, Milestone, Note, Outline
from engine.campaign.plain_roll import PlainRoll
from engine.campaign.wounds import WoundEntry

AnyCast = TalentCast | MatrixCast
Entry = AnyCast | EffectEvent | PlainRoll | Note | Milestone | Outline | WoundEntry | FightEnd
InPlay = AnyCast | Effect
"""An open cast, or a spell that lasts."""
