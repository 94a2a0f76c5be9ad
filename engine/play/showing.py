"""An entry as it lies on the table: its dice with their tags, and its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.campaign.casts.talents import TalentCast
from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import Entry
from engine.dice import Piece, Role, Tag
from engine.talents import again
from engine.talents.outcomes import tags_of
from engine.wording import counted, sentence


class Showing(NamedTuple):
    """An entry, with all that a tray and a verdict need to draw it."""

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
    """Whether dice with the same face lie together."""
    tally: str = ""
    """A figure read from all the dice together, such as their total."""
    has_choice: bool = False
    severity: int = 0
    is_one_cast: bool = True
    consequence: str = ""
    """The consequence of a miscast, once the GM has kept it."""
    checks: tuple[EffectEvent, ...] = ()
    """Every entry of a throw of several Potency checks. `entry` is only the first."""
    waves: tuple[int, ...] = ()
    """The sizes of the waves of added dice, which are the last of the pieces."""


def show(entry: Entry) -> Showing:
    plain = Showing(
        entry, entry.title, entry.mood, entry.headline, entry.why, entry.secret, entry.is_practice
    )
    if isinstance(entry, TalentCast) and entry.is_judged:
        return _with_talent_dice(plain, entry)
    if isinstance(entry, TalentCast) and entry.is_open:
        adding = (Tag(Role.AGAIN),)
        tags = [adding if face in entry.rules.scoring.again else () for face in entry.dice]
        return plain._replace(pieces=_talent_pieces(entry, tags))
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
    return first._replace(
        title=counted(len(pieces), "Potency check"),
        pieces=tuple(piece._replace(heap=at) for at, piece in enumerate(pieces)),
        mood=ended[0].mood if ended else first.mood,
        headline=events[-1].headline if spells == 1 else _how_many_end(len(ended), spells),
        why=describe_fates(events),
        checks=tuple(events),
        is_one_cast=False,
        secret=any(event.secret for event in events),
    )


def _how_many_end(ended: int, spells: int) -> str:
    if ended == 0:
        return "Every spell lasts"
    if ended == 1:
        return f"1 of {spells} spells ends"
    return f"{ended} of {spells} spells end"


def describe_fates(checks: Sequence[EffectEvent]) -> str:
    """A sentence on the spells that ended or, if none did, on all of them."""
    ended = [each for each in checks if each.fate is Fate.ENDS]
    fates = (f"{each.caster}'s {each.spell} {each.fate}" for each in ended or checks)
    return sentence(dict.fromkeys(fates))


def _with_talent_dice(plain: Showing, entry: TalentCast) -> Showing:
    cast = entry.judged()
    nothing = (Tag(Role.MISS),) if cast.total is None else ()
    tags = [tags_of(die, cast.verdict) or nothing for die in cast.dice + cast.added]
    return plain._replace(
        pieces=_talent_pieces(entry, tags),
        waves=tuple(again.waves(entry.rules.scoring, entry.pool_dice, entry.added)),
        groups_matches=entry.rules.mishap.groups_matches,
        tally="" if cast.total is None else f"Total {cast.total}",
        has_choice=cast.has_choice,
        severity=cast.severity,
        consequence=entry.consequence if entry.is_consequence_open else "",
    )


def _talent_pieces(entry: TalentCast, tags: Sequence[tuple[Tag, ...]]) -> tuple[Piece, ...]:
    """The added dice lie apart from the pool, and dice that left the reserve say so."""
    reserve = None if entry.practice else entry.rules.reserve
    pieces = []
    for at, face in enumerate(entry.dice):
        its_tags = tags[at]
        is_added = at >= entry.pool
        # These go first, since a die's last tag gives its colour.
        if is_added:
            its_tags = (Tag(Role.ADDED), *its_tags)
        elif reserve and reserve.spends(face):
            its_tags = (Tag(Role.SPENT), *its_tags)
        pieces.append(Piece(face, its_tags, heap=int(is_added)))
    return tuple(pieces)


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
