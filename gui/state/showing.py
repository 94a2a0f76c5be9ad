"""A log entry as the tray and the verdict show it."""

from typing import NamedTuple

from engine.campaign.entries import Entry
from engine.talents.outcomes import Die
from gui.theme.icons import TONE_ICONS


class Piece(NamedTuple):
    """A die on the table, and the words under it."""

    face: int
    words: tuple[str, ...] = ()


class Showing(NamedTuple):
    entry: Entry
    title: str
    """Who casts what. It tells nothing of the result, so it may show while dice tumble."""
    sides: int
    pieces: tuple[Piece, ...]
    groups_matches: bool
    tally: str
    """A figure read from all the dice together, such as their total."""
    tone: str
    icon: str
    headline: str
    why: str
    has_choice: bool
    severity: int


def show(entry: Entry) -> Showing:
    cast = entry.judged()

    def piece(die: Die) -> Piece:
        return Piece(die.face, die.words or (("miss",) if cast.total is None else ()))

    title = entry.title
    return Showing(
        entry=entry,
        title=title if entry.id else f"Practice · {title}",
        sides=entry.sides,
        pieces=tuple(map(piece, cast.dice)),
        groups_matches=entry.rules.mishap.groups_matches,
        tally="" if cast.total is None else f"Total {cast.total}",
        tone=cast.verdict,
        icon=TONE_ICONS[cast.verdict],
        headline=entry.headline,
        why=cast.why,
        has_choice=cast.has_choice,
        severity=cast.severity,
    )
