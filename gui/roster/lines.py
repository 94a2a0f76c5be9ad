"""The roster's rows, worked out from a view."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.play.requests import Request
from engine.play.views import View


class Kind(Enum):
    HEADING = auto()
    CASTER = auto()
    GROUP = auto()
    ITEM = auto()
    CONDITION = auto()
    REQUEST = auto()
    EDITOR = auto()


class Section(StrEnum):
    ORDER = "Turn order"
    PARTY = "Party"
    GM = "The GM's"
    ELSEWHERE = "Elsewhere"
    LEFT = "Left behind"


class LinePart(NamedTuple):
    """One line of text in a row, with a tag at its end."""

    text: str
    aside: str = ""
    tone: str = "text"
    tag: str = ""
    tag_tone: str = "muted"
    does: str = ""
    """What a click on the tag does: "check", "resume", "wound" or "take"."""


class RosterLine(NamedTuple):
    kind: Kind
    key: str
    section: Section
    parts: tuple[LinePart, ...] = ()
    caster_ids: tuple[str, ...] = ()
    colour: str = ""
    indent: int = 0
    is_selected: bool = False
    is_unfolded: bool | None = None
    """None if it does not fold."""
    hint: str = ""

    @property
    def is_under_a_caster(self) -> bool:
        return self.kind in (Kind.ITEM, Kind.CONDITION, Kind.REQUEST, Kind.EDITOR)

    @property
    def words(self) -> str:
        pieces = (piece for part in self.parts for piece in (part.text + part.aside, part.tag))
        return ", ".join(filter(None, pieces))


# An unfinished cast has its caster's id for a key.
_ITEM = " in play"
_REQUEST = " sends"


def item_key(line: RosterLine) -> str:
    return line.key.removesuffix(_ITEM)


def request_of(line: RosterLine, view: View) -> Request:
    return next(each for each in view.requests if each.caster_id + _REQUEST == line.key)


def condition_of(line: RosterLine, casters: Sequence[Caster]) -> tuple[Caster, Condition]:
    return next((c, e) for c in casters for e in c.conditions if f"{c.id} {e.id}" == line.key)
