"""What a row of the roster is made of."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.campaign.hit_points import HitPoints
from engine.play.bodies import Body


class LineKind(Enum):
    HEADING = auto()
    CASTER = auto()
    GROUP = auto()
    ENCOUNTER = auto()
    ITEM = auto()
    """Something in play: a chant, an effect or a summon."""
    CONDITION = auto()
    RESERVE = auto()
    REQUEST = auto()
    """A cast that was sent from a phone."""
    EDITOR = auto()
    """An empty row that makes room for the editor of the item above it."""


_UNDER_A_CASTER = (
    LineKind.ITEM,
    LineKind.CONDITION,
    LineKind.RESERVE,
    LineKind.REQUEST,
    LineKind.EDITOR,
)

MOST_CHIPS = 18
"""A larger group is unfolded to see its hit points."""


class Section(StrEnum):
    ORDER = "Turn order"
    PARTY = "Party"
    GM = "The GM's"
    PREPARED = "Prepared"
    ELSEWHERE = "Elsewhere"
    RETIRED = "Retired"
    LEFT = "Left behind"


class TagAction(Enum):
    """What a click on a tag does."""

    CHECK = auto()
    """Makes the Potency check that is due."""
    RESUME = auto()
    """Turns to an unfinished cast."""
    WOUND = auto()
    """Changes hit points."""
    TAKE = auto()
    """Takes a cast that was sent from a phone."""
    START = auto()
    """Starts a prepared encounter."""
    REST = auto()
    """Refills a reserve."""


class Stock(NamedTuple):
    """A caster's reserve."""

    left: int
    size: int


class LinePart(NamedTuple):
    """One line of text in a row, with a tag at its end."""

    text: str
    aside: str = ""
    """A few muted words that follow the text."""
    tone: str = "text"
    tag: str = ""
    tag_tone: str = "muted"
    does: TagAction | None = None


class RosterLine(NamedTuple):
    """One row of the roster."""

    kind: LineKind
    key: str
    """Tells the row from all others, and stays the same when the rows are built again."""
    section: Section
    parts: tuple[LinePart, ...] = ()
    caster_ids: tuple[str, ...] = ()
    """The caster, or the members of the group, that the row stands for."""
    colour: str = ""
    indent: int = 0
    is_selected: bool = False
    is_unfolded: bool | None = None
    """None if the row does not fold."""
    hint: str = ""
    owner_ids: tuple[str, ...] = ()
    """The casters who have the row's condition, or the one who sent its request."""
    record_id: str = ""
    """The key of the row's item, or the id of its condition."""
    encounter_id: str | None = None
    """The encounter that the row is, or is under."""
    is_foe: bool = False
    is_down: bool = False
    gauge: HitPoints | None = None
    """A caster's hit points, as a bar and a number."""
    chips: tuple[Body, ...] = ()
    """The hit points of a group's members, or of a summons' creatures, under its name."""
    chosen_chip: int | None = None
    stock: Stock | None = None
    spoken: str = ""
    """Facts that the row draws, or has no room for."""

    @property
    def is_detail_row(self) -> bool:
        return self.kind in _UNDER_A_CASTER

    @property
    def shape(self) -> tuple[LineKind, int, int]:
        """All that its height depends on."""
        return self.kind, len(self.parts), len(self.chips)

    @property
    def can_fold(self) -> bool:
        return self.is_unfolded is not None

    @property
    def words(self) -> str:
        """All the row's text, for a tooltip or a screen reader."""
        pieces = []
        for part in self.parts:
            pieces += [part.text + part.aside, part.tag]
        pieces += [self.gauge.words if self.gauge else "", self.spoken]
        pieces += (
            f"{each.name}: {each.hit_points.words}" for each in self.chips if each.hit_points
        )
        return ", ".join(filter(None, pieces))
