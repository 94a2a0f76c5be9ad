"""An entry as the tray and the verdict show it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.talent_cast import TalentCast
from engine.wording import counted, sentence
from gui.theme.icons import TONE_ICONS


class Piece(NamedTuple):
    """A die on the table, and the words under it."""

    face: int
    words: tuple[str, ...] = ()
    heap: int = 0
    """Heaps lie apart, in order, whatever their faces."""


class Showing(NamedTuple):
    entry: Entry
    title: str
    """It tells nothing of the result, so it may show while dice tumble."""
    sides: int
    pieces: tuple[Piece, ...]
    icon: str
    tone: str
    headline: str
    why: str
    secret: bool
    groups_matches: bool = False
    tally: str = ""
    """A figure read from all the dice together, such as their total."""
    has_choice: bool = False
    severity: int = 0
    is_one_cast: bool = True


def emblem(entry: Entry) -> tuple[str, str]:
    """An entry's icon and the token of its colour."""
    if isinstance(entry, TalentCast):
        return TONE_ICONS[entry.verdict], entry.verdict
    if isinstance(entry, EffectEvent):
        return ("hourglass", "clean") if entry.fate is Fate.LASTS else ("close", "weak")
    if entry.stage is Stage.INTERRUPTED:
        return "close", "backfire"
    return ("hourglass" if entry.is_open else "matrix"), "accent"


def show(entry: Entry) -> Showing:
    title = "Practice · " * entry.is_practice + entry.title
    plain = Showing(
        entry, title, entry.sides, (), *emblem(entry), entry.headline, entry.why, entry.secret
    )
    if isinstance(entry, TalentCast):
        return _with_talent_dice(plain, entry)
    if isinstance(entry, MatrixCast):
        return _with_matrix_dice(plain, entry)
    return plain._replace(pieces=tuple(Piece(face, (entry.fate.value,)) for face in entry.dice))


def show_checks(events: Sequence[EffectEvent]) -> Showing:
    """Several Potency checks as one throw."""
    first = show(events[0])
    if len(events) == 1:
        return first
    ended = [event for event in events if event.fate is Fate.ENDS]
    return first._replace(
        title=counted(len(events), "Potency check"),
        pieces=tuple(Piece(each.dice[0], (each.fate.value,), at) for at, each in enumerate(events)),
        icon="close" if ended else "hourglass",
        tone="weak" if ended else "clean",
        headline=f"{len(ended)} of {len(events)} spells end{'s' * (len(ended) == 1)}"
        if ended
        else "Every spell lasts",
        why=sentence(f"{each.caster}'s {each.spell} {each.fate}" for each in ended or events),
        is_one_cast=False,
        secret=any(event.secret for event in events),
    )


def _with_talent_dice(plain: Showing, entry: TalentCast) -> Showing:
    cast = entry.judged()
    nothing = ("miss",) if cast.total is None else ()
    return plain._replace(
        pieces=tuple(Piece(die.face, die.words or nothing) for die in cast.dice),
        groups_matches=entry.rules.mishap.groups_matches,
        tally="" if cast.total is None else f"Total {cast.total}",
        has_choice=cast.has_choice,
        severity=cast.severity,
    )


def _with_matrix_dice(plain: Showing, entry: MatrixCast) -> Showing:
    if not entry.dice:
        return plain
    if entry.stage is Stage.INTERRUPTED:
        return plain._replace(pieces=tuple(Piece(face, ("lost",)) for face in entry.dice))
    top = max(entry.dice)

    def words(face: int) -> tuple[str, ...]:
        return ("Length",) * (face == top) + ("Height",) * (face == entry.height)

    pool = (Piece(face, words(face)) for face in entry.dice)
    reaction = (Piece(face, ("reaction",), 1) for face in entry.reaction_dice)
    return plain._replace(
        pieces=(*pool, *reaction), groups_matches=True, tally=f"Length {entry.reading.length}"
    )
