"""The players' recap: entries told as a story, with each cast's targets and counters beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.entries import Entry
from engine.campaign.journal_entries import FightEnd, Milestone, Note
from engine.campaign.links import Link
from engine.campaign.wounds import WoundEntry
from engine.exchange.recap_blocks import Block, BlockKind
from engine.wording import capitalised, first_few, isolated, plural, spelled

_DEEDS = {
    "clean": "cast {spell}",
    "glitch": "cast {spell}, with a harmless oddity",
    "miscast": "cast {spell}, and the magic ran wild",
    "backfire": "tried {spell}, and it backfired",
    "weak": "tried {spell}, but it was too weak",
    "fizzle": "tried {spell}, but it fizzled",
    "matrix": "cast {spell}",
    "countered": "cast {spell}",
    "interrupted": "was interrupted, and lost {spell}",
    "ends": "saw the end of {spell}",
}
_WILD = ("miscast", "backfire")
_MOST_TARGETS_NAMED = 4
# Entries are held back until this many have come, so that a cast's sequels can join it.
_MOST_HELD = 100


class _Deed(NamedTuple):
    entry: Entry
    sequels: list[Entry]
    """The wounds that it did, and the counters that were made to it."""


def told(entries: Iterable[Entry]) -> Iterator[Block]:
    """The story of one round, or of the time between two fights. Each entry gives a pause."""
    held: dict[int, _Deed] = {}
    for entry in entries:
        yield Block(BlockKind.PAUSE)
        if entry.cause and entry.cause.id in held:
            held[entry.cause.id].sequels.append(entry)
            continue
        if len(held) >= _MOST_HELD:
            yield from _passage(held.values())
            held = {}
        held[entry.id] = _Deed(entry, [])
    yield from _passage(held.values())


def with_names_isolated(entry: Entry) -> Entry:
    """The entry, ready for its sentences on links to be part of a line."""

    def fenced(link: Link | None) -> Link | None:
        if link is None:
            return None
        return replace(link, caster=isolated(link.caster), spell=isolated(link.spell))

    return replace(entry, cause=fenced(entry.cause), counter=fenced(entry.counter))


def _passage(deeds: Iterable[_Deed]) -> Iterator[Block]:
    blocks: list[Block] = []
    for deed in deeds:
        blocks += _blocks_of(deed, blocks[-1] if blocks else Block(BlockKind.PAUSE))
    for _, run in groupby(blocks, key=_kind_of_doer):
        yield from _folded(list(run))


def _blocks_of(deed: _Deed, last: Block) -> list[Block]:
    """Plain rolls, checks that changed nothing and wounds that felled nobody give none."""
    entry = deed.entry
    if isinstance(entry, Note | FightEnd):
        return [Block(BlockKind.NOTE, entry.why)] if entry.why else []
    if isinstance(entry, Milestone):
        return [_of_milestone(entry, last)]
    if isinstance(entry, WoundEntry):
        return _of_falls([entry])
    if entry.mood not in _DEEDS:
        return []
    wounds = [each for each in deed.sequels if isinstance(each, WoundEntry)]
    counters = [each for each in deed.sequels if each.is_play]
    text = _of_counter(entry) if entry.cause else _of_cast(entry, wounds)
    asides = (*_asides_of(entry), *(aside for each in counters for aside in _on_counter(each)))
    return [
        Block(BlockKind.DEED, f" {text}.", entry.caster, asides, entry.mood),
        *_of_falls(wounds),
    ]


def _of_cast(cast: Entry, wounds: Sequence[WoundEntry]) -> str:
    # A wound that the caster took was the cast's price, and not its aim.
    aimed_at = (each for each in wounds if each.caster != cast.caster or each.mood == "cure")
    names = dict.fromkeys(filter(None, (cast.target, *(each.caster for each in aimed_at))))
    spell = isolated(cast.spell)
    if names:
        spell += f" on {first_few([isolated(each) for each in names], _MOST_TARGETS_NAMED)}"
    text = _DEEDS[cast.mood].format(spell=spell)
    return f"{text}, but {isolated(cast.counter.caster)} countered it" if cast.counter else text


def _of_counter(counter: Entry) -> str:
    """For a counter that is told apart from its cast."""
    cause = with_names_isolated(counter).cause
    assert cause
    text = f"countered {cause.words}" if counter.has_worked else f"failed to counter {cause.words}"
    return f"{text}, and the magic ran wild" if counter.mood in _WILD else text


def _on_counter(counter: Entry) -> list[str]:
    """What there is to add about a counter, under the cast that it answers."""
    name = isolated(counter.caster)
    lines = [] if counter.has_worked else [f"{name} tried to counter it, and failed."]
    if counter.mood in _WILD:
        lines.append(f"{name}'s counter ran wild.")
    return [*lines, *_asides_of(counter)]


def _asides_of(entry: Entry) -> list[str]:
    # Only some kinds of entry have a consequence.
    aside = entry.why if entry.mood == "matrix" else getattr(entry, "consequence", "")
    return [aside] if aside else []


def _of_falls(wounds: Iterable[WoundEntry]) -> list[Block]:
    return [
        Block(
            BlockKind.DEED,
            " fell." if each.has_fallen else " got up again.",
            each.caster,
            (),
            each.mood,
        )
        for each in wounds
        if each.has_fallen or each.has_risen
    ]


def _of_milestone(entry: Milestone, last: Block) -> Block:
    if entry.helper:
        return Block(BlockKind.DEED, f" helped {isolated(entry.caster)}.", entry.helper, (), "cure")
    is_just_told = entry.spell in last.asides and not entry.is_over
    text = f"was marked by it{_terms(entry)}." if is_just_told else _befell(entry)
    return Block(BlockKind.DEED, f" {text}", entry.caster, mood=entry.mood)


def _befell(entry: Milestone) -> str:
    name = isolated(entry.spell.rstrip("."))
    if entry.ranks:
        old_rank, new_rank = entry.ranks
        if new_rank > old_rank:
            return f"rose to rank {new_rank} in {name}."
        return f"fell to rank {new_rank} in {name}."
    if entry.is_over:
        return f"was rid of this: {name}."
    return f"now bears this: {name}{_terms(entry)}."


def _terms(entry: Milestone) -> str:
    return f" ({entry.terms})" if entry.terms else ""


def _kind_of_doer(block: Block) -> str:
    """The name without its number, so that the members of a group are of one kind."""
    return re.sub(r" [0-9]+$", "", block.who)


def _folded(run: Sequence[Block]) -> Iterator[Block]:
    """A run of deeds by one kind of doer, with those that read alike told once.

    Several of a group are folded in whatever order they acted. Nobody's own deeds change order.
    """
    alike: list[list[Block]] = []
    last_of_doer: dict[str, int] = {}
    for block in run:
        since = last_of_doer.get(block.who, 0)
        places = (at for at in range(since, len(alike)) if _reads_alike(alike[at], block))
        at = next(places, len(alike))
        if at == len(alike):
            alike.append([])
        alike[at].append(block)
        last_of_doer[block.who] = at
    return map(_as_one, alike)


def _reads_alike(blocks: Sequence[Block], block: Block) -> bool:
    """Whether it can join them, as one more doer or as the same doer once more."""
    first = blocks[0]
    if block.part is not BlockKind.DEED or (block.text, block.asides) != (first.text, first.asides):
        return False
    doers = [each.who for each in (*blocks, block)]
    return len(set(doers)) in (1, len(doers))


def _as_one(blocks: Sequence[Block]) -> Block:
    first = blocks[0]
    count = len(blocks)
    if count == 1:
        return first
    if first.who == blocks[1].who:
        times = "twice" if count == 2 else f"{spelled(count)} times"
        return first._replace(text=f"{first.text.removesuffix('.')}, {times}.")
    text = re.sub(r"^ was ", " were ", first.text.replace(" now bears ", " now bear ", 1))
    return first._replace(who=_several(count, _kind_of_doer(first)), text=text)


def _several(count: int, kind: str) -> str:
    """Such as 'Three cultists'. A name that is not in English letters takes no plural."""
    if not re.search(r"[a-z]$", kind):
        return f"{isolated(kind)} × {count}"
    is_common_noun = kind.partition(" of ")[0][1:].islower()
    name = kind[0].lower() + kind[1:] if is_common_noun else kind
    return capitalised(f"{spelled(count)} {plural(name)}")
