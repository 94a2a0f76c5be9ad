"""An entry as it lies on the table: its dice with their tags, and its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.campaign.casts.talents import TalentCast
from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import Entry
from engine.dice import Piece, Role, Tag
from engine.talents.outcomes import tags_of
from engine.wording import counted, sentence


class Showing(NamedTuple):
    entry: Entry
    title: str
    """It tells nothing of the result, so it may show while dice tumble."""
    mood: str
    headline: str
    why: str
    secret: bool
    is_practice: bool
    pieces: tuple[Piece, ...] = ()
    groups_matches: bool = False
    tally: str = ""
    """A figure read from all the dice together, such as their total."""
    has_choice: bool = False
    severity: int = 0
    is_one_cast: bool = True
    consequence: str = ""
    """One that the table may see."""
    checks: tuple[EffectEvent, ...] = ()
    """Every entry of a throw of several Potency checks. `entry` is only the first."""


def show(entry: Entry) -> Showing:
    plain = Showing(
        entry, entry.title, entry.mood, entry.headline, entry.why, entry.secret, entry.is_practice
    )
    if isinstance(entry, TalentCast) and entry.is_judged:
        return _with_talent_dice(plain, entry)
    if isinstance(entry, MatrixCast):
        return _with_matrix_dice(plain, entry)
    if not isinstance(entry, EffectEvent):
        return plain._replace(pieces=tuple(map(Piece, entry.dice)))
    return plain._replace(pieces=tuple(check_die(face, entry.fate) for face in entry.dice))


def check_die(face: int, fate: Fate) -> Piece:
    """The die of a Potency check."""
    return Piece(face, (Tag(Role.ENDS if fate is Fate.ENDS else Role.LASTS),))


def show_checks(events: Sequence[EffectEvent], pieces: Sequence[Piece], spells: int) -> Showing:
    """The Potency checks of some spells, as one throw."""
    first = show(events[0])
    if len(pieces) == 1:
        return first
    ended = [event for event in events if event.fate is Fate.ENDS]
    if spells == 1:
        headline = events[-1].headline
    elif ended:
        headline = f"{len(ended)} of {spells} spells {'ends' if len(ended) == 1 else 'end'}"
    else:
        headline = "Every spell lasts"
    return first._replace(
        title=counted(len(pieces), "Potency check"),
        pieces=tuple(piece._replace(heap=at) for at, piece in enumerate(pieces)),
        mood=(ended or events)[0].mood,
        headline=headline,
        why=describe_fates(events),
        checks=tuple(events),
        is_one_cast=False,
        secret=any(event.secret for event in events),
    )


def describe_fates(checks: Sequence[EffectEvent]) -> str:
    """It names the spells that ended or, if none did, all of them."""
    ended = [each for each in checks if each.fate is Fate.ENDS]
    fates = (f"{each.caster}'s {each.spell} {each.fate}" for each in ended or checks)
    return sentence(dict.fromkeys(fates))


def _with_talent_dice(plain: Showing, entry: TalentCast) -> Showing:
    cast = entry.judged()
    nothing = (Tag(Role.MISS),) if cast.total is None else ()
    return plain._replace(
        pieces=tuple(Piece(die.face, tags_of(die, cast.verdict) or nothing) for die in cast.dice),
        groups_matches=entry.rules.mishap.groups_matches,
        tally="" if cast.total is None else f"Total {cast.total}",
        has_choice=cast.has_choice,
        severity=cast.severity,
        consequence=entry.consequence if entry.is_consequence_open else "",
    )


def _with_matrix_dice(plain: Showing, entry: MatrixCast) -> Showing:
    if not entry.dice:
        return plain
    if entry.stage is Stage.INTERRUPTED:
        return plain._replace(pieces=tuple(Piece(face, (Tag(Role.LOST),)) for face in entry.dice))
    marked = {Role.LENGTH: max(entry.dice), Role.HEIGHT: entry.height}
    pool = (
        Piece(face, tuple(Tag(role) for role in marked if marked[role] == face))
        for face in entry.dice
    )
    reaction = (Piece(face, (Tag(Role.REACTION),), 1) for face in entry.reaction_dice)
    return plain._replace(
        pieces=(*pool, *reaction), groups_matches=True, tally=f"Length {entry.reading.length}"
    )
